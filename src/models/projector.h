// A projector: a vision tower, and the layers that turn its result into rows for a decoder. It lies
// in a GGUF of its own.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "base/token.h"
#include "media/patches.h"
#include "models/description.h"
#include "models/model.h"

namespace hf2q {

constexpr std::string_view kProjectorArchitecture = "clip";

// A projector that we convert holds a copy of its text model's last norm under this key. That
// weight is never quantized, and it tells checkpoints of one shape apart.
constexpr std::string_view kTextNormKey = "clip.hf2q.text_norm";
constexpr std::string_view kTextNormWeight = "output_norm.weight";

// The tower's axes of position.
constexpr int kRowAxis = 1;
constexpr int kColumnAxis = 2;

struct ImageMarkers {
  std::string_view open;
  std::string_view placeholder;  // what a chat template writes for an image
  std::string_view close;
  std::optional<Token> filler;  // an image's own tokens, if they are not placeholders

  // With tiles, the text between a tile's opening marker and its tokens, and that of the overview.
  std::string (*tile_label)(int row, int column) = nullptr;
  std::string_view overview_label;
};

struct Projector {
  PatchLayout layout;
  int longest_side = INT32_MAX;  // of an image, in tokens
  ImageMarkers markers;
  ImageUse use;

  // A row for each patch, in the order of `patches_in_order`. It is supplied with the patch's
  // values and then its position's embedding. The last patch of each token is an output.
  Graph graph;
  std::function<void(ImageSize patches, PatchPlace, std::span<float>)> embed_position;
};

// Nothing unless the checkpoint has a tower of a known kind. `processor` is its image processor's
// config, or an empty object. Otherwise as `describe_checkpoint`.
std::optional<Description> describe_projector(const Json& config, const Json& processor,
                                              const std::vector<std::string>& tensor_names);

bool is_projector(const Metadata& metadata);

// As `declare_weights`.
void declare_projector_weights(const Metadata& metadata, WeightProvider& weights);

// Throws an InputError if the text model's architecture or sizes do not suit the projector.
Projector record_projector(const Metadata& metadata, WeightProvider& weights,
                           const Metadata& text_model);

}  // namespace hf2q
