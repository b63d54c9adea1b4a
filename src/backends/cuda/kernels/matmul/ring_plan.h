// The sizes of the rings in weight_ring.cuh.
#pragma once

#include <algorithm>

#include "backends/cuda/kernels/tuning.h"
#include "backends/cuda/kernels/weights.h"

namespace hf2q::cuda {

constexpr int kMaxWeightStages = 8;

// One ring for each warp.
struct WeightRingPlan {
  int at = 0;  // in shared memory
  int stages = 1;
  int stage_bytes = 0;

  constexpr int bytes(int warps) const { return warps * stages * stage_bytes; }

  // Takes the stages that keep enough bytes on their way, as far as there is room.
  void deepen(int warps, int room) {
    const int level = warps * stage_bytes;
    stages = std::clamp(std::min(ceil_div(kWeightBytesInFlight, level), room / level), 1,
                        kMaxWeightStages);
  }
};

constexpr int fetch_bytes(const MatmulOutput& output) {
  return std::max(fetch_bytes(output.weight.unit_bytes), fetch_bytes(output.up.unit_bytes));
}

}  // namespace hf2q::cuda
