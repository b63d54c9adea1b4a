// GEMMs for many tokens, which are bound by the tensor cores. A block takes one job. Weights go
// from L2 straight to registers, one unit ahead. While some groups of warps expand them, others
// multiply.
#include "backends/cuda/kernels/matmul/expander.cuh"
#include "backends/cuda/kernels/matmul/gemm_output.cuh"
#include "backends/cuda/kernels/matmul/unit_mma.cuh"

namespace hf2q::cuda {
namespace {

using Sums = float[kManySlots / 2];

// A step goes once round the ring of activations. There are no registers to spare for a warp that
// only copies, so warp 0 also does that.
class Activations {
 public:
  __device__ Activations(const GemmLaunch& all, const GemmJob& job, int warp)
      : ring_(all.warps), unfetched_(job.activation_span(all)) {
    if (warp != 0) unfetched_.units = 0;
  }

  __device__ void start() {
#pragma unroll 1
    for (int stage = 0; stage < kStepUnits && unfetched_.units > 0; ++stage)
      ring_.fill(stage, 0, unfetched_);
  }

  __device__ uint32_t acquire(int step, int unit) const { return ring_.acquire(unit, step); }

  // The stage before this one is most likely free by now, so that is the one to refill.
  __device__ void release(int step, int unit) {
    ring_.release(unit);
    if (unfetched_.units == 0 || step + unit == 0) return;
    ring_.fill((unit + kStepUnits - 1) % kStepUnits, unit == 0 ? step : step + 1, unfetched_);
  }

 private:
  ActivationRing<kManySlots> ring_;
  ActivationSpan unfetched_;
};

// One warp's share of a job.
struct Source {
  const std::byte* start;
  int units;
  int slots;
  float scale;

  __device__ void prefetch_steps(int first, int count, int unit_bytes) const {
    prefetch(start + first * kStepUnits * unit_bytes,
             min(count * kStepUnits, units - first * kStepUnits) * unit_bytes);
  }
};

// Returns the factors of the sums. The next unit is asked for only while the tensor cores work,
// since an expansion that came after that load would wait for it too. Floats are the exception:
// their load writes the operands themselves, which would make the assembler serialize all matmuls.
template <typename Format>
__device__ __forceinline__ float2 multiply_units(const Source& source, Activations& x, Sums& sums) {
  constexpr int kSlabUnits = Format::kSlabUnits;
  // The rare types take as long to expand as all the slots take to multiply.
  constexpr int kLeastSlots = Format::kIsRare ? kManySlots : kManySlots / 2;
  typename Format::Codes codes;
  typename Format::Header header;
  const auto load = [&](int step, int unit) {
    const int wanted = step * kStepUnits + unit;
    const bool is_certain = kSlabUnits == kStepUnits && unit < kStepUnits;
    const uint32_t slab = is_certain ? step : min(wanted, source.units - 1) / kSlabUnits;
    const std::byte* at = source.start + slab * Format::kSlabBytes;
    if (unit % kSlabUnits == 0) header = Format::load_header(at);
    codes = Format::load_codes(at, unit % kSlabUnits, source.scale);
  };
  load(0, 0);
  Expander<Format> expander{source.scale};
#pragma unroll 1
  for (int step = 0; step * kStepUnits < source.units; ++step) {
    source.prefetch_steps(step + kGemmLeadSteps, 1, Format::kSlabBytes / kSlabUnits);
    expander.template follow<kManySlots / 2>(header, sums);
#pragma unroll
    for (int unit = 0; unit < kStepUnits; ++unit) {
      if (kSlabUnits < kStepUnits && step * kStepUnits + unit >= source.units) break;
      uint32_t pairs[16];
      expander.expand(codes, header, unit % kSlabUnits, pairs);
      if (Format::kIsFloat) load(step, unit + 1);
      multiply_unit<kManySlots, kLeastSlots>(sums, pairs, x.acquire(step, unit), source.slots, [&] {
        if (!Format::kIsFloat) load(step, unit + 1);
      });
      x.release(step, unit);
    }
  }
  return expander.factors();
}

// F32. The ring holds each unit of the packed activations, then its remainders.
__device__ __forceinline__ float2 multiply_split_units(const Source& source, Activations& x,
                                                       Sums& sums) {
  constexpr int kUnitBytes = Format<DType::kF32>::kSlabBytes;
#pragma unroll 1
  for (int unit = 0; unit < source.units; ++unit) {
    if (unit % kStepUnits == 0)
      source.prefetch_steps(unit / kStepUnits + kGemmLeadSteps, 1, kUnitBytes);
    uint32_t words[32];
    load_words<32>(source.start + unit * kUnitBytes, words);
    SplitUnit split(words, source.scale);
    const int step = unit / 2;
    const int first = unit % 2 * 2;
    const uint32_t halves = x.acquire(step, first);
    multiply_unit<kManySlots>(sums, split.remainders, halves, source.slots);
    multiply_unit<kManySlots>(sums, split.halves, halves, source.slots);
    x.release(step, first);
    multiply_unit<kManySlots>(sums, split.halves, x.acquire(step, first + 1), source.slots);
    x.release(step, first + 1);
  }
  return {__frcp_rn(source.scale), __frcp_rn(source.scale)};
}

__device__ void pass_over(int activation_units, Activations& x) {
#pragma unroll 1
  for (int unit = 0; unit < activation_units; ++unit) {
    x.acquire(unit / kStepUnits, unit % kStepUnits);
    x.release(unit / kStepUnits, unit % kStepUnits);
  }
}

__global__ void __launch_bounds__(kMaxGemmWarps* kWarp, 1)
    multiply_many_slots(const __grid_constant__ GemmLaunch all) {
  __shared__ GemmJob kept;  // for the end, to spare registers
  let_next_kernel_start();
  const int warp = warp_index();
  const GemmJob job = GemmJob::at(all, blockIdx.x);
  if (job.units == 0 || job.slots <= 0) return await_inputs();
  const Weights& weights = job.weights(all, warp);
  const Source source = {job.weight_span(all, warp).start, job.units, job.slots, weights.scale};
  source.prefetch_steps(0, kGemmLeadSteps, weights.unit_bytes);
  if (threadIdx.x == 0) kept = job;
  Activations x(all, job, warp);
  await_inputs();
  x.start();

  Sums sums = {};
  float2 factors = {};
  if (!job.employs(warp)) {
    pass_over(job.activation_span(all).units, x);
  } else if (job.is_split) {
    factors = multiply_split_units(source, x, sums);
  } else {
    with_format(weights.type,
                [&](auto format) { factors = multiply_units<decltype(format)>(source, x, sums); });
  }
  __syncthreads();

  const ResultWriter<kManySlots> results(all, kept, warp);
  results.prepare();
  const float factor = kept.factors[kept.side(warp)];
  scale_sums<kManySlots / 2>(sums, {factors.x * factor, factors.y * factor});
  results.write(sums);
}

}  // namespace

void enqueue_many_slots(Queue& queue, const GemmLaunch& all, int blocks, int shared_bytes) {
  launch(queue, multiply_many_slots, blocks, all.warps * kWarp, shared_bytes, all);
}

}  // namespace hf2q::cuda
