#include "convert/calibration/allocation.h"

#include <algorithm>

namespace hf2q {

// From the smallest options, takes the upgrade that removes most KL cost for each byte, until none
// fits. That is the best choice for the size reached when the first upgrade does not fit, and the
// rest of the budget is less than one tensor's step.
std::vector<TypeOption> allocate_bytes(std::span<const std::vector<TypeOption>> menus,
                                       uint64_t budget) {
  std::vector<TypeOption> chosen;
  uint64_t spent = 0;
  for (const std::vector<TypeOption>& menu : menus) {
    chosen.push_back(*std::min_element(menu.begin(), menu.end(), [](const auto& a, const auto& b) {
      return std::pair(a.bytes, a.kl_cost) < std::pair(b.bytes, b.kl_cost);
    }));
    spent += chosen.back().bytes;
  }
  while (true) {
    TypeOption* old = nullptr;
    const TypeOption* upgrade = nullptr;
    double best_gain = 0;
    for (size_t i = 0; i < menus.size(); ++i) {
      for (const TypeOption& option : menus[i]) {
        if (option.bytes <= chosen[i].bytes || spent + option.bytes - chosen[i].bytes > budget)
          continue;
        const double gain = (chosen[i].kl_cost - option.kl_cost) /
                            static_cast<double>(option.bytes - chosen[i].bytes);
        if (gain <= best_gain) continue;
        best_gain = gain;
        old = &chosen[i];
        upgrade = &option;
      }
    }
    if (upgrade == nullptr) return chosen;
    spent += upgrade->bytes - old->bytes;
    *old = *upgrade;
  }
}

}  // namespace hf2q
