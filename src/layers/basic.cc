#include "layers/basic.h"

namespace hf2q {

Layer followed_by(Layer first, Layer second) {
  return
      [first = std::move(first), second = std::move(second)](Value x) { return second(first(x)); };
}

Dense::Dense(const Binder& binder, Declaration weight, Bias bias) {
  const Declaration offsets = {.gguf = weight.gguf + ".bias",
                               .hf = weight.hf + ".bias",
                               .shape = {weight.shape[0]},
                               .transform = {.row_order = weight.transform.row_order}};
  weight.gguf += ".weight";
  if (!weight.hf.empty()) weight.hf += ".weight";
  for (Source& layout : weight.hf_layouts) layout.name += ".weight";
  weight_ = binder.matrix(weight);
  if (bias == Bias::kRequired || (bias == Bias::kOptional && binder.has(offsets))) {
    bias_ = binder.vector(offsets);
  }
}

std::pair<Dense, Dense> Dense::pair(const Binder& binder, const std::string& merged,
                                    const Declaration& first, const Declaration& second) {
  const auto top = static_cast<int>(first.shape[0]);
  const auto bottom = static_cast<int>(second.shape[0]);
  const Declaration both = {
      .gguf = merged + ".weight", .shape = {top + bottom, first.shape[1]}, .role = first.role};
  if (!binder.has(both)) return {Dense(binder, first), Dense(binder, second)};
  const Matrix whole = binder.matrix(both);
  return {Dense(whole.slice(0, top)), Dense(whole.slice(top, bottom))};
}

Value Dense::operator()(Value x, int groups) const {
  return linear({.x = x, .weight = weight_, .bias = bias_, .groups = groups});
}

Norm::Norm(const Binder& binder, const std::string& gguf, const std::string& hf, int width,
           const NormStyle& style, int runs)
    : weight_(binder.vector({.gguf = gguf + ".weight",
                             .hf = hf + ".weight",
                             .shape = {int64_t{runs} * width},
                             .transform = {.map = style.map}})),
      width_(width),
      epsilon_(style.epsilon) {}

Value Norm::operator()(Value x) const {
  return rms_norm({.x = x, .weight = weight_, .width = width_, .epsilon = epsilon_});
}

}  // namespace hf2q
