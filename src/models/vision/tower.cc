#include "models/vision/tower.h"

#include <cmath>

#include "base/error.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

int pillow_number(Filter filter) { return filter == Filter::kBicubic ? 3 : 1; }

std::vector<double> for_each_colour(const HfConfig& processor, std::string_view key,
                                    double fallback) {
  std::vector<double> values = processor.reals(key);
  if (values.empty()) values.assign(kColours, fallback);
  if (values.size() != kColours) processor.refuse(key, "it must have an entry for each colour");
  return values;
}

}  // namespace

TowerShape::TowerShape(const Settings& settings)
    : attention{.width = settings.integer("vision.embedding_length", {1, 1 << 16}),
                .heads = settings.integer("vision.attention.head_count", kCount)},
      layers(settings.integer("vision.block_count", kCount)),
      hidden(settings.integer("vision.feed_forward_length", kSize)),
      output_width(settings.integer("vision.projection_dim", kSize)),
      epsilon(settings.positive("vision.attention.layer_norm_epsilon")) {
  if (attention.width % (4 * attention.heads) != 0) {
    settings.refuse("vision.attention.head_count",
                    "must give heads whose pairs of channels divide between rows and columns");
  }
  attention.kv_heads = attention.heads;
  attention.head_dim = attention.width / attention.heads;
}

PatchLayout read_patch_layout(const Settings& settings) {
  PatchLayout layout{.patch_side = settings.integer("vision.patch_size", kSide)};
  for (int colour = 0; colour < kColours; ++colour) {
    layout.mean[colour] = settings.real_of_layer("vision.image_mean", colour);
    layout.deviation[colour] = settings.real_of_layer("vision.image_std", colour);
    if (layout.deviation[colour] <= 0) settings.refuse("vision.image_std", "must be positive");
  }
  return layout;
}

Matrix patch_kernel(const Binder& binder, Declaration weight, int width,
                    const PatchLayout& layout) {
  weight.shape = {width, kColours, layout.patch_side, layout.patch_side};
  weight.role = Role::kRouter;  // F32, since llama.cpp convolves with few other types
  return as_one_matrix(binder.matrix(weight), width);
}

void add_row(const Matrix& table, int row, int index, float factor, std::span<float> sum) {
  std::vector<float> values(sum.size());
  decode(table.type(), table.row(row, index), values);
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += factor * values[i];
}

void describe_tower_sizes(Describer& describer, const HfConfig& vision) {
  describer.set_integer("vision.embedding_length", vision.integer("hidden_size"));
  describer.set_integer("vision.feed_forward_length", vision.integer("intermediate_size"));
  describer.set_integer("vision.patch_size", patch_side_of(vision));
}

void require_integer(const HfConfig& config, std::string_view key, int value) {
  if (config.integer(key, value) != value) config.refuse(key, fmt::format("it must be {}", value));
}

void require_tanh_gelu(const HfConfig& vision, std::string_view key) {
  const std::string gelu = "gelu_pytorch_tanh";
  if (vision.string(key, gelu) != gelu) vision.refuse(key, "it must be " + gelu);
}

int side_of(const HfConfig& vision, std::string_view key, int usual) {
  const int side = vision.integer(key, usual);
  if (side < kSide.minimum || side > kSide.maximum) {
    vision.refuse(key, fmt::format("it must be from {} to {}", kSide.minimum, kSide.maximum));
  }
  return side;
}

int patch_side_of(const HfConfig& vision) { return side_of(vision, "patch_size", 16); }

void require_axial_rope(const HfConfig& vision, double base) {
  const HfConfig rope = vision.child("rope_parameters");
  const std::string type = rope.string("rope_type", "default");
  if ((type != "default" && type != "axial") || rope.real("rope_theta", base) != base) {
    vision.refuse("rope_parameters", fmt::format("a GGUF implies axial RoPE with base {}", base));
  }
}

void describe_colours(Describer& describer, const HfConfig& processor, bool normalizes, double mean,
                      double deviation, Filter filter) {
  require_integer(processor, "resample", pillow_number(filter));
  for (const char* step : {"do_resize", "do_rescale"}) {
    if (!processor.boolean(step, true)) processor.refuse(step, "this step is always taken");
  }
  if (std::abs(processor.real("rescale_factor", 1.0 / 255) * 255 - 1) > 1e-6) {
    processor.refuse("rescale_factor", "it must be 1/255");
  }
  normalizes = processor.boolean("do_normalize", normalizes);
  describer.set_reals("vision.image_mean", normalizes
                                               ? for_each_colour(processor, "image_mean", mean)
                                               : std::vector<double>(kColours, 0));
  describer.set_reals("vision.image_std", normalizes
                                              ? for_each_colour(processor, "image_std", deviation)
                                              : std::vector<double>(kColours, 1));
}

}  // namespace hf2q
