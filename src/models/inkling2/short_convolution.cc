#include "models/inkling2/short_convolution.h"

#include <cmath>

namespace hf2q::inkling2 {
namespace {

Vector bind_filter(const Binder& binder, const std::string& gguf, const std::string& hf,
                   const ShortConvolutionConfig& config) {
  const int width = config.width;
  const int taps = config.taps;
  Declaration filter = {.gguf = gguf + ".weight", .shape = {width, taps}};
  if (config.dynamic_heads == 0) {
    filter.hf_layouts = {{.name = hf + ".conv1d.weight", .stored = {width, 1, taps}}};
    return binder.vector(filter);
  }
  // These are stored tap by tap, from the token's own backwards.
  filter.hf_layouts = {
      {.name = hf + ".static_weight", .stored = {taps, width}, .strides = {1, width}}};
  for (int tap = taps - 1; tap >= 0; --tap) filter.transform.column_order.push_back(tap);
  return binder.vector(filter);
}

}  // namespace

ShortConvolution::ShortConvolution(const Binder& binder, const std::string& gguf,
                                   const std::string& hf, const ShortConvolutionConfig& config)
    : config_(config),
      scale_(1 /
             std::sqrt(static_cast<float>((config.dynamic_heads > 0 ? 2 : 1) * config.taps + 1))) {
  const Vector stored = bind_filter(binder, gguf, hf, config);
  std::vector<float> values(stored.values().begin(), stored.values().end());
  for (size_t own = config.taps - 1; own < values.size(); own += config.taps) values[own] += 1;
  filter_ = scaled(make_vector(stored.tensor->name, values), scale_);
  if (config.dynamic_heads == 0) return;
  dynamic_taps_ =
      Dense(binder, {gguf + "_proj",
                     hf + ".weight_proj",
                     {int64_t{config.dynamic_heads} * config.taps, config.control_width},
                     Role::kAttentionOther});
}

PagedState ShortConvolution::new_history(const Binder& binder) const {
  return binder.rows({config_.width, DType::kF32, {.window = config_.taps, .history_only = true}});
}

Value ShortConvolution::operator()(Value x, const PagedState& history, Value control) const {
  return causal_conv({.x = x,
                      .history = history,
                      .filter = filter_,
                      .activation = Activation::kIdentity,
                      .dynamic_taps = dynamic_taps_ ? (*dynamic_taps_)(control)*scale_ : Value()});
}

}  // namespace hf2q::inkling2
