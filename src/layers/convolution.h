// A short causal convolution, in which each channel has a filter of its own.
#pragma once

#include "layers/basic.h"

namespace hf2q {

struct ConvolutionConfig {
  int width = 0;
  int taps = 0;
  Activation activation = Activation::kSilu;
  Transform channel_order;
  bool keeps_input_axis = false;  // in a GGUF, as in a checkpoint
  int dilation = 1;               // how many tokens apart the taps are
};

class Convolution {
 public:
  // The names leave out ".weight". It has a bias if the file does.
  Convolution(const Binder& binder, const std::string& gguf, const std::string& hf,
              const ConvolutionConfig& config);

  Value operator()(Value x) const;

 private:
  CausalConv op_;
};

}  // namespace hf2q
