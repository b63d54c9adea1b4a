// Rounds the matrices that read one input, so that their outputs change least.
//
// A row's error e costs e H e^T, where H is the input's covariance. By H's factors, each span of
// columns knows where the errors of the spans before it should move its values, and what its own
// errors will cost once later columns have made up for them.
#pragma once

#include <vector>

#include "convert/calibration/covariance.h"
#include "convert/calibration/sliced_model.h"

namespace hf2q {

// Returns the stored rows, and sets `rows` to what they decode to.
std::vector<std::byte> round_rows(const CovarianceFactors& factors, DType type,
                                  const HostMatrix& rows, const Algebra& algebra);

// The same, and then fits the stored scales and codes again, now that all the errors are known.
// `covariance` is what was factored, and `rows` are left as they are.
std::vector<std::byte> round_and_refit(const HostMatrix& covariance,
                                       const CovarianceFactors& factors, DType type,
                                       const HostMatrix& rows, const Algebra& algebra);

// Cuts a part into as many rows as are best rounded together.
std::vector<WeightPart> runs_to_round(const WeightPart& part, int columns, const Algebra& algebra);

}  // namespace hf2q
