// Choosing each output's token, as `sample_output` defines it, and passing it on to the next step.
#pragma once

#include "backends/gpu/launches/views.h"
#include "graph/sampling.h"

namespace hf2q::gpu {

// A SampleRequest.
struct alignas(16) SampleTask {
  SampleParams params;
  const LogitAdjustment* adjustments = nullptr;
  float* unadjusted = nullptr;  // scratch: a logit for each adjustment
  const uint32_t* mask = nullptr;
  int adjustment_count = 0;
  int mask_words = 0;
  Token forced = kNoToken;
  int top_logprobs = kNoLogprobs;
};

// It overwrites the logits.
struct Sampling {
  Floats logits;
  int vocabulary = 0;
  int outputs = 0;
  const SampleTask* tasks = nullptr;
  const Token* suppressed = nullptr;
  int suppressed_count = 0;
  Sample* samples = nullptr;
  Token* tokens = nullptr;  // the samples' tokens again, for a Forwarding
};

// Replaces a step's pending tokens. No later launch may overlap it.
struct Forwarding {
  Token* tokens = nullptr;
  int rows = 0;
  const Token* sampled = nullptr;
};

}  // namespace hf2q::gpu
