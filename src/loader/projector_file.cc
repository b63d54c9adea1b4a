#include "loader/projector_file.h"

#include <algorithm>

#include "base/error.h"
#include "formats/gguf_format.h"
#include "loader/compiled_model.h"
#include "loader/file_weights.h"
#include "media/tiles.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

// Other converters put an audio tower in the same file.
void ignore_audio(const GgufFile& gguf, FileWeights& weights) {
  for (const Tensor& tensor : gguf.tensors) {
    if (tensor.name.starts_with("a.") || tensor.name.starts_with("mm.a.")) {
      weights.ignore({.name = tensor.name});
    }
  }
}

void check_same_checkpoint(const Metadata& projector, const GgufFile& model) {
  if (!projector.contains(kTextNormKey)) return;
  const Tensor* norm = model.find(kTextNormWeight);
  HF2Q_CHECK(norm != nullptr);
  std::vector<float> found(element_count(norm->shape));
  decode(norm->type, norm->bytes(), found);
  const std::vector<double>& expected = projector.reals(kTextNormKey);
  if (!std::equal(found.begin(), found.end(), expected.begin(), expected.end())) {
    throw InputError("it was converted from another checkpoint than the model was");
  }
}

ImageTokens find_tokens(const ImageMarkers& markers, const Tokenizer& tokenizer) {
  const auto find = [&](std::string_view marker) {
    if (const std::optional<Token> token = tokenizer.find_marker(marker)) return *token;
    throw InputError("the model's tokenizer lacks the image marker {}", marker);
  };
  const Token placeholder = find(markers.placeholder);
  const Token filler = markers.filler.value_or(placeholder);
  if (filler >= tokenizer.size()) throw InputError("the model has no token {} to pad with", filler);
  return {find(markers.open), placeholder, find(markers.close), filler};
}

TileTokens spell_tiles(const Projector& projector, const Tokenizer& tokenizer) {
  const ImageMarkers& markers = projector.markers;
  TileTokens tiles = {.side = projector.layout.tile_side,
                      .row_end = tokenizer.encode("\n"),
                      .last_row_end = tokenizer.encode("\n\n"),
                      .overview_label = tokenizer.encode(markers.overview_label)};
  const int count = tiles_on_longer_side(projector.layout);
  for (int row = 0; row < count; ++row) {
    auto& labels = tiles.labels.emplace_back();
    for (int column = 0; column < count; ++column) {
      labels.push_back(tokenizer.encode(markers.tile_label(row, column)));
    }
  }
  return tiles;
}

}  // namespace

std::filesystem::path projector_beside(const std::filesystem::path& model) {
  return model.parent_path() / (gguf::stem_of(model) + "-mmproj.gguf");
}

ProjectorFile open_projector(GgufFile gguf, const ModelFile& model,
                             std::optional<int> image_tokens) {
  ProjectorFile file{.gguf = std::move(gguf)};
  FileWeights weights(file.gguf);
  file.projector = record_projector(file.gguf.metadata, weights, model.gguf.metadata);
  ignore_audio(file.gguf, weights);
  weights.check_all_claimed();
  check_same_checkpoint(file.gguf.metadata, model.gguf);
  file.tokens = find_tokens(file.projector.markers, model.require_tokenizer());

  PatchLayout& layout = file.projector.layout;
  if (image_tokens || layout.max_tokens() > kDefaultImageTokens) {
    layout.max_pixels = int64_t{image_tokens.value_or(kDefaultImageTokens)} * layout.token_pixels();
  }
  if (layout.fit == ImageFit::kTiles) {
    file.tokens.tiles = spell_tiles(file.projector, model.require_tokenizer());
  }
  const int patches = layout.max_view_tokens() * layout.patches_per_token();
  file.limits = encoder_limits(file.projector.graph, {.context = patches, .step_rows = patches},
                               layout.max_view_tokens());
  return file;
}

}  // namespace hf2q
