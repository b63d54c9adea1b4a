// What encoders of text and of images have in common. Names here leave out ".weight".
#pragma once

#include "layers/attention.h"

namespace hf2q {

// LayerNorm, with a weight and usually a bias.
class AffineLayerNorm {
 public:
  AffineLayerNorm(const Binder& binder, const std::string& gguf, const std::string& hf, int width,
                  float epsilon, Bias bias = Bias::kRequired);

  Value operator()(Value x) const;

 private:
  Vector weight_;
  Vector bias_;
  float epsilon_;
};

// Attention in which a token sees all of its input, or a window on each side of itself. Inputs
// never outlast a step, so every layer can use one of these, and write over the keys and values of
// the layer before.
class WholeAttention {
 public:
  WholeAttention(const Binder& binder, const AttentionShape& shape, Vector relative_bias = {});

  Value operator()(Value queries, Value keys, Value values, float scale) const;

 private:
  KvCache cache_;
  Vector relative_bias_;
};

}  // namespace hf2q
