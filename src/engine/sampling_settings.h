// The sampling values that one source gives: a model's file, the command line or a request.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/generator.h"

namespace hf2q {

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
