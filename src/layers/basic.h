// The two layers that all others are made of. Names here leave out ".weight".
#pragma once

#include <functional>

#include "graph/builder.h"
#include "layers/binder.h"

namespace hf2q {

// Anything that maps the residual stream's width to itself.
using Layer = std::function<Value(Value)>;

// `second` of what `first` gives.
Layer followed_by(Layer first, Layer second);

enum class Bias { kNone, kOptional, kRequired };

class Dense {
 public:
  Dense(const Binder& binder, Declaration weight, Bias bias = Bias::kNone);

  // Two matrices of one input. Some GGUFs hold them as one tensor, `merged`, with the first one's
  // rows on top.
  static std::pair<Dense, Dense> pair(const Binder& binder, const std::string& merged,
                                      const Declaration& first, const Declaration& second);

  Value operator()(Value x, int groups = 1) const;

 private:
  explicit Dense(Matrix weight) : weight_(std::move(weight)) {}

  Matrix weight_;
  Vector bias_;
};

// What a model's RMS norms have in common.
struct NormStyle {
  float epsilon = 0;
  ValueMap map = ValueMap::kIdentity;  // kAddOne if checkpoints store the weight less one
};

// Normalizes each run of `width` channels, so it serves whole rows and heads alike. With several
// `runs`, each has weights of its own.
class Norm {
 public:
  Norm(const Binder& binder, const std::string& gguf, const std::string& hf, int width,
       const NormStyle& style, int runs = 1);

  Value operator()(Value x) const;

 private:
  Vector weight_;
  int width_;
  float epsilon_;
};

}  // namespace hf2q
