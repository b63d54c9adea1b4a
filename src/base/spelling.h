// Guesses what a mistyped name was meant to be.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hf2q {

// "; did you mean NAME?" for the name that is nearest to `word`, or nothing if none is near. Letter
// case does not count.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& names);

// A stricter test, for where a word may also be right and merely unknown: whether it is `name` with
// one slip, or two if that is long. Case and separators do not count.
bool is_near_miss(std::string_view word, std::string_view name);

}  // namespace hf2q
