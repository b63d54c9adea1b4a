// Every kind of kernel launch that the planner lowers tasks to. A driver has a kernel for each.
#pragma once

#include <variant>

#include "backends/gpu/launches/moe.h"
#include "backends/gpu/launches/offload.h"
#include "backends/gpu/launches/rowwise.h"
#include "backends/gpu/launches/sampling.h"
#include "backends/gpu/launches/sequences.h"

namespace hf2q::gpu {

// Writes the device's clock, in nanoseconds, once all earlier work is done.
struct Timestamp {
  uint64_t* out = nullptr;
  uint64_t* out_on_host = nullptr;  // the same word, as the host sees it
};

// Reads zeroed memory, and does nothing with it.
struct StreamingRead {
  std::byte* data = nullptr;
  uint64_t bytes = 0;
};

using Launch =
    std::variant<Lookup, Gemvs, Narrowing, Gemms, ExpertChoice, PairSorting, ExpertTotal, Attention,
                 Selection, DeltaRule, RowPipelines, NormChain, Elementwise, StreamSplit,
                 StreamMerge, Forwarding, Sampling, Handoff, Arrangement, Timestamp, StreamingRead>;

}  // namespace hf2q::gpu
