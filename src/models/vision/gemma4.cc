// Gemma 4's vision tower. Its blocks are the text model's, with RoPE over columns and rows. Each
// square of patches is then averaged into a token.
#include <cmath>

#include "base/error.h"
#include "models/vision/tower.h"

namespace hf2q {
namespace {

constexpr double kRopeBase = 100;
constexpr int kUsualPooling = 3;
constexpr int kUsualTokens = 280;
constexpr int kUsualPositions = 10240;

// Files have bounds for every matrix of the blocks, or for none.
constexpr const char* kFirstBound = "v.blk.0.attn_q.input_min";
constexpr const char* kOutputMean = "v.std_bias";

// The small models clamp what enters and leaves each matrix.
class ClippedDense {
 public:
  ClippedDense(const Binder& binder, bool clips, const std::string& gguf, const std::string& hf,
               Shape shape)
      : dense_(binder, {gguf, hf + ".linear", std::move(shape), Role::kOther}) {
    if (!clips) return;
    const auto clamping = [&](const std::string& side) {
      const auto bound = [&](const char* end) {
        return binder.vector({gguf + side + end, hf + side + end, {1}}).values()[0];
      };
      return [lowest = bound("_min"), highest = bound("_max")](Value x) {
        return clamp(x, lowest, highest);
      };
    };
    before_ = clamping(".input");
    after_ = clamping(".output");
  }

  Value operator()(Value x) const { return after_(dense_(before_(x))); }

 private:
  Dense dense_;
  Layer before_ = std::identity();
  Layer after_ = std::identity();
};

// What the blocks share.
struct Trunk {
  TowerShape shape;
  bool clips;
  WholeAttention attention;
  Rotary by_column;  // turns the first half of a head
  Rotary by_row;     // and this the second

  Value turn(Value x) const {
    return by_row(by_column(x, shape.attention.head_dim), shape.attention.head_dim);
  }
};

Rotary half_head_rotary(const TowerShape& shape, int axis) {
  const int channels = shape.attention.head_dim / 2;
  return Rotary({.channels = channels,
                 .base = kRopeBase,
                 .turns_last_channels = axis == kRowAxis,
                 .axes = std::vector<int>(channels / 2, axis)});
}

Layer make_attention(const Binder& binder, const Trunk& trunk) {
  const AttentionShape& shape = trunk.shape.attention;
  const auto dense = [&](const char* gguf, const char* hf) {
    return ClippedDense(binder, trunk.clips, gguf, hf, {shape.width, shape.width});
  };
  const ClippedDense query = dense("attn_q", "q_proj");
  const ClippedDense key = dense("attn_k", "k_proj");
  const ClippedDense value = dense("attn_v", "v_proj");
  const ClippedDense output = dense("attn_out", "o_proj");
  const Norm query_norm(binder, "attn_q_norm", "q_norm", shape.head_dim, {trunk.shape.epsilon});
  const Norm key_norm(binder, "attn_k_norm", "k_norm", shape.head_dim, {trunk.shape.epsilon});
  return [=](Value x) {
    const Value queries = trunk.turn(query_norm(query(x)));
    const Value keys = trunk.turn(key_norm(key(x)));
    const Value values = rms_norm(
        {.x = value(x), .width = trunk.shape.attention.head_dim, .epsilon = trunk.shape.epsilon});
    return output(trunk.attention(queries, keys, values, /*scale=*/1));
  };
}

Layer make_mlp(const Binder& binder, const Trunk& trunk) {
  const int width = trunk.shape.attention.width;
  const int hidden = trunk.shape.hidden;
  const ClippedDense gate(binder, trunk.clips, "ffn_gate", "gate_proj", {hidden, width});
  const ClippedDense up(binder, trunk.clips, "ffn_up", "up_proj", {hidden, width});
  const ClippedDense down(binder, trunk.clips, "ffn_down", "down_proj", {width, hidden});
  return [=](Value x) {
    const Value gates = gate(x);
    return down(gated_activate(gates, up(x), {Activation::kGeluTanh}));
  };
}

Layer make_block(const Binder& binder, const Trunk& trunk) {
  const auto norm = [&](const char* gguf, const char* hf) {
    return Norm(binder, gguf, hf, trunk.shape.attention.width, {trunk.shape.epsilon});
  };
  const Norm attention_norm = norm("ln1", "input_layernorm");
  const Layer attention = make_attention(binder.within("self_attn."), trunk);
  const Norm attention_post_norm = norm("attn_post_norm", "post_attention_layernorm");
  const Norm mlp_norm = norm("ln2", "pre_feedforward_layernorm");
  const Layer mlp = make_mlp(binder.within("mlp."), trunk);
  const Norm mlp_post_norm = norm("ffn_post_norm", "post_feedforward_layernorm");
  return [=](Value x) {
    x = x + attention_post_norm(attention(attention_norm(x)));
    return x + mlp_post_norm(mlp(mlp_norm(x)));
  };
}

// From patches to the decoder's rows.
Layer make_head(const Binder& binder, const TowerShape& shape) {
  const int width = shape.attention.width;
  Vector mean;
  Vector scale;
  if (const Declaration bias = {kOutputMean, "std_bias", {width}}; binder.has(bias)) {
    mean = binder.vector(bias);
    scale = binder.vector({"v.std_scale", "std_scale", {width}});
  }
  const Dense projection(
      binder,
      {"mm.input_projection", "embedding_projection", {shape.output_width, width}, Role::kOther});
  return [=](Value x) {
    x = average_rows(x) * std::sqrt(static_cast<float>(width));
    if (mean) x = standardize(x, mean, scale);
    return projection(rms_norm({.x = x, .width = width, .epsilon = shape.epsilon}));
  };
}

PatchLayout layout_of(const Settings& settings) {
  PatchLayout layout = read_patch_layout(settings);
  layout.merge_side = settings.integer("vision.projector.scale_factor", kSide, kUsualPooling);
  layout.fit = ImageFit::kLargest;
  layout.max_pixels =
      settings.integer("vision.image_max_pixels", {layout.token_pixels(), kLength.maximum},
                       kUsualTokens * layout.token_pixels());
  // The tower itself maps the processor's values from [0, 1] to [-1, 1].
  for (int colour = 0; colour < kColours; ++colour) {
    layout.deviation[colour] /= 2;
    layout.mean[colour] += layout.deviation[colour];
  }
  return layout;
}

Tower build(const Settings& settings, const Binder& binder) {
  const TowerShape shape(settings);
  const PatchLayout layout = layout_of(settings);
  const int width = shape.attention.width;
  const Binder embedder = binder.within("patch_embedder.");
  const Matrix kernel =
      patch_kernel(embedder, {"v.patch_embd.weight", "input_proj.weight"}, width, layout);
  const int positions = settings.integer("hf2q.positions", kSize, kUsualPositions);
  const Matrix table = embedder.matrix({.gguf = "v.position_embd.weight",
                                        .hf = "position_embedding_table",
                                        .shape = {2, positions, width},
                                        .role = Role::kPositions});
  const Trunk trunk = {shape, binder.has({kFirstBound}), WholeAttention(binder, shape.attention),
                       half_head_rotary(shape, kColumnAxis), half_head_rotary(shape, kRowAxis)};
  std::vector<Layer> blocks;
  for (int layer = 0; layer < shape.layers; ++layer) {
    blocks.push_back(make_block(
        binder.within(fmt::format("encoder.layers.{}.", layer), fmt::format("v.blk.{}.", layer)),
        trunk));
  }
  const Layer head = make_head(binder, shape);

  return {.projector = gemma4_projector(settings, layout, table),
          .forward = [=](Value patches, Value places) {
            emit(head(run_blocks(blocks, linear({.x = patches, .weight = kernel}) + places)));
          }};
}

// Other converters do not say. Of the published models, those with no per-layer inputs look ahead.
ImageUse use(const Settings& settings, const Settings& text_model) {
  const bool is_large = text_model.integer("embedding_length_per_layer_input", kCountOrZero) == 0;
  return {.bidirectional = settings.boolean("hf2q.bidirectional", is_large)};
}

int pooling_of(const HfConfig& vision) {
  return side_of(vision, "pooling_kernel_size", kUsualPooling);
}

void describe(Describer& describer, const HfConfig& vision) {
  describe_tower_sizes(describer, vision);
  const int width = vision.integer("hidden_size");
  const int heads = vision.integer("num_attention_heads");
  require_integer(vision, "num_key_value_heads", heads);
  require_integer(vision, "head_dim", width / std::max(heads, 1));
  require_axial_rope(vision, kRopeBase);
  require_tanh_gelu(vision, "hidden_activation");
  describer.set_integer("vision.image_size", 224);  // llama.cpp needs the key, and not its value
  describer.set_integer("vision.block_count", vision.integer("num_hidden_layers"));
  describer.set_integer("vision.attention.head_count", heads);
  describer.set_real("vision.attention.layer_norm_epsilon", vision.real("rms_norm_eps", 1e-6));
  describer.set_integer("vision.projector.scale_factor", pooling_of(vision));
  describer.set_integer("hf2q.positions",
                        vision.integer("position_embedding_size", kUsualPositions));
  const HfConfig& text = describer.config();
  describer.set_integer("hf2q.padding_token", text.integer("pad_token_id", 0));
  describer.set_boolean("hf2q.bidirectional", text.has("use_bidirectional_attention"));

  Description& description = describer.description();
  if (vision.boolean("use_clipped_linears", false))
    description.optional_weights.insert(kFirstBound);
  if (vision.boolean("standardize", false)) description.optional_weights.insert(kOutputMean);
  const int64_t side = patch_side_of(vision);
  description.rearrangements = {{.name_ending = "input_proj.weight",
                                 .stored = {width, side * side * kColours},
                                 .view = {width, side, side, kColours},
                                 .axes = {0, 3, 1, 2}}};
}

void describe_processor(Describer& describer, const HfConfig& vision, const HfConfig& processor) {
  describe_colours(describer, processor, /*normalizes=*/false, 0, 1);
  require_integer(processor, "patch_size", patch_side_of(vision));
  require_integer(processor, "pooling_kernel_size", pooling_of(vision));
  const int token_side = patch_side_of(vision) * pooling_of(vision);
  describer.set_integer(
      "vision.image_max_pixels",
      int64_t{processor.integer("max_soft_tokens", kUsualTokens)} * token_side * token_side);
}

}  // namespace

Projector gemma4_projector(const Settings& settings, const PatchLayout& layout,
                           const Matrix& positions) {
  const auto embed_position = [positions](ImageSize, PatchPlace patch, std::span<float> sum) {
    add_row(positions, patch.x, 0, 1, sum);
    add_row(positions, patch.y, 1, 1, sum);
  };
  // The per-layer embeddings of an image's rows are the padding token's.
  const Token filler = settings.integer("hf2q.padding_token", {0, kSize.maximum}, 0);
  return {.layout = layout,
          .longest_side = positions.rows / layout.merge_side,
          .markers = {"<|image>", "<|image|>", "<image|>", filler},
          .embed_position = embed_position};
}

TowerFamily gemma4_tower() {
  return {.type_key = "vision.projector_type",
          .type = "gemma4v",
          .model_types = {"gemma4"},
          .architectures = {"gemma4"},
          .tensor_prefixes = {"vision_tower.", "embed_vision."},
          .describe = describe,
          .describe_processor = describe_processor,
          .build = build,
          .use = use};
}

}  // namespace hf2q
