#include "engine/sampling_settings.h"

namespace hf2q {

SamplingSettings SamplingSettings::over(const SamplingSettings& below) const {
  const auto either = [](auto first, auto second) { return first ? first : second; };
  return {.temperature = either(temperature, below.temperature),
          .top_k = either(top_k, below.top_k),
          .top_p = either(top_p, below.top_p),
          .min_p = either(min_p, below.min_p),
          .repetition_penalty = either(repetition_penalty, below.repetition_penalty),
          .seed = either(seed, below.seed)};
}

SamplingOptions SamplingSettings::resolved() const {
  const SamplingOptions unset =
      temperature || top_k || top_p || min_p
          ? SamplingOptions()
          : SamplingOptions{.temperature = 0.8F, .top_k = 40, .top_p = 0.95F, .min_p = 0.05F};
  return {.temperature = temperature.value_or(unset.temperature),
          .top_k = top_k.value_or(unset.top_k),
          .top_p = top_p.value_or(unset.top_p),
          .min_p = min_p.value_or(unset.min_p),
          .repetition_penalty = repetition_penalty.value_or(unset.repetition_penalty),
          .seed = seed};
}

}  // namespace hf2q
