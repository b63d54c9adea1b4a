// Gated DeltaNet: linear attention whose whole memory is one matrix for each head.
#pragma once

#include "layers/convolution.h"

namespace hf2q {

struct DeltaNetConfig {
  int width = 0;
  int key_heads = 0;
  int value_heads = 0;  // a multiple of the key heads
  int key_dim = 0;
  int value_dim = 0;
  int taps = 0;
  float epsilon = 0;
  // Qwen3-Next's layout. The value heads of a key head stay together in a GGUF, and its checkpoints
  // have two fused projections, each with all of a key head's rows in one run.
  bool grouped = false;
  Activation gate = Activation::kSilu;  // of the output

  int key_width() const { return key_heads * key_dim; }
  int value_width() const { return value_heads * value_dim; }
  int mixed_width() const { return 2 * key_width() + value_width(); }
};

class DeltaNet {
 public:
  DeltaNet(const Binder& binder, const DeltaNetConfig& config);

  Value operator()(Value x) const;

 private:
  DeltaNetConfig config_;
  std::pair<Dense, Dense> inputs_and_gate_;  // the first gives queries, keys and values
  std::function<std::pair<Value, Value>(Value)> decay_and_strength_;
  Convolution convolution_;
  Vector decay_rate_;
  Vector decay_bias_;
  Norm norm_;
  Dense output_;
  Recurrent state_;
};

}  // namespace hf2q
