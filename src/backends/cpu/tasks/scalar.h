// Functions that tasks need for a few numbers at a time.
#pragma once

#include <algorithm>
#include <cmath>

namespace hf2q::cpu {

inline float softplus(float x) { return std::max(x, 0.0F) + std::log1p(std::exp(-std::abs(x))); }

}  // namespace hf2q::cpu
