// Matmuls for a few tokens.
//
// Each of a block's streams is one span of memory, which its warps share out in equal runs of
// steps. A warp leaves a partial sum for each tile that it meets, and those are added at the end in
// a fixed order.
#include "backends/cuda/kernels/formats.cuh"
#include "backends/cuda/kernels/matmul/gemv_input.cuh"
#include "backends/cuda/kernels/tensor_cores.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kThreads = kGemvWarps * kWarp;

// Tokens are the columns of the tensor-core MMA.
__device__ void multiply_unit(const uint32_t (&pairs)[16], const std::byte* x,
                              float (&sums)[2][4]) {
#pragma unroll
  for (int half = 0; half < 2; ++half) {
    const uint4 b = reinterpret_cast<const uint4*>(x)[half];
    multiply_add(sums[0], pairs + 8 * half, b.x, b.y);
    multiply_add(sums[1], pairs + 8 * half + 4, b.z, b.w);
  }
}

// Some units of a step, in registers. A step that has fewer than four reads its last slab again,
// against zeros in x.
template <typename Format, int kUnits>
struct LoadedUnits {
  static constexpr int kSlabUnits = Format::kSlabUnits;

  typename Format::Codes codes[kUnits];
  typename Format::Header headers[kUnits / kSlabUnits];

  __device__ void load(const std::byte* step, int first, int step_units) {
#pragma unroll
    for (int i = 0; i < kUnits; ++i) {
      const uint32_t unit = kSlabUnits == kStepUnits ? 0 : min(first + i, step_units - 1);
      const std::byte* slab = step + static_cast<int>(unit / kSlabUnits) * Format::kSlabBytes;
      if (i % kSlabUnits == 0) headers[i / kSlabUnits] = Format::load_header(slab);
      codes[i] = Format::load_codes(slab, i % kSlabUnits);
    }
  }

  __device__ void multiply(const std::byte* x, float (&sums)[2][4], float weight_scale = 1) const {
#pragma unroll
    for (int i = 0; i < kUnits; ++i) {
      uint32_t pairs[16];
      Format::expand(codes[i], headers[i / kSlabUnits], i % kSlabUnits, weight_scale, pairs);
      multiply_unit(pairs, x + i * kUnitColumns * 2, sums);
    }
  }
};

// For types whose steps are too large to hold two of.
template <typename Format>
__device__ void multiply_wide_step(const std::byte* step, int units, const std::byte* x,
                                   int remainders_at, float weight_scale, float (&sums)[2][4]) {
  if constexpr (Format::kBits < 32) {
    constexpr int kUnits = 32 / Format::kBits;
#pragma unroll 1
    for (int first = 0; first < kStepUnits; first += kUnits) {
      LoadedUnits<Format, kUnits> loaded;
      loaded.load(step, first, units);
      loaded.multiply(x + first * kUnitColumns * 2, sums, weight_scale);
    }
  } else {
#pragma unroll 2
    for (int unit = 0; unit < kStepUnits; ++unit, x += kUnitColumns * 2) {
      const SplitUnit split(step + min(unit, units - 1) * Format::kSlabBytes, weight_scale);
      multiply_unit(split.remainders, x, sums);
      multiply_unit(split.halves, x + remainders_at, sums);
      multiply_unit(split.halves, x, sums);
    }
  }
}

// Columns of the matmul past the last token repeat it.
template <typename Format>
__device__ void multiply_run(const GemvJob& job, const WarpRun& run, int lead_bytes) {
  constexpr bool kLoadsAhead = Format::kBits < 8;
  const GemvPlan& plan = job.plan;
  const int steps = plan.steps.value;
  const auto units_of = [&](int step) {
    return Format::kSlabUnits == kStepUnits ? kStepUnits
                                            : min(plan.units - step * kStepUnits, kStepUnits);
  };
  int step = run.first % plan.steps;
  LoadedUnits<Format, kStepUnits> next;
  if constexpr (kLoadsAhead) next.load(run.start, 0, units_of(step));

  const int first_row = job.has_x_per_stream() ? run.stream : 0;
  const auto row_of = [&](int token) { return first_row + min(token, job.tokens - 1); };
  const int own_token = lane_index() % 4 * 2;
  const std::byte* x = job.narrowed(row_of(lane_index() / 4)) + lane_index() % 4 * 32;
  const StepStatistics* statistics[2] = {job.statistics(row_of(own_token)),
                                         job.statistics(row_of(own_token + 1))};
  float* out = job.sums(run.stream, run.first / plan.steps, run.warp) + own_token * kTileRows +
               lane_index() / 4;

  const float weight_scale = Format::kIsScaled ? run.weights->scale : 1;
  const float unscale = Format::kIsScaled ? __frcp_rn(weight_scale) : 1;
  float totals[4] = {};
#pragma unroll 1
  for (int at = 0; at < run.bytes;) {
    const int bytes = units_of(step) * (Format::kSlabBytes / Format::kSlabUnits);
    const int next_step = step + 1 < steps ? step + 1 : 0;
    const bool is_last = at + bytes == run.bytes;
    prefetch_once(run.start + at + lead_bytes, min(bytes, run.bytes - at - lead_bytes));
    float sums[2][4] = {};
    if constexpr (kLoadsAhead) {
      const auto current = next;
      if (!is_last) next.load(run.start + at + bytes, 0, units_of(next_step));
      current.multiply(x + step * kStepColumns * 2, sums);
    } else {
      multiply_wide_step<Format>(run.start + at, units_of(step), x + step * kStepColumns * 2,
                                 plan.remainders_at, weight_scale, sums);
    }
#pragma unroll
    for (int i = 0; i < 4; ++i)
      totals[i] += (sums[0][i] + sums[1][i]) * statistics[i % 2][step].scale;
    at += bytes;
    step = next_step;
    if (step > 0 && !is_last) continue;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (own_token + i % 2 < job.tokens) out[i % 2 * kTileRows + i / 2 * 8] = totals[i] * unscale;
      totals[i] = 0;
    }
    out += job.cut.tile_sums;
  }
}

// Where a block sums over a token's experts, their biases are weighted as their results are.
__device__ float bias_of(const GemvJob& job, const float* biases, int row) {
  const auto of_stream = [&](int stream) {
    return biases[job.matrix(stream) * job.plan.output.weight.rows + row];
  };
  if (!job.has_x_per_stream()) return of_stream(0);
  float sum = 0;
#pragma unroll 1
  for (int stream = 0; stream < job.plan.streams; ++stream) {
    sum += job.plan.choices.weights.row(job.token())[stream] * of_stream(stream);
  }
  return sum;
}

constexpr bool has_factors(const MatmulOutput& output) {
  return output.weight.factors != nullptr || output.up.factors != nullptr;
}

__device__ float factor_of(const GemvJob& job, int stream) {
  const MatmulOutput& output = job.plan.output;
  const float* factors = stream == 1 && output.up ? output.up.factors : output.weight.factors;
  return factors != nullptr ? factors[job.matrix(stream)] : 1;
}

// One value of `out`. Half a warp takes a tile for one token.
struct Result {
  int token;
  int tile;
  float* place = nullptr;
  float bias = 0;
  float addends[2] = {};

  __device__ Result(const GemvJob& job, int item)
      : token(item / job.cut.tiles), tile(item % job.cut.tiles) {
    const MatmulOutput& output = job.plan.output;
    const int row = row_in_matrix(job);
    if (token >= job.tokens || row >= output.weight.rows) return;
    const bool is_dense = !job.is_sorted && job.plan.kind == Kind::kDense;
    const int out_row = job.is_sorted ? job.pairs[token]
                        : is_dense    ? job.token() + token
                                      : job.instance;
    const int channel = is_dense ? job.group() * output.weight.rows + row : row;
    place = output.out.row(out_row) + channel;
    if (output.bias != nullptr) bias = bias_of(job, output.bias, row);
    if (job.is_sorted) return;
    if (output.addends[0]) addends[0] = output.addends[0].row(out_row)[channel];
    if (output.addends[1]) addends[1] = output.addends[1].row(out_row)[channel];
  }

  __device__ int row_in_matrix(const GemvJob& job) const {
    return (job.first_tile + tile) * kTileRows + threadIdx.x % kTileRows;
  }

  template <bool kIsGeneral>
  __device__ void write(const GemvJob& job, const float* norm_factors) const {
    if (place == nullptr) return;
    const GemvPlan& plan = job.plan;
    const int first_warp = tile * plan.steps.value / job.cut.warp_steps;
    const int warps = ((tile + 1) * plan.steps.value - 1) / job.cut.warp_steps + 1 - first_warp;
    const float* sums = job.sums(0, tile, first_warp) + token * kTileRows + threadIdx.x % kTileRows;
    const auto add = [](float total, float part, float factor) {
      return kIsGeneral ? fmaf(part, factor, total) : total + part;
    };
    float totals[2] = {};  // of the even streams, and of the odd ones
#pragma unroll 1
    for (int stream = 0; stream < plan.streams; stream += 2, sums += 2 * job.cut.stream_sums) {
      float factors[2] = {1, 1};
      if (kIsGeneral && has_factors(plan.output)) {
        factors[0] = factor_of(job, stream);
        if (stream + 1 < plan.streams) factors[1] = factor_of(job, stream + 1);
      }
#pragma unroll 2
      for (int warp = 0; warp < warps; ++warp) {
        const float* part = sums + warp * job.cut.tile_sums;
        totals[0] = add(totals[0], part[0], factors[0]);
        if (stream + 1 < plan.streams)
          totals[1] = add(totals[1], part[job.cut.stream_sums], factors[1]);
      }
    }
    const float factor = norm_factors[token];
    const MatmulOutput& output = plan.output;
    float value = factor * (output.up ? totals[0] : totals[0] + totals[1]) + bias;
    if (output.is_gated()) {
      float up = output.up ? factor * totals[1] : 1;
      // Few models have this bias, and loading it ahead would cost every GEMV a register.
      if (output.up_bias != nullptr) up += bias_of(job, output.up_bias, row_in_matrix(job));
      value = apply_gating(output.gating, value, up);
    }
    *place = value + addends[0] + addends[1];
  }
};

// Only the general kernels take rare types, and matrices with factors.
template <bool kIsGeneral>
__device__ __forceinline__ void perform(const GemvJob& job, const WarpRun& run, int lead_bytes) {
  __shared__ float norm_factors[kGemvTokens];
  narrow_input(job);
  Result result(job, threadIdx.x / kTileRows);
  __syncthreads();
  if (run.bytes > 0) {
    with_format</*kMeetsRareTypes=*/kIsGeneral>(run.weights->type, [&](auto format) {
      multiply_run<decltype(format)>(job, run, lead_bytes);
    });
  }
  if (const int token = kGemvWarps - 1 - warp_index(); token < job.tokens) {
    const float factor = norm_factor(job, token);
    if (lane_index() == 0) norm_factors[token] = factor;
  }
  __syncthreads();
#pragma unroll 1
  for (int item = threadIdx.x / kTileRows;;) {
    result.write<kIsGeneral>(job, norm_factors);
    item += kThreads / kTileRows;
    if (item >= job.tokens * job.cut.tiles.value) break;
    result = Result(job, item);
  }
  if (!job.is_sorted && job.plan.input.normed) write_normed(job, norm_factors);
}

// The bound allows 96 registers. Two blocks then never share an SM while others stand idle,
// and a small kernel still fits beside one. With the rare types it spills, which would cost every
// other type a percent or two.
template <bool kIsGeneral>
__global__ void __launch_bounds__(640, 1) enqueue_gemv(const __grid_constant__ GemvLaunch all) {
  let_next_kernel_start();
  int index = 0;
  while (blockIdx.x >= all.block_ends[index]) ++index;
  const GemvPlan& plan = all.plans[index];
  const int block = blockIdx.x - (index > 0 ? all.block_ends[index - 1] : 0);
  GemvJob job = {.plan = plan,
                 .cut = plan.cut,
                 .instance = block / plan.instance_blocks,
                 .first_tile = block % plan.instance_blocks * plan.cut.tiles.value};
  job.tiles = min(plan.cut.tiles.value, plan.tiles - job.first_tile);
  job.tokens = min(*plan.rows.actual - job.token(), plan.tokens);
  WarpRun run(job);
  if (plan.input.norm_weight != nullptr && job.first_tile == 0 && warp_index() == 0) {
    prefetch(plan.input.norm_weight, plan.output.weight.columns * 4);
  }
  if (plan.kind != Kind::kDense) await_inputs();
  if (job.tokens <= 0) return await_inputs();
  run.locate(job, job.matrix(min(run.stream, plan.streams - 1)), all.lead_bytes);
  await_inputs();
  perform<kIsGeneral>(job, run, all.lead_bytes);
}

// Only the device knows how many runs there are, so the blocks share out their tiles themselves.
__global__ void __launch_bounds__(kThreads, 1)
    stream_sorted_pairs(const __grid_constant__ GemvLaunch all) {
  let_next_kernel_start();
  const GemvPlan& plan = all.plans[0];
  await_inputs();
  const uint32_t total = *plan.sorted.needed_runs * plan.tiles;
  const uint32_t share = ceil_div(total, gridDim.x);
  const uint32_t end = min((blockIdx.x + 1) * share, total);
#pragma unroll 1
  for (uint32_t tile = blockIdx.x * share; tile < end;) {
    const SlotRun pairs = plan.sorted.runs[tile / plan.tiles];
    const int first_tile = tile % plan.tiles;
    const int tiles = min(min(plan.tiles - first_tile, static_cast<int>(end - tile)),
                          Cut::kMaxTileSums / (plan.streams * pairs.count));
    const Cut cut(tiles, pairs.count, plan.steps.value, plan.stream_warps);
    const GemvJob job = {plan,       cut,   pairs.matrix, pairs.count,
                         first_tile, tiles, true,         plan.sorted.pair_of_slot + pairs.first};
    WarpRun run(job);
    run.locate(job, pairs.matrix, all.lead_bytes);
    perform</*kIsGeneral=*/true>(job, run, all.lead_bytes);
    tile += tiles;
  }
}

}  // namespace

void enqueue(Queue& queue, const GemvLaunch& all, int blocks, int shared_bytes) {
  const auto is_rare = [](const GemvPlan& plan) {
    const MatmulOutput& output = plan.output;
    return has_factors(output) || layout_of(output.weight.type).is_rare() ||
           (output.up && layout_of(output.up.type).is_rare());
  };
  const auto kernel = all.plans[0].is_sorted()                  ? stream_sorted_pairs
                      : std::ranges::any_of(all.plans, is_rare) ? enqueue_gemv<true>
                                                                : enqueue_gemv<false>;
  launch(queue, kernel, blocks, kThreads, shared_bytes, all);
}

}  // namespace hf2q::cuda
