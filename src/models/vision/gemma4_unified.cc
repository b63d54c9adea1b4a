// Gemma 4 12B has no vision tower. Each token's square of pixels goes through one matrix, and gets
// its position's embedding. The decoder does the rest.
#include "models/vision/tower.h"

namespace hf2q {
namespace {

constexpr float kLayerNormEpsilon = 1e-5F;
constexpr int kUnifiedTokens = 280;
constexpr int kUnifiedPositions = 1120;

// Its files describe the tower's patches and pooling, of which only the product matters.
PatchLayout unified_layout(const Settings& settings) {
  PatchLayout layout = read_patch_layout(settings);
  layout.patch_side *= settings.integer("vision.projector.scale_factor", kSide, 3);
  layout.merge_side = 1;
  layout.fit = ImageFit::kLargest;
  layout.max_pixels =
      settings.integer("vision.image_max_pixels", {layout.token_pixels(), kLength.maximum},
                       kUnifiedTokens * layout.token_pixels());
  return layout;
}

// A checkpoint keeps a pixel's colours together, and a GGUF each colour's pixels.
std::vector<int> colour_planes(const PatchLayout& layout) {
  std::vector<int> order;
  for (int colour = 0; colour < kColours; ++colour) {
    for (int pixel = 0; pixel < layout.token_pixels(); ++pixel)
      order.push_back(pixel * kColours + colour);
  }
  return order;
}

Layer bind_pixel_embedding(const Binder& binder, const PatchLayout& layout, int width) {
  const int values = layout.patch_values();
  const std::vector<int> order = colour_planes(layout);
  const auto of_pixels = [&](const std::string& kind) {
    return binder.vector(
        {"v.patch_norm.1." + kind, "patch_ln1." + kind, {values}, Role::kVector, {order}});
  };
  const Vector weight = of_pixels("weight");
  const Vector bias = of_pixels("bias");
  const Dense dense(
      binder,
      {"v.patch_embd", "patch_dense", {width, values}, Role::kOther, {.column_order = order}},
      Bias::kRequired);
  const AffineLayerNorm norm(binder, "v.patch_norm.2", "patch_ln2", width, kLayerNormEpsilon);
  return [=](Value pixels) {
    return norm(dense(layer_norm({pixels, weight, bias, kLayerNormEpsilon})));
  };
}

Tower build_unified(const Settings& settings, const Binder& binder) {
  const PatchLayout layout = unified_layout(settings);
  const int width = settings.integer("vision.embedding_length", kSize);
  const Layer embed = bind_pixel_embedding(binder, layout, width);

  const int positions = settings.integer("hf2q.positions", kSize, kUnifiedPositions);
  const Source by_position = {
      .name = "pos_embedding", .stored = {positions, 2, width}, .strides = {width, 2 * width, 1}};
  const Matrix table = binder.matrix({.gguf = "v.position_embd.weight",
                                      .shape = {2, positions, width},
                                      .role = Role::kPositions,
                                      .hf_layouts = {by_position}});
  const AffineLayerNorm norm(binder, "v.patch_norm.3", "pos_norm", width, kLayerNormEpsilon);
  const float epsilon = settings.positive("vision.attention.layer_norm_epsilon");
  const Dense projection(binder, {"mm.input_projection",
                                  "embedding_projection",
                                  {settings.integer("vision.projection_dim", kSize), width},
                                  Role::kOther});

  return {.projector = gemma4_projector(settings, layout, table),
          .forward = [=](Value pixels, Value places) {
            const Value x = norm(gather_outputs(embed(pixels) + places));
            emit(projection(rms_norm({.x = x, .width = width, .epsilon = epsilon})));
          }};
}

void describe_unified(Describer& describer, const HfConfig& vision) {
  describer.set_integer("vision.embedding_length", vision.integer("mm_embed_dim"));
  describer.set_integer("vision.patch_size", patch_side_of(vision));
  describer.set_integer("vision.projector.scale_factor", side_of(vision, "pooling_kernel_size", 3));
  describer.set_real("vision.attention.layer_norm_epsilon", vision.real("rms_norm_eps", 1e-6));
  describer.set_integer("hf2q.positions", vision.integer("mm_posemb_size", kUnifiedPositions));
  describer.assume(R"({"use_bidirectional_attention": "vision"})");
  describer.set_boolean("hf2q.bidirectional",
                        describer.config().has("use_bidirectional_attention"));

  // llama.cpp needs these keys, and not their values.
  describer.set_integer("vision.image_size", 224);
  for (const char* key :
       {"vision.block_count", "vision.feed_forward_length", "vision.attention.head_count"}) {
    describer.set_integer(key, 0);
  }
}

}  // namespace

// Its image processor, and the way that the decoder takes its rows, are the tower's.
TowerFamily gemma4_unified_tower() {
  TowerFamily family = gemma4_tower();
  family.type = "gemma4uv";
  family.model_types = {"gemma4_unified"};
  family.tensor_prefixes = {"vision_embedder.", "embed_vision."};
  family.describe = describe_unified;
  family.build = build_unified;
  return family;
}

}  // namespace hf2q
