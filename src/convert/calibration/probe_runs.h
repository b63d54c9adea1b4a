// The runs of held-out text that a sensitivity analysis has under way, each disturbed by the
// rounding of some matrices.
//
// Were every probe's run taken to the end, the time would grow with the square of the depth. But
// after a few layers one disturbance is much like another, and small ones add up. So older runs are
// pooled: their disturbances are summed, and each answers for its share of the pool's divergence.
#pragma once

#include <vector>

#include "convert/calibration/slice_runner.h"
#include "convert/calibration/survey.h"

namespace hf2q {

struct ProbeRun {
  enum class Kind {
    kProbe,
    kPool,
    kLone,  // from outside the layers, which is too unlike the others to be pooled
  };

  Kind kind = Kind::kProbe;
  int first_slice = 0;
  SensitivityAnalysis shares;  // each matrix's and type's KL cost, where the run's is 1
  TextBatch text;
};

// The start of a text is unlike the rest.
constexpr int first_scored_token(int length) { return length / 4; }

// Adds `factor` times each cost of `shares` to `total`.
void add_shares(const SensitivityAnalysis& shares, double factor, SensitivityAnalysis& total);

// Called after each slice, it keeps the number of runs bounded. `reference` is the undisturbed
// text.
void pool_old_runs(std::vector<ProbeRun>& runs, const TextBatch& reference,
                   const SlicedModel& model, int slice);

}  // namespace hf2q
