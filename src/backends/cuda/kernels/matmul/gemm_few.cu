// GEMMs for a few dozen tokens, which are bound by memory. A block takes a list of jobs. Each warp
// streams its weights through a ring, and one more warp copies the activations, so both run on into
// the next job while this one's results are written.
#include "backends/cuda/kernels/matmul/fetched_units.cuh"
#include "backends/cuda/kernels/matmul/gemm_output.cuh"
#include "backends/cuda/kernels/matmul/unit_mma.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kJobs = max_block_jobs(kFewSlots);

using Activations = ActivationRing<kFewSlots>;
using Sums = float[kFewSlots / 2];

// Each list ends with an empty entry.
struct JobLists {
  GemmJob jobs[kJobs + 1];
  ActivationSpan activations[kJobs + 1];
  WeightSpan weights[kMaxGemmWarps][kJobs + 1];  // of the jobs that employ the warp

  // A lane takes a job. A warp can read its own list at once, and the others after a barrier.
  __device__ void write(const GemmLaunch& all, int warp) {
    const GemmJob job = GemmJob::at(all, blockIdx.x + lane_index() * gridDim.x);
    if (warp < all.warps) {
      const bool is_employed = job.employs(warp);
      const uint32_t employing = __ballot_sync(kAllLanes, is_employed);
      const int place = __popc(employing & ((1U << lane_index()) - 1));
      if (is_employed) weights[warp][place] = job.weight_span(all, warp);
      if (lane_index() == 0) weights[warp][__popc(employing)] = {};
    } else if (lane_index() <= kJobs) {
      jobs[lane_index()] = job;
      activations[lane_index()] = job.activation_span(all);
    }
    __syncwarp();
  }
};

struct ListedSpans {
  const WeightSpan* list = nullptr;

  __device__ WeightSpan next() { return *list++; }
};

// A warp's place in the ring of activations.
struct Turn {
  int stage = 0;
  int round = 0;

  __device__ void advance() {
    stage = stage + 1 < Activations::kStages ? stage + 1 : 0;
    round += stage == 0;
  }
};

// Each way to multiply a job returns the factors of its sums.
struct Multiplier {
  WeightRing<ListedSpans>& weights;
  const Activations& x;
  Turn turn;

  __device__ uint32_t acquire() const { return x.acquire(turn.stage, turn.round); }

  __device__ void release() {
    x.release(turn.stage);
    turn.advance();
  }

  template <typename Format, int kSlots>
  __device__ __forceinline__ float2 multiply(int units, int slots, float weight_scale, Sums& sums) {
    constexpr int kFetchUnits = Format::kFetchUnits;
    Expander<Format> expander{weight_scale};
#pragma unroll 1
    for (int first = 0; first < units; first += kFetchUnits) {
      const int left = units - first;
      const int within = kFetchUnits == kStepUnits ? 0 : first % kStepUnits;
      const FetchedUnits<Format> fetched(weights, left, weight_scale);
      expander.template follow<kSlots / 2>(fetched.first_header(), sums);
      const uint32_t stage = acquire();
#pragma unroll
      for (int unit = 0; unit < kFetchUnits; ++unit) {
        if (Format::kSlabUnits < kFetchUnits && unit >= left) break;
        uint32_t pairs[16];
        fetched.expand(expander, unit, pairs);
        multiply_unit<kSlots>(sums, pairs, stage + (within + unit) * Activations::kUnitBytes,
                              slots);
      }
      if (within + kFetchUnits == kStepUnits || left <= kFetchUnits) release();
    }
    return expander.factors();
  }

  // Most experts meet only a few tokens, and then instructions count, unless the type is wide.
  template <typename Format>
  __device__ __forceinline__ float2 multiply(int units, int slots, float weight_scale, Sums& sums) {
    if constexpr (!Format::kIsRare && !Format::kIsFloat) {
      if (slots <= kMmaSlots) return multiply<Format, kMmaSlots>(units, slots, weight_scale, sums);
    }
    return multiply<Format, kFewSlots>(units, slots, weight_scale, sums);
  }

  // F32, with the remainders of both sides.
  __device__ __forceinline__ float2 multiply_split(int units, int slots, float weight_scale,
                                                   Sums& sums) {
#pragma unroll 1
    for (int unit = 0; unit < units; ++unit) {
      SplitUnit split = take_split_unit(weights, weight_scale);
      const uint32_t halves = acquire() + unit % 2 * 2 * Activations::kUnitBytes;
      multiply_unit<kFewSlots>(sums, split.remainders, halves, slots);
      multiply_unit<kFewSlots>(sums, split.halves, halves, slots);
      multiply_unit<kFewSlots>(sums, split.halves, halves + Activations::kUnitBytes, slots);
      if (unit % 2 == 1 || unit + 1 == units) release();
    }
    return {__frcp_rn(weight_scale), __frcp_rn(weight_scale)};
  }

  __device__ void pass_over(int activation_units) {
#pragma unroll 1
    for (int unit = 0; unit < activation_units; unit += Activations::kStageUnits) {
      acquire();
      release();
    }
  }

  __device__ __forceinline__ void perform(const GemmLaunch& all, const GemmJob& job, int warp) {
    const ResultWriter<kFewSlots> results(all, job, warp);
    results.prepare();
    const int units = uniform(job.units);
    const int slots = uniform(job.slots);
    const int side = job.side(warp);
    const Weights& own = job.weights(all, warp);
    Sums sums = {};
    float2 factors;
    if (uniform(job.is_split)) {
      factors = multiply_split(units, slots, own.scale, sums);
    } else {
      with_format(uniform(job.types[side]), [&](auto format) {
        factors = multiply<decltype(format)>(units, slots, own.scale, sums);
      });
    }
    const float factor = job.factors[side];
    scale_sums<kFewSlots / 2>(sums, {factors.x * factor, factors.y * factor});
    results.write(sums);
  }
};

__device__ void copy_activations(const Activations& x, const ActivationSpan* spans) {
  Turn turn;
  for (ActivationSpan span = *spans; span.units > 0; span = *++spans) {
    for (; span.units > 0; turn.advance()) x.fill(turn.stage, turn.round, span);
  }
}

// The bound allows 96 registers, so that five warps fit on each of an SM's schedulers.
__global__ void __launch_bounds__(640, 1)
    multiply_few_slots(const __grid_constant__ GemmLaunch all) {
  __shared__ JobLists lists;
  __shared__ uint64_t barriers[(kMaxGemmWarps + 1) * kMaxWeightStages];
  static_assert(sizeof lists + sizeof barriers + 256 <= kGemmStaticBytes);
  let_next_kernel_start();
  const int warp = warp_index();
  lists.write(all, warp);
  WeightRing<ListedSpans> weights(all.ring, shared_address(barriers), warp);
  if (warp < all.warps) weights.start({lists.weights[warp]});
  const Activations x(all.warps);
  await_inputs();
  if (warp == all.warps) return copy_activations(x, lists.activations);

  Multiplier multiplier = {weights, x};
#pragma unroll 1
  for (int number = 0; uniform(lists.jobs[number].units) > 0; ++number) {
    if (uniform(lists.jobs[number].employs(warp))) {
      multiplier.perform(all, lists.jobs[number], warp);
    } else {
      multiplier.pass_over(uniform(lists.activations[number].units));
    }
  }
}

}  // namespace

void enqueue_few_slots(Queue& queue, const GemmLaunch& all, int blocks, int shared_bytes) {
  launch(queue, multiply_few_slots, blocks, (all.warps + 1) * kWarp, shared_bytes, all);
}

}  // namespace hf2q::cuda
