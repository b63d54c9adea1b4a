// How much of a layer's experts a step reads, if its tokens choose them at random.
#pragma once

#include <cmath>

#include "graph/ops.h"

namespace hf2q {

inline double expected_distinct_experts(const Experts& op, int tokens) {
  const double count = op.down.count();
  return count * (1 - std::pow(1 - op.ids.width / count, tokens));
}

}  // namespace hf2q
