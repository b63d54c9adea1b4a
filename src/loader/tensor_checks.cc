#include "loader/tensor_checks.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"

namespace hf2q {

bool same_shape(const Shape& a, const Shape& b) {
  const auto counts = [](int64_t size) { return size != 1; };
  return std::equal(std::ranges::find_if(a, counts), a.end(), std::ranges::find_if(b, counts),
                    b.end());
}

std::string list_some(std::vector<std::string> names) {
  constexpr size_t kMaxNamed = 5;
  if (names.size() <= kMaxNamed) return join(names, ", ");
  const size_t more = names.size() - kMaxNamed;
  names.resize(kMaxNamed);
  return fmt::format("{} and {} more", join(names, ", "), more);
}

}  // namespace hf2q
