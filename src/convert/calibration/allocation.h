// Spends a budget of bytes where they remove most KL cost.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "quant/dtype.h"

namespace hf2q {

struct TypeOption {
  DType type = DType::kF32;
  uint64_t bytes = 0;
  double kl_cost = 0;
};

// One option from each menu, with nearly the least KL cost that fits. If even the smallest options
// do not fit, those.
std::vector<TypeOption> allocate_bytes(std::span<const std::vector<TypeOption>> menus,
                                       uint64_t budget);

}  // namespace hf2q
