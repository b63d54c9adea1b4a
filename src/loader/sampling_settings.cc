#include "loader/sampling_settings.h"

#include <fmt/format.h>

#include <cmath>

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

std::optional<std::string> find_fault(const SamplingOptions& options, int vocabulary) {
  struct Range {
    const char* name;
    float value;
    bool holds;
    const char* expected;
  };
  const auto share = [](float value) { return value >= 0 && value <= 1; };
  const int window = options.repetition_window.value_or(0);
  const Range ranges[] = {
      {"temperature", options.temperature, options.temperature >= 0, "0 or more"},
      {"top_k", static_cast<float>(options.top_k), options.top_k >= 0, "0 or more"},
      {"top_p", options.top_p, share(options.top_p), "from 0 to 1"},
      {"min_p", options.min_p, share(options.min_p), "from 0 to 1"},
      {"frequency_penalty", options.frequency_penalty, true, "finite"},
      {"presence_penalty", options.presence_penalty, true, "finite"},
      {"repetition_penalty", options.repetition_penalty, options.repetition_penalty > 0, "above 0"},
      {"repeat_last_n", static_cast<float>(window), window >= 0, "0 or more"},
  };
  for (const Range& range : ranges) {
    if (range.holds && std::isfinite(range.value)) continue;
    return fmt::format("{} must be {}, not {}", range.name, range.expected, range.value);
  }
  for (const auto& [token, bias] : options.logit_bias) {
    if (token < 0 || token >= vocabulary) {
      return fmt::format("logit_bias names token {}, but the vocabulary has {}", token, vocabulary);
    }
    if (!std::isfinite(bias) && bias != -INFINITY) {
      return fmt::format("the logit_bias of token {} must not be {}", token, bias);
    }
  }
  return std::nullopt;
}

}  // namespace hf2q
