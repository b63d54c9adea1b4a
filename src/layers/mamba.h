// Mamba-2: a state-space layer whose whole memory is one matrix for each head.
#pragma once

#include "layers/convolution.h"

namespace hf2q {

struct MambaConfig {
  int width = 0;
  int inner = 0;  // the channels of all heads
  int heads = 0;
  int groups = 0;  // of heads, which share B and C and are normalized together
  int state_size = 0;
  int taps = 0;
  float epsilon = 0;

  int group_width() const { return groups * state_size; }  // of B, and of C
  int mixed_width() const { return inner + 2 * group_width(); }
};

class Mamba2 {
 public:
  Mamba2(const Binder& binder, const MambaConfig& config);

  Value operator()(Value x) const;

 private:
  MambaConfig config_;
  Dense input_;  // gives the gate z, then x, B and C, then each head's time step
  Convolution convolution_;
  Vector step_bias_;
  Vector decay_rate_;  // A
  Vector skip_;        // D
  Vector norm_weight_;
  Dense output_;
  Recurrent state_;
};

}  // namespace hf2q
