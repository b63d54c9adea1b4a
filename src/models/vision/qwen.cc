// The vision tower of Qwen3-VL and Qwen 3.5. A merger joins each square of patches into a token.
// Qwen3-VL also merges what a few earlier blocks made, for the decoder's first layers to add in:
// its "deepstack".
#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "models/vision/tower.h"

namespace hf2q {
namespace {

constexpr double kRopeBase = 10000;
constexpr int kUsualMerge = 2;
constexpr int kUsualMinPixels = 1 << 16;
constexpr int kUsualMaxPixels = 1 << 24;
constexpr std::string_view kDeepstackKey = "vision.is_deepstack_layers";

// The tower reads video, two frames to a patch. A picture is both frames.
constexpr int kFrames = 2;

Dense biased(const Binder& binder, std::string gguf, std::string hf, Shape shape) {
  return {
      binder, {std::move(gguf), std::move(hf), std::move(shape), Role::kOther}, Bias::kRequired};
}

// The first half of a head's pairs turn with the row, and the rest alike with the column.
Rope axial_rope(int head_dim) {
  std::vector<float> frequencies;
  std::vector<float> axes;
  for (const int axis : {kRowAxis, kColumnAxis}) {
    for (int pair = 0; pair < head_dim / 4; ++pair) {
      frequencies.push_back(static_cast<float>(base_frequency(kRopeBase, pair, head_dim / 2)));
      axes.push_back(static_cast<float>(axis));
    }
  }
  return {.head_dim = head_dim,
          .frequencies = make_vector("rope frequencies", frequencies),
          .axes = make_vector("rope axes", axes)};
}

Layer make_block(const Binder& binder, const TowerShape& shape, const WholeAttention& attention,
                 const Rope& turning) {
  const int width = shape.attention.width;
  const AffineLayerNorm attention_norm(binder, "ln1", "norm1", width, shape.epsilon);
  const Dense inputs = biased(binder, "attn_qkv", "attn.qkv", {3 * width, width});
  const Dense output = biased(binder, "attn_out", "attn.proj", {width, width});
  const AffineLayerNorm mlp_norm(binder, "ln2", "norm2", width, shape.epsilon);
  const Dense up = biased(binder, "ffn_up", "mlp.linear_fc1", {shape.hidden, width});
  const Dense down = biased(binder, "ffn_down", "mlp.linear_fc2", {width, shape.hidden});
  const float scale = 1 / std::sqrt(static_cast<float>(shape.attention.head_dim));
  return [=](Value x) {
    const Value all = inputs(attention_norm(x));
    const auto turned = [&](int part) {
      Rope op = turning;
      op.x = all.slice(part * width, width);
      return rope(op);
    };
    const Value queries = turned(0);
    x = x + output(attention(queries, turned(1), all.slice(2 * width, width), scale));
    return x + down(activate(up(mlp_norm(x)), Activation::kGeluTanh));
  };
}

// The last merger normalizes each patch, and those of the deepstack the joined ones.
Layer make_merger(const Binder& binder, const TowerShape& shape, int patches, bool is_last) {
  const int joined = patches * shape.attention.width;
  const AffineLayerNorm norm(binder, is_last ? "v.post_ln" : "norm", "norm",
                             is_last ? shape.attention.width : joined, shape.epsilon);
  const Dense up = biased(binder, is_last ? "mm.0" : "fc1", "linear_fc1", {joined, joined});
  const Dense down =
      biased(binder, is_last ? "mm.2" : "fc2", "linear_fc2", {shape.output_width, joined});
  return [=](Value x) {
    x = is_last ? join_rows(norm(x), patches) : norm(join_rows(x, patches));
    return down(activate(up(x), Activation::kGeluErf));
  };
}

Layer make_patch_embedding(const Binder& binder, int width, const PatchLayout& layout) {
  const auto kernel = [&](const char* name, int frame) {
    return patch_kernel(binder, {.gguf = name, .hf_layouts = {{"weight", frame, kFrames}}}, width,
                        layout);
  };
  const Matrix first = kernel("v.patch_embd.weight", 0);
  const Matrix second = kernel("v.patch_embd.weight.1", 1);
  const Vector bias = binder.vector({"v.patch_embd.bias", "bias", {width}});
  return [=](Value patches) {
    const Value x = linear({.x = patches, .weight = first, .bias = bias});
    return x + linear({.x = patches, .weight = second});
  };
}

// A square table, stretched bilinearly so that its corners meet the picture's.
struct PositionTable {
  Matrix table;
  int side;

  void operator()(ImageSize patches, PatchPlace patch, std::span<float> sum) const {
    for (const auto& [row, row_share] : neighbours(patch.y, patches.height)) {
      for (const auto& [column, column_share] : neighbours(patch.x, patches.width)) {
        add_row(table, row * side + column, 0, row_share * column_share, sum);
      }
    }
  }

  std::array<std::pair<int, float>, 2> neighbours(int index, int count) const {
    const double place = static_cast<double>(index) * (side - 1) / std::max(count - 1, 1);
    const auto before = static_cast<int>(place);
    const auto past = static_cast<float>(place - before);
    return {{{before, 1 - past}, {std::min(before + 1, side - 1), past}}};
  }
};

PositionTable bind_positions(const Settings& settings, const Binder& binder, int width,
                             int patch_side) {
  const int side =
      settings.integer("vision.image_size", {patch_side, kCount.maximum * patch_side}) / patch_side;
  return {binder.matrix({.gguf = "v.position_embd.weight",
                         .hf = "pos_embed.weight",
                         .shape = {side * side, width},
                         .role = Role::kPositions}),
          side};
}

PatchLayout layout_of(const Settings& settings) {
  PatchLayout layout = read_patch_layout(settings);
  layout.merge_side = settings.integer("vision.spatial_merge_size", kSide, kUsualMerge);
  layout.min_pixels = settings.integer("vision.image_min_pixels", kLength, kUsualMinPixels);
  layout.max_pixels = settings.integer("vision.image_max_pixels",
                                       {layout.token_pixels(), kLength.maximum}, kUsualMaxPixels);
  return layout;
}

bool feeds_deepstack(const Settings& settings, int layer) {
  return settings.has(kDeepstackKey) &&
         settings.integer_of_layer(kDeepstackKey, {0, 1}, layer) == 1;
}

Tower build(const Settings& settings, const Binder& binder) {
  const TowerShape shape(settings);
  const PatchLayout layout = layout_of(settings);
  const int width = shape.attention.width;
  const Layer embed = make_patch_embedding(binder.within("patch_embed.proj."), width, layout);
  const PositionTable positions = bind_positions(settings, binder, width, layout.patch_side);
  const WholeAttention attention(binder, shape.attention);
  const Rope turning = axial_rope(shape.attention.head_dim);
  std::vector<Layer> blocks;
  std::map<int, Layer> deepstack;  // by the block that each follows
  for (int layer = 0; layer < shape.layers; ++layer) {
    const Binder block =
        binder.within(fmt::format("blocks.{}.", layer), fmt::format("v.blk.{}.", layer));
    blocks.push_back(make_block(block, shape, attention, turning));
    if (!feeds_deepstack(settings, layer)) continue;
    const Binder merger = binder.within(fmt::format("deepstack_merger_list.{}.", deepstack.size()),
                                        fmt::format("v.deepstack.{}.", layer));
    deepstack.emplace(layer, make_merger(merger, shape, layout.patches_per_token(), false));
  }
  const Layer merge =
      make_merger(binder.within("merger."), shape, layout.patches_per_token(), true);

  const auto forward = [=](Value patches, Value places) {
    Value x = embed(patches) + places;
    std::vector<Value> early;
    for (int layer = 0; layer < shape.layers; ++layer) {
      x = blocks[layer](x);
      if (deepstack.contains(layer)) early.push_back(deepstack.at(layer)(x));
    }
    emit(merge(x));
    for (const Value rows : early) emit(rows);
  };
  return {{.layout = layout,
           .markers = {"<|vision_start|>", "<|image_pad|>", "<|vision_end|>"},
           .embed_position = positions},
          forward};
}

ImageUse use(const Settings& settings, const Settings& text_model) {
  int made = 0;
  for (int layer = TowerShape(settings).layers; layer-- > 0;)
    made += feeds_deepstack(settings, layer);
  const int wanted = text_model.integer("n_deepstack_layers", kCountOrZero, 0);
  if (made != wanted) {
    throw InputError("it has {} deepstack layers, and the model takes {}", made, wanted);
  }
  return {.deepstack_layers = made, .grid_positions = true};
}

int merge_side_of(const HfConfig& vision) {
  return side_of(vision, "spatial_merge_size", kUsualMerge);
}

void describe_deepstack(Describer& describer, const HfConfig& vision) {
  constexpr std::string_view kIndexes = "deepstack_visual_indexes";
  std::vector<int64_t> feeds(std::min(vision.integer("depth"), kCount.maximum));
  int previous = -1;
  for (const int layer : vision.integers(kIndexes)) {
    if (layer <= previous || layer >= std::ssize(feeds)) {
      vision.refuse(kIndexes, "they must be the tower's layers, in rising order");
    }
    feeds[previous = layer] = 1;
  }
  describer.set_integers(kDeepstackKey, feeds, ValueType::kBool);
}

void describe(Describer& describer, const HfConfig& vision) {
  describe_tower_sizes(describer, vision);
  require_integer(vision, "temporal_patch_size", kFrames);
  require_integer(vision, "out_hidden_size", describer.config().integer("hidden_size"));
  require_axial_rope(vision, kRopeBase);
  require_tanh_gelu(vision, "hidden_act");
  const int64_t side = patch_side_of(vision);
  const int64_t table_side = std::llround(std::sqrt(vision.integer("num_position_embeddings")));
  describer.set_integer("vision.image_size", table_side * side);
  describer.set_integer("vision.block_count", vision.integer("depth"));
  describer.set_integer("vision.attention.head_count", vision.integer("num_heads"));
  describer.set_real("vision.attention.layer_norm_epsilon", 1e-6);
  describer.set_integer("vision.spatial_merge_size", merge_side_of(vision));
  describe_deepstack(describer, vision);

  // With its frames one above the other, each frame's kernel is a run of rows.
  const int width = vision.integer("hidden_size");
  describer.description().rearrangements = {{.name_ending = "patch_embed.proj.weight",
                                             .stored = {width, kColours, kFrames, side, side},
                                             .view = {width, kColours, kFrames * side, side},
                                             .axes = {0, 1, 2, 3}}};
}

void describe_processor(Describer& describer, const HfConfig& vision, const HfConfig& processor) {
  describe_colours(describer, processor, /*normalizes=*/true, 0.5, 0.5);
  require_integer(processor, "patch_size", patch_side_of(vision));
  require_integer(processor, "merge_size", merge_side_of(vision));
  const HfConfig size = processor.child("size");  // its "edges" are areas
  describer.set_integer(
      "vision.image_min_pixels",
      processor.integer("min_pixels", size.integer("shortest_edge", kUsualMinPixels)));
  describer.set_integer(
      "vision.image_max_pixels",
      processor.integer("max_pixels", size.integer("longest_edge", kUsualMaxPixels)));
}

}  // namespace

TowerFamily qwen_tower() {
  return {.type_key = "projector_type",
          .type = "qwen3vl_merger",
          .model_types = {"qwen3_5", "qwen3_5_moe", "qwen3_vl", "qwen3_vl_moe"},
          .architectures = {"qwen35", "qwen35moe", "qwen3vl", "qwen3vlmoe"},
          .tensor_prefixes = {"visual."},
          .describe = describe,
          .describe_processor = describe_processor,
          .build = build,
          .use = use};
}

}  // namespace hf2q
