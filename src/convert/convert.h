// Carries out a plan. The output, its projector and their receipts appear whole, once the loader
// has accepted the files, or not at all.
#pragma once

#include "convert/calibration/calibrate.h"
#include "convert/plan.h"

namespace hf2q {

struct ConvertOptions {
  int threads = 1;
  bool force = false;  // convert even if the output exists

  // Where to calibrate, if the recipe does, and where a GPU's self-check keeps its verdicts.
  std::vector<DeviceName> devices;
  std::string state_root;
};

// An output that exists, and whose receipt proves it to be the result of this plan, is left as it
// is. Any other file there is a UsageError. Returns the output's path, or its first part's.
std::filesystem::path convert(const ConversionPlan& plan, const ConvertOptions& options);

}  // namespace hf2q
