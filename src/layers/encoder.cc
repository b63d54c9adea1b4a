#include "layers/encoder.h"

namespace hf2q {

AffineLayerNorm::AffineLayerNorm(const Binder& binder, const std::string& gguf,
                                 const std::string& hf, int width, float epsilon, Bias bias)
    : weight_(binder.vector({.gguf = gguf + ".weight", .hf = hf + ".weight", .shape = {width}})),
      epsilon_(epsilon) {
  if (bias == Bias::kRequired) bias_ = binder.vector({gguf + ".bias", hf + ".bias", {width}});
}

Value AffineLayerNorm::operator()(Value x) const {
  return layer_norm({.x = x, .weight = weight_, .bias = bias_, .epsilon = epsilon_});
}

WholeAttention::WholeAttention(const Binder& binder, const AttentionShape& shape,
                               Vector relative_bias)
    : cache_(binder, {.kv_heads = shape.kv_heads,
                      .head_dim = shape.head_dim,
                      .window = shape.window,
                      .bidirectional = true,
                      .two_sided = true}),
      relative_bias_(std::move(relative_bias)) {}

Value WholeAttention::operator()(Value queries, Value keys, Value values, float scale) const {
  cache_.append(keys, values);
  return cache_.attend({.queries = queries, .scale = scale, .relative_bias = relative_bias_});
}

}  // namespace hf2q
