// Carries out a plan. The output and its receipt appear whole, once the loader has accepted the
// file, or not at all.
#pragma once

#include "convert/plan.h"

namespace hf2q {

struct ConvertOptions {
  int threads = 1;
  bool force = false;  // convert even if the output exists
};

// If the output exists, and its receipt proves it to be the result of this plan, nothing is
// written. Any other file there is a UsageError.
void convert(const ConversionPlan& plan, const ConvertOptions& options);

}  // namespace hf2q
