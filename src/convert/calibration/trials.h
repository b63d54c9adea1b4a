// Rounding a slice's matrices on trial. A few rows in every type show how the types compare. The
// whole matrix in one type, the probe, is then run to show how much that error matters.
#pragma once

#include <map>

#include "convert/calibration/observed_slice.h"
#include "convert/calibration/survey.h"

namespace hf2q {

struct RoundingTrial {
  Tensor probe;             // BF16
  KlCosts relative_errors;  // each type's squared error in the matmul, where the probe's is 1
};

// By weight. The last batch is held out: the others guide the rounding, and it judges the result.
std::map<size_t, RoundingTrial> try_rounding(const Workbench& bench, const ObservedSlice& seen);

}  // namespace hf2q
