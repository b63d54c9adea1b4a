// Choosing experts, and adding up what they return.
#pragma once

#include "backends/cuda/kernels/matmul/matmul.h"

namespace hf2q::cuda {

constexpr int kMaxExperts = 1024;
constexpr int kMaxChoices = 32;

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
  Choices choices;
  uint32_t* status = nullptr;
  uint32_t non_finite_bit = 0;
  uint32_t out_of_range_bit = 0;
};

void enqueue(Queue& queue, const ExpertChoice& task);

// out = the weighted sum of a token's rows of `parts`, plus the addends. Without choices, `parts`
// already holds that sum.
struct ExpertTotal {
  Floats parts;
  Choices choices;
  Count rows;
  int width = 0;
  Floats addends[2];
  Floats out;
};

void enqueue(Queue& queue, const ExpertTotal& task);

}  // namespace hf2q::cuda
