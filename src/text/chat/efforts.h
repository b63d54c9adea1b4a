// Reasoning efforts, and which of them a template takes.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace hf2q {

struct Effort {
  std::string_view name;
  std::optional<int> budget;  // stands for the effort where the template has no word for it
};

// From the lowest.
constexpr std::array<Effort, 7> kEfforts = {{{"none", {}},
                                             {"minimal", 128},
                                             {"low", 512},
                                             {"medium", 2048},
                                             {"high", 8192},
                                             {"xhigh", {}},
                                             {"max", {}}}};

// For each of kEfforts, the name to give a template in its place.
using EffortMap = std::array<std::string_view, kEfforts.size()>;

// Nothing if the effort makes no difference to the template. `render` gives a prompt at an effort,
// or an empty one if the template refuses that.
std::optional<EffortMap> probe_efforts(std::string_view source,
                                       const std::function<std::string(std::string_view)>& render);

}  // namespace hf2q
