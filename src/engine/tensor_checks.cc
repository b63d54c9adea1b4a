#include "engine/tensor_checks.h"

#include "base/error.h"
#include "base/strings.h"

namespace hf2q {

bool same_but_for_ones(Shape a, Shape b) {
  std::erase(a, 1);
  std::erase(b, 1);
  return a == b;
}

std::string list_some(std::vector<std::string> names) {
  constexpr size_t kMostNamed = 5;
  if (names.size() <= kMostNamed) return join(names, ", ");
  const size_t more = names.size() - kMostNamed;
  names.resize(kMostNamed);
  return fmt::format("{} and {} more", join(names, ", "), more);
}

}  // namespace hf2q
