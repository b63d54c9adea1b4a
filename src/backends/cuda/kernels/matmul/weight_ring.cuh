// How a matmul that is bound by memory reads its weights. Each warp has a ring of its own in shared
// memory. It moves the oldest stage to registers, and asks for that stage to be filled again before
// it multiplies, so nearly the whole ring is always on its way.
#pragma once

#include "backends/cuda/kernels/bulk_copy.cuh"
#include "backends/cuda/kernels/formats.cuh"
#include "backends/cuda/kernels/matmul/ring_plan.h"

namespace hf2q::cuda {

// Consecutive units of a tile.
struct alignas(16) WeightSpan {
  const std::byte* start;
  int bytes;
  int fetch_bytes;  // of one stage
};

// `spans.next()` gives the warp's spans in the order in which it takes them, then empty ones.
template <typename Spans>
class WeightRing {
 public:
  // `barriers` is the address of kMaxWeightStages for each warp of the block.
  __device__ WeightRing(const WeightRingPlan& plan, uint32_t barriers, int warp)
      : start_(plan.at + warp * plan.stages * plan.stage_bytes),
        barriers_(barriers + warp * kMaxWeightStages * 8),
        stages_(plan.stages),
        stage_bytes_(plan.stage_bytes) {
#pragma unroll 1
    for (int stage = 0; stage < stages_ && lane_index() == 0; ++stage)
      filled(stage).expect(kArrivalsPerCopy);
    publish_barriers();
    __syncwarp();
  }

  __device__ void start(const Spans& spans) {
    spans_ = spans;
    unfetched_ = spans_.next();
#pragma unroll 1
    for (int stage = 0; stage < stages_ && unfetched_.bytes > 0; ++stage) fill(stage);
  }

  // Calls `load` with the next stage, which is only valid during the call.
  template <typename Load>
  __device__ void take(Load load) {
    filled(stage_).await(round_);
    load(shared_memory<std::byte>() + start_ + stage_ * stage_bytes_);
    __syncwarp();
    if (unfetched_.bytes > 0) fill(stage_);
    stage_ = stage_ + 1 < stages_ ? stage_ + 1 : 0;
    round_ += stage_ == 0;
  }

 private:
  __device__ Barrier filled(int stage) const { return {barriers_ + 8 * stage}; }

  __device__ void fill(int stage) {
    const int bytes = min(unfetched_.bytes, unfetched_.fetch_bytes);
    copy_once(shared_address(shared_memory<std::byte>()) + start_ + stage * stage_bytes_,
              unfetched_.start, bytes, filled(stage));
    unfetched_.start += bytes;
    unfetched_.bytes -= bytes;
    if (unfetched_.bytes == 0) unfetched_ = spans_.next();
  }

  int start_;
  uint32_t barriers_;
  int stages_;
  int stage_bytes_;
  int stage_ = 0;
  int round_ = 0;
  Spans spans_;
  WeightSpan unfetched_ = {};
};

// The words of the next unit of an F32 matrix.
template <typename Ring>
__device__ SplitUnit take_split_unit(Ring& ring, float weight_scale) {
  uint32_t words[32];
  ring.take([&](const std::byte* unit) { load_words<32, Space::kShared>(unit, words); });
  return {words, weight_scale};
}

}  // namespace hf2q::cuda
