#include "layers/encoder.h"

namespace hf2q {

AffineLayerNorm::AffineLayerNorm(const Binder& binder, const std::string& gguf,
                                 const std::string& hf, int width, float epsilon)
    : weight_(binder.vector({.gguf = gguf + ".weight", .hf = hf + ".weight", .shape = {width}})),
      bias_(binder.vector({.gguf = gguf + ".bias", .hf = hf + ".bias", .shape = {width}})),
      epsilon_(epsilon) {}

Value AffineLayerNorm::operator()(Value x) const {
  return layer_norm({.x = x, .weight = weight_, .bias = bias_, .epsilon = epsilon_});
}

WholeAttention::WholeAttention(const Binder& binder, const AttentionShape& shape)
    : cache_(binder,
             {.kv_heads = shape.kv_heads, .head_dim = shape.head_dim, .bidirectional = true}) {}

Value WholeAttention::operator()(Value queries, Value keys, Value values, float scale) const {
  cache_.append(keys, values);
  return cache_.attend(queries, scale);
}

}  // namespace hf2q
