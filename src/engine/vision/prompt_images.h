// What a request's images mean for its tokens: their cache keys, their positions, and where a chunk
// of them may end. All of it follows from the request alone.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/generator.h"
#include "graph/step.h"

namespace hf2q {

// Why the engine cannot run a request's images, if it cannot.
std::optional<std::string> find_image_fault(const GenerationRequest& request, bool has_projector);

// The prompt, with negative numbers from its image's key in place of each image token. So whatever
// is cached under tokens tells images apart, and no text can pass for one.
std::vector<Token> cache_key(std::span<const Token> prompt, std::span<const PromptImage> images);

// Null for text.
const PromptImage* image_at(std::span<const PromptImage> images, int index);

int end_of(const PromptImage& image);

// On a grid, an image's tokens count rows and columns from where it starts, and the text after it
// goes on from the further of the two.
std::array<int32_t, kAxes> position_at(std::span<const PromptImage> images, int index);

// Tokens that see each other must share a step. So a chunk that would end among them runs on to
// their end, or if that lies past `maximum`, stops before them.
int chunk_end(std::span<const PromptImage> images, int wanted, int maximum);

}  // namespace hf2q
