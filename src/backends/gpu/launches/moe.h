// Choosing experts, and adding up what they return.
#pragma once

#include "backends/gpu/launches/matmul.h"

namespace hf2q::gpu {

// A Route op.
struct ExpertChoice {
  Floats logits;
  Count rows;
  int experts = 0;
  Scoring scoring = Scoring::kSoftmax;
  const float* bias = nullptr;
  const int32_t* table = nullptr;
  const Token* tokens = nullptr;
  bool normalize = true;
  float scale = 1;
  const float* expert_scales = nullptr;
  int groups = 1;
  int top_groups = 1;
  Choices choices;
  uint32_t* status = nullptr;
  uint32_t non_finite_bit = 0;
  uint32_t out_of_range_bit = 0;
};

// out = the weighted sum of a token's rows of `parts`, plus the addends. Without choices, `parts`
// already holds that sum.
struct ExpertTotal {
  Floats parts;
  Choices choices;
  Count rows;
  int width = 0;
  Addends addends;
  Floats out;
};

}  // namespace hf2q::gpu
