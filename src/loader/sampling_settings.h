// How tokens are to be sampled, and how the sources of those settings combine.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/token.h"

namespace hf2q {

struct SamplingOptions {
  float temperature = 1;
  int top_k = 0;  // 0 keeps all
  float top_p = 1;
  float min_p = 0;
  float frequency_penalty = 0;
  float presence_penalty = 0;
  float repetition_penalty = 1;
  std::optional<int> repetition_window;  // how many of the last tokens the penalties see; or all
  std::vector<std::pair<Token, float>> logit_bias;
  std::optional<uint64_t> seed;  // a fresh one if absent
};

// What is out of range in `options`, if anything.
std::optional<std::string> find_fault(const SamplingOptions& options, int vocabulary);

// What one source gives: a model's file, the command line or a request.
struct SamplingSettings {
  // These, with `below` wherever they give nothing.
  SamplingSettings over(const SamplingSettings& below) const;

  // What is not given is neutral, unless none of the first four is. Sampling from the whole
  // vocabulary would then often take a token from its tail, so all four get llama.cpp's defaults.
  SamplingOptions resolved() const;

  std::optional<float> temperature;
  std::optional<int> top_k;
  std::optional<float> top_p;
  std::optional<float> min_p;
  std::optional<float> repetition_penalty;
  std::optional<uint64_t> seed;
};

}  // namespace hf2q
