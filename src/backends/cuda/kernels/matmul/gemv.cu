// Matmuls for a few tokens, which are the columns of the tensor cores' MMA. See GemvPlan for who
// does what.
#include "backends/cuda/kernels/matmul/fetched_units.cuh"
#include "backends/cuda/kernels/matmul/gemv_input.cuh"
#include "backends/cuda/kernels/matmul/gemv_output.cuh"
#include "backends/cuda/kernels/tensor_cores.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kThreads = kGemvWarps * kWarp;
constexpr int kStagingWarps = 4;

using Ring = WeightRing<TileSpans>;

__device__ void multiply_unit(const uint32_t (&pairs)[16], const std::byte* x,
                              float (&sums)[2][4]) {
#pragma unroll
  for (int half = 0; half < 2; ++half) {
    const uint4 b = reinterpret_cast<const uint4*>(x)[half];
    multiply_add(sums[0], pairs + 8 * half, b.x, b.y);
    multiply_add(sums[1], pairs + 8 * half + 4, b.z, b.w);
  }
}

// Units that the matrix lacks meet zeros in x. Returns the factors of the two rows' sums.
template <typename Format>
__device__ float2 multiply_step(Ring& ring, int units, float weight_scale, const std::byte* x,
                                float (&sums)[2][4]) {
  constexpr int kUnitBytes = 2 * kUnitColumns;
  float2 factors;
#pragma unroll 1
  for (int first = 0; first < kStepUnits; first += Format::kFetchUnits) {
    if constexpr (Format::kBits == 32) {
      const SplitUnit split = take_split_unit(ring, weight_scale);
      multiply_unit(split.remainders, x + first * kUnitBytes, sums);
      multiply_unit(split.halves, x + (kStepUnits + first) * kUnitBytes, sums);
      multiply_unit(split.halves, x + first * kUnitBytes, sums);
      factors = {__frcp_rn(weight_scale), __frcp_rn(weight_scale)};
    } else {
      const FetchedUnits<Format> fetched(ring, units - first, weight_scale);
      Expander<Format> expander{weight_scale};
      expander.fit(fetched.first_header());
#pragma unroll
      for (int unit = 0; unit < Format::kFetchUnits; ++unit) {
        uint32_t pairs[16];
        fetched.expand(expander, unit, pairs);
        multiply_unit(pairs, x + (first + unit) * kUnitBytes, sums);
      }
      factors = expander.factors();
    }
    if (first + Format::kFetchUnits >= units) break;
  }
  return factors;
}

// Where a lane finds its operands within a step of narrowed x. Columns of the MMA past the last
// token repeat it.
struct LanePlaces {
  int halves;
  int statistics[2];

  __device__ LanePlaces(const GemvJob& job, const WarpRole& role) {
    const GemvPlan& plan = job.plan;
    const auto row_at = [&](int token) {
      const int row = plan.has_x_per_stream() ? role.stream : min(token, plan.tokens - 1);
      return role.part * plan.x_part_stride + row * plan.x_row_bytes;
    };
    halves = row_at(lane_index() / 4) + int{sizeof(StepStatistics)} + lane_index() % 4 * 32;
    statistics[0] = row_at(lane_index() % 4 * 2);
    statistics[1] = row_at(lane_index() % 4 * 2 + 1);
  }
};

template <typename Format>
__device__ void multiply_phase(Ring& ring, int units, float weight_scale, const LanePlaces& places,
                               int x_at, int x_stride, float (&totals)[4]) {
#pragma unroll 1
  for (; units > 0; units -= kStepUnits, x_at += x_stride) {
    const std::byte* x = shared_memory<std::byte>() + x_at;
    float sums[2][4] = {};
    const float2 factors =
        multiply_step<Format>(ring, units, weight_scale, x + places.halves, sums);
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const auto* statistics =
          reinterpret_cast<const StepStatistics*>(x + places.statistics[i % 2]);
      const float sum = (sums[0][i] + sums[1][i]) * (i < 2 ? factors.x : factors.y);
      totals[i] = fmaf(sum, statistics->scale, totals[i]);
    }
  }
}

// Only the general kernel takes rare types.
template <bool kIsGeneral>
__device__ __forceinline__ void multiply_tiles(const GemvJob& job, const WarpRole& role, Ring& ring,
                                               const InputBuffers& input,
                                               const LanePlaces& places) {
  const GemvPlan& plan = job.plan;
  if (role.team >= job.tiles() && !input.cycles()) return;
  const int phase_units = plan.phase_steps * kStepUnits;
  int turn = 0;
#pragma unroll 1
  for (int first = 0; first < job.tiles(); first += plan.teams) {
    const int tile = first + role.team;
    float totals[4] = {};
#pragma unroll 1
    for (int phase = 0; phase < plan.phases; ++phase, ++turn) {
      const int x_at = input.acquire(turn, phase);
      const int units = tile < job.tiles() ? min(role.units - phase * phase_units, phase_units) : 0;
      with_format</*kMeetsRareTypes=*/kIsGeneral>(role.weights->type, [&](auto format) {
        multiply_phase<decltype(format)>(ring, units, role.weights->scale, places, x_at,
                                         plan.x_step_stride, totals);
      });
      input.release(turn, phase, first + plan.teams >= job.tiles());
    }
    if (tile >= job.tiles()) continue;
    const float* factors = role.weights->factors;
    const float factor = factors != nullptr ? factors[job.matrix(role.stream)] : 1;
    const int token = lane_index() % 4 * 2;
    const int member = role.stream * plan.parts.value + role.part;
    float* out = job.sums(tile) + (member * plan.tokens + token) * kTileRows + lane_index() / 4;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (token + i % 2 < plan.tokens) out[i % 2 * kTileRows + i / 2 * 8] = totals[i] * factor;
    }
  }
}

// The bound allows 80 registers. Two blocks then never share an SM while others stand idle, and a
// small kernel still fits beside one. The rare types spill, which would slow all the others.
template <bool kIsGeneral>
__global__ void __launch_bounds__(768, 1) multiply_vectors(const __grid_constant__ GemvLaunch all) {
  __shared__ uint64_t weight_barriers[kGemvWarps * kMaxWeightStages];
  __shared__ uint64_t input_barriers[2];
  __shared__ float norm_factors[kGemvTokens];
  let_next_kernel_start();
  int index = 0;
#pragma unroll 1
  while (blockIdx.x >= all.block_ends[index]) ++index;
  const GemvPlan& plan = all.plans[index];
  const int block = blockIdx.x - (index > 0 ? all.block_ends[index - 1] : 0);
  const GemvJob job = {plan, block / plan.instance_blocks,
                       block % plan.instance_blocks * plan.block_tiles.value};
  const int rows = *plan.rows.actual;
  const int warp = warp_index();
  const WarpRole role(plan, warp);
  Ring ring(plan.ring, shared_address(weight_barriers), warp);
  if (plan.is_dense()) ring.start(role.spans(job, job.outer));

  const bool is_staged = plan.staged != nullptr;
  const InputBuffers input = {job, shared_address(input_barriers)};
  if (is_staged && warp == kGemvWarps - 1) input.set_up();
  const int first_item = is_staged ? plan.x_rows * plan.steps.value : warp;
  InputStep first_step(job, first_item);
  const LanePlaces places(job, role);
  const int tokens = min(rows - job.token(), plan.tokens);
  GemvResult result(job, tokens, threadIdx.x / kTileRows);
  await_inputs();
  if (!plan.is_dense() && tokens <= 0) return;

  first_step.load(job);
  if (!plan.is_dense()) ring.start(role.spans(job, job.expert(role.stream)));
  result.load(job);
  narrow_input(job, first_step, first_item);
  if (is_staged && warp == kGemvWarps - 1) {
    for (int phase = 0; phase < min(plan.phases, 2); ++phase) input.fill(phase, phase);
  }
  __syncthreads();

  if (const int token = kGemvWarps - 1 - warp; plan.input.normalize && token < tokens) {
    const float factor = norm_factor(job, token);
    if (lane_index() == 0) norm_factors[token] = factor;
  }
  multiply_tiles<kIsGeneral>(job, role, ring, input, places);
  __syncthreads();

#pragma unroll 1
  for (int item = threadIdx.x / kTileRows;;) {
    result.write(job, norm_factors);
    item += kThreads / kTileRows;
    if (item >= tokens * plan.block_tiles.value) break;
    result = GemvResult(job, tokens, item);
    result.load(job);
  }
  if (plan.input.normed) write_normed(job, tokens, norm_factors);
}

// A warp takes one step of one row, for plan blockIdx.y.
__global__ void stage_inputs(const __grid_constant__ GemvLaunch all) {
  let_next_kernel_start();
  const GemvPlan& plan = all.plans[blockIdx.y];
  const int items = plan.x_rows * plan.steps.value;
  const int item = blockIdx.x * kStagingWarps + warp_index();
  const GemvJob job = {plan, item / items};
  if (plan.staged == nullptr || job.instance >= plan.instances) return await_inputs();
  InputStep step(job, item % items);
  std::byte* const to = job.staged() + place_of(plan, step.row, step.step);
  await_inputs();
  step.load(job);
  step.narrow(plan, to);
}

}  // namespace

void enqueue_staging(Queue& queue, const GemvLaunch& all) {
  int items = 0;
  int plans = 0;
  for (int i = 0; i < kMatmulsPerLaunch; ++i) {
    const GemvPlan& plan = all.plans[i];
    if (plan.staged == nullptr) continue;
    items = std::max(items, plan.instances * plan.x_rows * plan.steps.value);
    plans = i + 1;
  }
  if (plans == 0) return;
  launch(queue, stage_inputs, dim3(ceil_div(items, kStagingWarps), plans), kStagingWarps * kWarp, 0,
         all);
}

void enqueue(Queue& queue, const GemvLaunch& all, int blocks, int shared_bytes) {
  const auto is_rare = [](const GemvPlan& plan) {
    const MatmulOutput& output = plan.output;
    return layout_of(output.weight.type).is_rare() ||
           (output.up && layout_of(output.up.type).is_rare());
  };
  launch(queue,
         std::ranges::any_of(all.plans, is_rare) ? multiply_vectors<true> : multiply_vectors<false>,
         blocks, kThreads, shared_bytes, all);
}

}  // namespace hf2q::cuda
