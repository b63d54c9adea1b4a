#include "text/chat/efforts.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "base/error.h"

namespace hf2q {
namespace {

bool mentions(std::string_view source, std::string_view name) {
  return source.find(fmt::format("'{}'", name)) != source.npos ||
         source.find(fmt::format("\"{}\"", name)) != source.npos;
}

// Of two that are equally near, the higher.
int nearest(const std::vector<int>& levels, int level) {
  return *std::min_element(levels.rbegin(), levels.rend(),
                           [&](int a, int b) { return std::abs(a - level) < std::abs(b - level); });
}

}  // namespace

std::optional<EffortMap> probe_efforts(std::string_view source,
                                       const std::function<std::string(std::string_view)>& render) {
  std::vector<std::string> prompts;
  for (const Effort& effort : kEfforts) prompts.push_back(render(effort.name));
  // "none" is a switch, which a template may have without any levels.
  if (std::equal(prompts.begin() + 2, prompts.end(), prompts.begin() + 1)) return std::nullopt;

  // A template may refuse an effort that it does not know, or pass over it in silence.
  const std::string unknown = render("@unknown");
  // One that prints any effort that it is given is taken to know the usual three.
  const bool echoes = unknown.find("@unknown") != unknown.npos;
  std::vector<int> taken;
  for (int level = 0; level < std::ssize(kEfforts); ++level) {
    const std::string_view name = kEfforts[level].name;
    const bool is_usual = name == "low" || name == "medium" || name == "high";
    const bool is_known =
        (echoes ? is_usual : prompts[level] != unknown) || (level > 0 && mentions(source, name));
    if (!prompts[level].empty() && is_known) taken.push_back(level);
  }
  // Where silence is a level of its own, as in DeepSeek-V4, it is the one below the named ones.
  const bool has_unnamed_level = !unknown.empty() && !echoes &&
                                 std::none_of(taken.begin(), taken.end(),
                                              [&](int level) { return prompts[level] == unknown; });
  // An effort that asks for reasoning never becomes "none".
  std::vector<int> reasoning = taken;
  std::erase(reasoning, 0);
  if (reasoning.empty()) return std::nullopt;

  EffortMap map;
  for (int level = 0; level < std::ssize(kEfforts); ++level) {
    const bool stays = level == taken.front() || (has_unnamed_level && level < reasoning.front());
    map[level] = kEfforts[stays ? level : nearest(reasoning, level)].name;
  }
  return map;
}

}  // namespace hf2q
