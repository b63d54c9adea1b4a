// What encoders of text and of images have in common. Names here leave out ".weight".
#pragma once

#include "layers/attention.h"

namespace hf2q {

// LayerNorm, with a weight and a bias.
class AffineLayerNorm {
 public:
  AffineLayerNorm(const Binder& binder, const std::string& gguf, const std::string& hf, int width,
                  float epsilon);

  Value operator()(Value x) const;

 private:
  Vector weight_;
  Vector bias_;
  float epsilon_;
};

// Attention in which a token sees all of its input. Inputs never outlast a step, so every layer
// can use one of these, and write over the keys and values of the layer before.
class WholeAttention {
 public:
  WholeAttention(const Binder& binder, const AttentionShape& shape);

  Value operator()(Value queries, Value keys, Value values, float scale) const;

 private:
  KvCache cache_;
};

}  // namespace hf2q
