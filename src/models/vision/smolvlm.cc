// The vision tower of SmolVLM and Idefics3. It is SigLIP, which takes square tiles of one size.
// Each square of patches is then joined into a token: a "pixel shuffle".
#include <cmath>

#include <fmt/format.h>

#include "models/vision/tower.h"

namespace hf2q {
namespace {

constexpr int kLongestScaledSide = 4096;  // the image processor's own bound, in pixels

Layer bind_siglip_block(const Binder& binder, const TowerShape& shape,
                        const WholeAttention& attend) {
  const int width = shape.attention.width;
  const auto dense = [&](const char* gguf, const char* hf, int rows, int columns) {
    return Dense(binder, {gguf, hf, {rows, columns}, Role::kOther}, Bias::kRequired);
  };
  const AffineLayerNorm attention_norm(binder, "ln1", "layer_norm1", width, shape.epsilon);
  const Dense query = dense("attn_q", "self_attn.q_proj", width, width);
  const Dense key = dense("attn_k", "self_attn.k_proj", width, width);
  const Dense value = dense("attn_v", "self_attn.v_proj", width, width);
  const Dense output = dense("attn_out", "self_attn.out_proj", width, width);
  const AffineLayerNorm mlp_norm(binder, "ln2", "layer_norm2", width, shape.epsilon);
  const Dense up = dense("ffn_up", "mlp.fc1", shape.hidden, width);
  const Dense down = dense("ffn_down", "mlp.fc2", width, shape.hidden);
  const float scale = 1 / std::sqrt(static_cast<float>(shape.attention.head_dim));

  return [=](Value x) {
    const Value normed = attention_norm(x);
    const Value queries = query(normed);
    const Value keys = key(normed);
    x = x + output(attend(queries, keys, value(normed), scale));
    return x + down(activate(up(mlp_norm(x)), Activation::kGeluTanh));
  };
}

PatchLayout tiled_layout(const Settings& settings) {
  PatchLayout layout = read_patch_layout(settings);
  layout.fit = ImageFit::kTiles;
  layout.merge_side = settings.integer("vision.projector.scale_factor", kSide);
  layout.tile_pixels =
      settings.integer("vision.image_size", {layout.token_side(), kLongestScaledSide});
  if (layout.tile_pixels / layout.patch_side % layout.merge_side != 0) {
    settings.refuse("vision.projector.scale_factor",
                    "does not divide the patches on a tile's side");
  }
  layout.tile_side = layout.tile_pixels / layout.token_side();
  const int64_t tiles =
      settings.integer("vision.preproc_image_size", {layout.tile_pixels, kLongestScaledSide},
                       layout.tile_pixels) /
      layout.tile_pixels;
  const int64_t views = tiles > 1 ? tiles * tiles + 1 : 1;
  layout.max_pixels = views * layout.max_view_tokens() * layout.token_pixels();
  return layout;
}

std::string label_tile(int row, int column) {
  return fmt::format("<row_{}_col_{}>", row + 1, column + 1);
}

Tower build_smolvlm(const Settings& settings, const Binder& binder) {
  const TowerShape shape(settings);
  const PatchLayout layout = tiled_layout(settings);
  const int width = shape.attention.width;
  const int side = layout.tile_side * layout.merge_side;

  const Binder embeddings = binder.within("embeddings.");
  const Matrix kernel =
      patch_kernel(embeddings, {"v.patch_embd.weight", "patch_embedding.weight"}, width, layout);
  const Vector bias = embeddings.vector({"v.patch_embd.bias", "patch_embedding.bias", {width}});
  const Matrix table = embeddings.matrix({"v.position_embd.weight",
                                          "position_embedding.weight",
                                          {side * side, width},
                                          Role::kPositions});

  const WholeAttention attend(binder, shape.attention);
  std::vector<Layer> blocks;
  for (int layer = 0; layer < shape.layers; ++layer) {
    const Binder block =
        binder.within(fmt::format("encoder.layers.{}.", layer), fmt::format("v.blk.{}.", layer));
    blocks.push_back(bind_siglip_block(block, shape, attend));
  }
  const AffineLayerNorm norm(binder, "v.post_ln", "post_layernorm", width, shape.epsilon);
  const int joined = layout.patches_per_token();
  const Dense connector(binder, {"mm.model.fc",
                                 "modality_projection.proj",
                                 {shape.output_width, joined * width},
                                 Role::kOther});

  constexpr std::string_view kFrame = "<fake_token_around_image>";
  const auto embed_position = [=](ImageSize, PatchPlace patch, std::span<float> sum) {
    add_row(table, patch.y * side + patch.x, 0, 1, sum);
  };
  return {.projector = {.layout = layout,
                        .markers = {.open = kFrame,
                                    .placeholder = "<image>",
                                    .close = kFrame,
                                    .tile_label = label_tile,
                                    .overview_label = "<global-img>"},
                        .embed_position = embed_position},
          .forward = [=](Value patches, Value places) {
            const Value x = linear({.x = patches, .weight = kernel, .bias = bias}) + places;
            emit(connector(join_rows(norm(run_blocks(blocks, x)), joined)));
          }};
}

void describe_siglip(Describer& describer, const HfConfig& stated) {
  HfConfig vision = stated;
  vision.assume(R"({"hidden_size": 1152, "intermediate_size": 3072,
      "num_attention_heads": 16, "num_hidden_layers": 12,
      "patch_size": 32})");
  describe_tower_sizes(describer, vision);
  require_tanh_gelu(vision, "hidden_act");
  describer.set_integer("vision.image_size", vision.integer("image_size"));
  describer.set_integer("vision.block_count", vision.integer("num_hidden_layers"));
  describer.set_integer("vision.attention.head_count", vision.integer("num_attention_heads"));
  describer.set_real("vision.attention.layer_norm_epsilon", vision.real("layer_norm_eps", 1e-6));
  describer.set_integer("vision.projector.scale_factor",
                        side_of(describer.whole_config(), "scale_factor", 2));
}

void describe_splitting(Describer& describer, const HfConfig& vision, const HfConfig& processor) {
  describe_colours(describer, processor, /*normalizes=*/true, 0.5, 0.5, Filter::kLanczos);
  if (!processor.boolean("do_image_splitting", true))
    processor.refuse("do_image_splitting", "this step is always taken");
  const int tile = std::max(1, vision.integer("image_size"));
  require_integer(processor.child("max_image_size"), "longest_edge", tile);
  const int longest = processor.child("size").integer("longest_edge", 4 * tile);
  if (longest % tile != 0)
    processor.child("size").refuse("longest_edge", "it must be a whole number of tiles");
  describer.set_integer("vision.preproc_image_size", longest);
}

}  // namespace

TowerFamily smolvlm_tower() {
  return {.type_key = "projector_type",
          .type = "idefics3",
          .model_types = {"idefics3", "smolvlm"},
          .architectures = {"llama"},
          .tensor_prefixes = {"vision_model.", "connector."},
          .describe = describe_siglip,
          .describe_processor = describe_splitting,
          .build = build_smolvlm,
          .use = [](const Settings& /*settings*/, const Settings& /*text_model*/) {
            return ImageUse();
          }};
}

}  // namespace hf2q
