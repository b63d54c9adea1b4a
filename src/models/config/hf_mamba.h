// Mamba-2's settings, which each family's config spells in its own way.
#pragma once

#include "models/config/describer.h"

namespace hf2q {

struct HfMamba {
  int64_t inner = 0;
  int heads = 0;
  int groups = 0;
  int state_size = 0;
  int taps = 0;
  bool has_convolution_bias = true;
};

void describe_mamba(Describer& describer, const HfMamba& mamba);

}  // namespace hf2q
