// A projector's GGUF, checked against the model that it is to serve.
#pragma once

#include <filesystem>
#include <optional>

#include "graph/backend.h"
#include "loader/model_file.h"
#include "models/projector.h"
#include "text/chat/images.h"

namespace hf2q {

// A tower's time grows with the square of an image's tokens. This many hold 1920 x 1080 pixels for
// Qwen, whose own bound is eight times as high.
constexpr int kDefaultImageTokens = 2048;

struct ProjectorFile {
  GgufFile gguf;
  Projector projector;
  ImageTokens tokens;
  Limits limits;  // for its largest image
};

// Where a model's projector lies unless the user says otherwise: "<stem>-mmproj.gguf".
std::filesystem::path projector_beside(const std::filesystem::path& model);

// An image gets at most `image_tokens`; if that is absent, the lower of the file's bound and the
// default. Throws an InputError for a damaged file, and for one that belongs to another model.
ProjectorFile open_projector(GgufFile gguf, const ModelFile& model,
                             std::optional<int> image_tokens = {});

}  // namespace hf2q
