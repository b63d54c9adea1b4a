// Products for a few tokens.
//
// Each of a block's streams is one span of memory, which its warps share out in equal runs of
// steps. A warp leaves a partial sum for each tile that it meets, and those are added at the end in
// a fixed order.
#include "backends/cuda/kernels/formats.cuh"
#include "backends/cuda/kernels/streaming_plan.h"

namespace hf2q::cuda {
namespace {

using Kind = StreamingProduct::Kind;

constexpr int kThreads = kStreamingWarps * kWarp;

// Consecutive tiles of one instance, or of one run of sorted pairs.
struct Job {
  const StreamingPlan& plan;
  const Cut& cut;
  int instance;  // for a run, its expert
  int tokens;    // 0 if the step has no such row
  int first_tile;
  int tiles;
  bool is_sorted = false;
  const int32_t* pairs = nullptr;  // of a run

  __device__ int token() const {
    return plan.kind == Kind::kIntoExperts ? instance / plan.top_k : instance;
  }

  __device__ int matrix(int stream) const {
    if (is_sorted || plan.kind == Kind::kDense) return instance;
    return plan.choices.ids.row(
        token())[plan.kind == Kind::kIntoExperts ? instance % plan.top_k : stream];
  }

  __device__ bool has_x_per_stream() const {
    return !is_sorted && plan.kind == Kind::kOutOfExperts;
  }

  // The rows of x, unless they are those of a run.
  __device__ Floats x() const {
    const Floats& all = plan.input.x;
    if (is_sorted) return all;
    if (plan.kind == Kind::kDense)
      return {all.data + instance * plan.output.weight.columns, all.stride};
    return {all.row(has_x_per_stream() ? instance * plan.streams : token()), all.stride};
  }

  __device__ int x_row(int row) const {
    if (!is_sorted) return row;
    return plan.kind == Kind::kSortedInto ? pairs[row] / plan.top_k : pairs[row];
  }

  __device__ std::byte* narrowed(int row) const {
    return shared_memory<std::byte>() + row * plan.x_row_bytes;
  }

  __device__ StepStatistics* statistics(int row) const {
    return reinterpret_cast<StepStatistics*>(shared_memory<std::byte>() + plan.statistics_at) +
           row * plan.steps.value;
  }

  // [tokens, 16 rows]. No two (tile, warp) that meet have the same sum of the two.
  __device__ float* sums(int stream, int tile, int warp) const {
    return reinterpret_cast<float*>(shared_memory<std::byte>() + plan.sums_at) +
           stream * cut.stream_sums + (tile + warp) * cut.tile_sums;
  }
};

// One warp's steps, numbered through the block's tiles.
struct Run {
  int stream;
  int warp;  // within the stream
  int first;
  int end;
  const Weights* weights;
  const std::byte* start = nullptr;
  int bytes = 0;

  __device__ explicit Run(const Job& job) {
    const StreamingPlan& plan = job.plan;
    stream = warp_index() / plan.stream_warps;
    warp = warp_index() % plan.stream_warps;
    first = warp * job.cut.warp_steps.value;
    end = stream < plan.streams
              ? min(first + job.cut.warp_steps.value, job.tiles * plan.steps.value)
              : 0;
    weights = stream == 1 && plan.output.up ? &plan.output.up : &plan.output.weight;
  }

  __device__ void locate(const Job& job, int matrix, int lead_bytes) {
    if (end <= first) return;
    const StreamingPlan& plan = job.plan;
    const auto unit_at = [&](int step) {
      return step / plan.steps * plan.units + step % plan.steps * kStepUnits;
    };
    const int64_t tile = int64_t{matrix} * plan.tiles + job.first_tile;
    start = weights->data + (tile * plan.units + unit_at(first)) * weights->unit_bytes;
    bytes = (unit_at(end) - unit_at(first)) * weights->unit_bytes;
    prefetch_once(start, min(bytes, lead_bytes));
  }
};

struct Octet {
  float4 low;
  float4 high;
};

// One step of one row of x, of which each lane has eight columns.
struct InputStep {
  int row;
  int step;
  Octet x = {};
  Octet norm_weight = {{1, 1, 1, 1}, {1, 1, 1, 1}};
  float expert_weight = 1;

  __device__ int column() const { return step * kStepColumns + 8 * lane_index(); }

  __device__ void load(const Job& job, Floats input, int item) {
    const StreamingPlan& plan = job.plan;
    row = item / plan.steps;
    step = item % plan.steps;
    if (job.has_x_per_stream()) expert_weight = plan.choices.weights.row(job.instance)[row];
    if (column() >= plan.output.weight.columns) return;
    x = *reinterpret_cast<const Octet*>(input.row(job.x_row(row)) + column());
    if (plan.input.norm_weight == nullptr) return;
    norm_weight = *reinterpret_cast<const Octet*>(plan.input.norm_weight + column());
  }

  // The step has a scale of its own, and the norm's factor is left for the end, so that no warp
  // waits for another.
  __device__ void narrow(const Job& job) const {
    const StreamingPlan& plan = job.plan;
    const float squares =
        plan.input.normalize ? warp_reduce(dot(x.low, x.low) + dot(x.high, x.high), Sum()) : 0;
    float4 low = x.low * norm_weight.low;
    float4 high = x.high * norm_weight.high;
    const HalfRange range(__uint_as_float(
        __reduce_max_sync(kAllLanes, __float_as_uint(fmaxf(peak(low), peak(high))))));
    low = low * range.into;
    high = high * range.into;
    const auto write = [&](int at, uint2 first, uint2 second) {
      *reinterpret_cast<uint4*>(job.narrowed(row) + at + 2 * column()) = {first.x, first.y,
                                                                          second.x, second.y};
    };
    write(0, narrow_quad(low), narrow_quad(high));
    if (plan.remainders_at > 0)
      write(plan.remainders_at, narrow_remainders(low), narrow_remainders(high));
    if (lane_index() == 0) job.statistics(row)[step] = {range.back * expert_weight, squares};
  }
};

__device__ void narrow_input(const Job& job) {
  const StreamingPlan& plan = job.plan;
  const int items = (job.has_x_per_stream() ? plan.streams : job.tokens) * plan.steps.value;
  const Floats input = job.x();
  if (warp_index() >= items) return;
  InputStep current;
  current.load(job, input, warp_index());
#pragma unroll 1
  for (int item = warp_index() + kStreamingWarps; item < items + kStreamingWarps;
       item += 2 * kStreamingWarps) {
    InputStep second;
    InputStep third;
    if (item < items) second.load(job, input, item);
    if (item + kStreamingWarps < items) third.load(job, input, item + kStreamingWarps);
    current.narrow(job);
    if (item < items) second.narrow(job);
    current = third;
  }
}

// Tokens are the columns of the tensor-core product.
__device__ void multiply_unit(const uint32_t (&pairs)[16], const std::byte* x,
                              float (&sums)[2][4]) {
#pragma unroll
  for (int half = 0; half < 2; ++half) {
    const uint4 b = reinterpret_cast<const uint4*>(x)[half];
    multiply_add(sums[0], pairs + 8 * half, b.x, b.y);
    multiply_add(sums[1], pairs + 8 * half + 4, b.z, b.w);
  }
}

// Some units of a step, in registers. A step that has fewer than four reads its last one again,
// against zeros in x.
template <typename Format, int kUnits>
struct LoadedUnits {
  static constexpr int kSlabUnits = Format::kSlabUnits;

  typename Format::Codes codes[kUnits];
  typename Format::Header headers[kUnits / kSlabUnits];

  __device__ void load(const std::byte* step, int first, int step_units) {
#pragma unroll
    for (int i = 0; i < kUnits; ++i) {
      const std::byte* slab =
          kSlabUnits > 1 ? step : step + min(first + i, step_units - 1) * Format::kSlabBytes;
      if (i % kSlabUnits == 0) headers[i / kSlabUnits] = Format::load_header(slab);
      codes[i] = Format::load_codes(slab, i % kSlabUnits);
    }
  }

  __device__ void multiply(const std::byte* x, float (&sums)[2][4]) const {
#pragma unroll
    for (int i = 0; i < kUnits; ++i) {
      uint32_t pairs[16];
      Format::expand(codes[i], headers[i / kSlabUnits], i % kSlabUnits, pairs);
      multiply_unit(pairs, x + i * kUnitColumns * 2, sums);
    }
  }
};

// For types whose steps are too large to hold two of.
template <typename Format>
__device__ void multiply_wide_step(const std::byte* step, int units, const std::byte* x,
                                   int remainders_at, float (&sums)[2][4]) {
  if constexpr (Format::kBits < 32) {
    constexpr int kUnits = 32 / Format::kBits;
#pragma unroll 1
    for (int first = 0; first < kStepUnits; first += kUnits) {
      LoadedUnits<Format, kUnits> loaded;
      loaded.load(step, first, units);
      loaded.multiply(x + first * kUnitColumns * 2, sums);
    }
  } else {
#pragma unroll 2
    for (int unit = 0; unit < kStepUnits; ++unit, x += kUnitColumns * 2) {
      const SplitUnit split(step + min(unit, units - 1) * Format::kSlabBytes);
      multiply_unit(split.remainders, x, sums);
      multiply_unit(split.halves, x + remainders_at, sums);
      multiply_unit(split.halves, x, sums);
    }
  }
}

// Columns of the product past the last token repeat it.
template <typename Format>
__device__ void multiply_run(const Job& job, const Run& run, int lead_bytes) {
  constexpr bool kLoadsAhead = Format::kBits < 8;
  const StreamingPlan& plan = job.plan;
  const int steps = plan.steps.value;
  const auto units_of = [&](int step) {
    return Format::kSlabUnits > 1 ? kStepUnits : min(plan.units - step * kStepUnits, kStepUnits);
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
                                 plan.remainders_at, sums);
    }
#pragma unroll
    for (int i = 0; i < 4; ++i)
      totals[i] += (sums[0][i] + sums[1][i]) * statistics[i % 2][step].scale;
    at += bytes;
    step = next_step;
    if (step > 0 && !is_last) continue;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (own_token + i % 2 < job.tokens) out[i % 2 * kTileRows + i / 2 * 8] = totals[i];
      totals[i] = 0;
    }
    out += job.cut.tile_sums;
  }
}

// By a whole warp.
__device__ float norm_factor(const Job& job, int token) {
  const StreamingPlan& plan = job.plan;
  if (!plan.input.normalize) return 1;
  float squares = 0;
#pragma unroll 1
  for (int step = lane_index(); step < plan.steps.value; step += kWarp)
    squares += job.statistics(token)[step].squares;
  return rsqrtf(__fdividef(warp_reduce(squares, Sum()), plan.output.weight.columns) +
                plan.input.epsilon);
}

// The blocks of the product share out the columns. The last warps go first, since the first ones
// are writing results.
__device__ void write_normed(const Job& job, const float* norm_factors) {
  const StreamingPlan& plan = job.plan;
  const ProductInput& input = plan.input;
  const int blocks = plan.instance_blocks.value;
#pragma unroll 1
  for (int item = job.first_tile / job.cut.tiles + (kStreamingWarps - 1 - warp_index()) * blocks;
       item < job.tokens * plan.steps.value; item += kStreamingWarps * blocks) {
    InputStep loaded;
    loaded.load(job, input.x, item);
    if (loaded.column() >= plan.output.weight.columns) continue;
    const float factor = norm_factors[loaded.row];
    *reinterpret_cast<Octet*>(input.normed.row(loaded.row) + loaded.column()) = {
        loaded.x.low * factor * loaded.norm_weight.low,
        loaded.x.high * factor * loaded.norm_weight.high};
  }
}

// One value of `out`. Half a warp takes a tile for one token.
struct Result {
  int token;
  int tile;
  float* place = nullptr;
  float extras[3] = {};  // bias and addends

  __device__ Result(const Job& job, int item)
      : token(item / job.cut.tiles), tile(item % job.cut.tiles) {
    const ProductOutput& output = job.plan.output;
    const int row = (job.first_tile + tile) * kTileRows + threadIdx.x % kTileRows;
    if (token >= job.tokens || row >= output.weight.rows) return;
    const bool is_dense = !job.is_sorted && job.plan.kind == Kind::kDense;
    const int out_row = job.is_sorted ? job.pairs[token] : is_dense ? token : job.instance;
    const int channel = is_dense ? job.instance * output.weight.rows + row : row;
    place = output.out.row(out_row) + channel;
    if (job.is_sorted) return;
    if (output.bias != nullptr) extras[0] = output.bias[channel];
    if (output.addends[0]) extras[1] = output.addends[0].row(out_row)[channel];
    if (output.addends[1]) extras[2] = output.addends[1].row(out_row)[channel];
  }

  __device__ void write(const Job& job, const float* norm_factors) const {
    if (place == nullptr) return;
    const StreamingPlan& plan = job.plan;
    const int first_warp = tile * plan.steps.value / job.cut.warp_steps;
    const int warps = ((tile + 1) * plan.steps.value - 1) / job.cut.warp_steps + 1 - first_warp;
    const float* sums = job.sums(0, tile, first_warp) + token * kTileRows + threadIdx.x % kTileRows;
    float totals[2] = {};  // of the even streams, and of the odd ones
#pragma unroll 1
    for (int stream = 0; stream < plan.streams; stream += 2, sums += 2 * job.cut.stream_sums) {
#pragma unroll 2
      for (int warp = 0; warp < warps; ++warp) {
        const float* part = sums + warp * job.cut.tile_sums;
        totals[0] += part[0];
        if (stream + 1 < plan.streams) totals[1] += part[job.cut.stream_sums];
      }
    }
    const float factor = norm_factors[token];
    const float value =
        plan.output.up ? apply_gating(plan.output.gating, factor * totals[0], factor * totals[1])
                       : factor * (totals[0] + totals[1]);
    *place = value + extras[0] + extras[1] + extras[2];
  }
};

__device__ __forceinline__ void perform(const Job& job, const Run& run, int lead_bytes) {
  __shared__ float norm_factors[kStreamingTokens];
  narrow_input(job);
  Result result(job, threadIdx.x / kTileRows);
  __syncthreads();
  if (run.bytes > 0) {
    with_format(run.weights->type,
                [&](auto format) { multiply_run<decltype(format)>(job, run, lead_bytes); });
  }
  if (const int token = kStreamingWarps - 1 - warp_index(); token < job.tokens) {
    const float factor = norm_factor(job, token);
    if (lane_index() == 0) norm_factors[token] = factor;
  }
  __syncthreads();
#pragma unroll 1
  for (int item = threadIdx.x / kTileRows;;) {
    result.write(job, norm_factors);
    item += kThreads / kTileRows;
    if (item >= job.tokens * job.cut.tiles.value) break;
    result = Result(job, item);
  }
  if (!job.is_sorted && job.plan.input.normed) write_normed(job, norm_factors);
}

// The bound allows 96 registers. Two blocks then never share a processor while others stand idle,
// and a small kernel still fits beside one.
__global__ void __launch_bounds__(640, 1)
    stream_products(const __grid_constant__ StreamingLaunch all) {
  let_next_kernel_start();
  int index = 0;
  while (blockIdx.x >= all.block_ends[index]) ++index;
  const StreamingPlan& plan = all.plans[index];
  const int block = blockIdx.x - (index > 0 ? all.block_ends[index - 1] : 0);
  Job job = {.plan = plan,
             .cut = plan.cut,
             .instance = block / plan.instance_blocks,
             .first_tile = block % plan.instance_blocks * plan.cut.tiles.value};
  job.tiles = min(plan.cut.tiles.value, plan.tiles - job.first_tile);
  const int rows = *plan.rows.actual;
  job.tokens = plan.kind == Kind::kDense ? rows : job.token() < rows;
  Run run(job);
  if (plan.input.norm_weight != nullptr && job.first_tile == 0 && warp_index() == 0) {
    prefetch(plan.input.norm_weight, plan.output.weight.columns * 4);
  }
  if (plan.kind != Kind::kDense) await_inputs();
  if (job.tokens == 0) return await_inputs();
  run.locate(job, job.matrix(min(run.stream, plan.streams - 1)), all.lead_bytes);
  await_inputs();
  perform(job, run, all.lead_bytes);
}

// Only the device knows how many runs there are, so the blocks share out their tiles themselves.
__global__ void __launch_bounds__(kThreads, 1)
    stream_sorted_pairs(const __grid_constant__ StreamingLaunch all) {
  let_next_kernel_start();
  const StreamingPlan& plan = all.plans[0];
  await_inputs();
  const uint32_t total = *plan.sorted.needed_runs * plan.tiles;
  const uint32_t share = ceil_div(total, gridDim.x);
  const uint32_t end = min((blockIdx.x + 1) * share, total);
#pragma unroll 1
  for (uint32_t tile = blockIdx.x * share; tile < end;) {
    const SlotRun pairs = plan.sorted.runs[tile / plan.tiles];
    const int first_tile = tile % plan.tiles;
    const int tiles = min(min(plan.tiles - first_tile, static_cast<int>(end - tile)),
                          Cut::kMostTileSums / (plan.streams * pairs.count));
    const Cut cut(tiles, pairs.count, plan.steps.value, plan.stream_warps);
    const Job job = {plan,       cut,   pairs.matrix, pairs.count,
                     first_tile, tiles, true,         plan.sorted.pair_of_slot + pairs.first};
    Run run(job);
    run.locate(job, pairs.matrix, all.lead_bytes);
    perform(job, run, all.lead_bytes);
    tile += tiles;
  }
}

}  // namespace

void enqueue(Queue& queue, const StreamingLaunch& all, int blocks, int shared_bytes) {
  launch(queue, all.plans[0].is_sorted() ? stream_sorted_pairs : stream_products, blocks, kThreads,
         shared_bytes, all);
}

}  // namespace hf2q::cuda
