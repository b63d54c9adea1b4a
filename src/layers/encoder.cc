#include "layers/encoder.h"

namespace hf2q {

CenteredNorm::CenteredNorm(const Binder& binder, const std::string& gguf, const std::string& hf,
                           int width, float epsilon)
    : weight_(binder.vector({.gguf = gguf + ".weight", .hf = hf + ".weight", .shape = {width}})),
      bias_(binder.vector({.gguf = gguf + ".bias", .hf = hf + ".bias", .shape = {width}})),
      epsilon_(epsilon) {}

Value CenteredNorm::operator()(Value x) const {
  return layer_norm({.x = x, .weight = weight_, .bias = bias_, .epsilon = epsilon_});
}

WholeAttention::WholeAttention(const Binder& binder, const AttentionShape& shape)
    : keys_(binder.rows({.width = shape.kv_width()})),
      values_(binder.rows(keys_.spec)),
      head_dim_(shape.head_dim) {}

Value WholeAttention::operator()(Value queries, Value keys, Value values, float scale) const {
  store(keys, keys_);
  store(values, values_);
  return attend({.queries = queries,
                 .head_dim = head_dim_,
                 .scale = scale,
                 .sources = {{keys_, values_}},
                 .bidirectional = true});
}

}  // namespace hf2q
