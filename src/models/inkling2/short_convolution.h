// Inkling's short convolution, which adds its input to its result. Its history is kept apart from
// its weights, since a layer that runs several times has a history for each pass.
#pragma once

#include <optional>

#include "layers/basic.h"

namespace hf2q::inkling2 {

struct ShortConvolutionConfig {
  int width = 0;
  int taps = 0;
  // If not 0, each token also sets taps for this many heads, from an input of `control_width`.
  int dynamic_heads = 0;
  int control_width = 0;
};

class ShortConvolution {
 public:
  ShortConvolution(const Binder& binder, const std::string& gguf, const std::string& hf,
                   const ShortConvolutionConfig& config);

  PagedState new_history(const Binder& binder) const;

  Value operator()(Value x, const PagedState& history, Value control = {}) const;

 private:
  ShortConvolutionConfig config_;
  float scale_;    // keeps the variance of a sum of so many terms
  Vector filter_;  // with the scale and the added input
  std::optional<Dense> dynamic_taps_;
};

}  // namespace hf2q::inkling2
