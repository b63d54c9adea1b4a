// Decides how much of a model stays in host memory, so that the rest fits on its GPUs.
#pragma once

#include "graph/offload.h"
#include "loader/model_file.h"
#include "runtime/memory_plan.h"

namespace hf2q {

struct OffloadPolicy {
  OffloadUnit::Kind costliest = OffloadUnit::Kind::kHead;  // that may go
  bool caches_experts = false;
};

// Offloads the least with which each part of the model fits its seat, and gives what is then spare
// to the expert caches. False if that is not enough.
bool offload_to_fit(ModelFile& model, std::span<const Seat> seats, const Demand& demand,
                    const Limits& limits, const OffloadPolicy& policy);

}  // namespace hf2q
