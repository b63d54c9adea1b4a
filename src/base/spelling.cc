#include "base/spelling.h"

#include <algorithm>

#include "base/strings.h"

namespace hf2q {
namespace {

// Separators are what people most often leave out or confuse: "q4km", or "max_tokens" for a flag.
std::string letters_of(std::string_view name) {
  std::string letters = ascii_lower(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return letters;
}

// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const size_t replaced = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      cost[i][j] = std::min({replaced, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

std::string did_you_mean(std::string_view word, const std::vector<std::string>& names) {
  const std::string typed = letters_of(word);
  size_t minimum = (typed.size() + 1) / 3 + 1;
  const std::string* nearest = nullptr;
  for (const std::string& name : names) {
    const std::string letters = letters_of(name);
    if (typed.size() >= letters.size() + minimum) continue;
    // A name that was cut short, as "temp" is, counts as one slip.
    const bool is_cut_short = typed.size() < letters.size() && letters.starts_with(typed);
    const size_t distance = is_cut_short ? 1 : edit_distance(typed, letters);
    if (distance >= minimum) continue;
    minimum = distance;
    nearest = &name;
  }
  return nearest ? "; did you mean " + *nearest + "?" : "";
}

bool is_near_miss(std::string_view word, std::string_view name) {
  const std::string typed = letters_of(word);
  const std::string letters = letters_of(name);
  const size_t slips = letters.size() < 4 ? 0 : letters.size() < 9 ? 1 : 2;
  return typed.size() <= letters.size() + slips && edit_distance(typed, letters) <= slips;
}

}  // namespace hf2q
