// Kimi Delta Attention: Gated DeltaNet in which each key channel forgets at a rate of its own.
#pragma once

#include "layers/convolution.h"

namespace hf2q {

struct KdaConfig {
  int width = 0;
  int heads = 0;
  int head_dim = 0;  // of keys and values, and also the rank of the two gates
  int taps = 0;
  float lowest_decay = 0;  // the logarithm of the most that one token can make it forget
  float epsilon = 0;

  int inner() const { return heads * head_dim; }
};

class Kda {
 public:
  Kda(const Binder& binder, const KdaConfig& config);

  Value operator()(Value x) const;

 private:
  KdaConfig config_;
  Layer query_;
  Layer key_;
  Layer value_;
  Layer decay_;
  Dense strength_;
  Layer gate_;
  Norm norm_;
  Dense output_;
  Recurrent state_;
};

}  // namespace hf2q
