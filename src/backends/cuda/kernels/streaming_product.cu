// Products for a few tokens.
//
// A block takes consecutive tiles of one product, from one stream of weights or several: gate and
// up, or a token's experts. Each stream's tiles are one span of memory, which its warps share out
// in equal runs of steps. A warp leaves a partial sum for each tile that it meets, and those are
// added at the end in a fixed order.
#include "backends/cuda/kernels/formats.cuh"
#include "backends/cuda/kernels/products.h"
#include "backends/cuda/kernels/tuning.h"

namespace hf2q::cuda {
namespace {

using Kind = StreamingProduct::Kind;

constexpr int kWarps = 16;
constexpr int kThreads = kWarps * kWarp;
constexpr int kMostTileSums = 256;  // streams * tiles * tokens in a block

// How a product is cut up. An instance is a group, a pair or a token, by its kind.
struct Plan : StreamingProduct {
  int streams = 1;
  int instances = 1;
  int tokens = 1;  // that an instance has at most
  int block_tiles = 1;

  constexpr int steps() const { return output.weight.steps(); }
  constexpr int instance_blocks() const { return ceil_div(output.weight.tiles(), block_tiles); }
  constexpr int stream_warps() const { return kWarps / streams; }
  constexpr int x_rows() const { return kind == Kind::kOutOfExperts ? streams : tokens; }

  // Shared memory holds x, the statistics of each of its steps, and the partial sums.
  constexpr int x_row_bytes() const { return steps() * kStepColumns * 2 + 16; }
  constexpr int statistics_at() const { return x_rows() * x_row_bytes(); }
  constexpr int sums_at() const { return statistics_at() + x_rows() * steps() * 8; }
  constexpr int stream_sums() const { return (block_tiles + stream_warps()) * tokens * kTileRows; }
  constexpr int shared_bytes() const { return sums_at() + streams * stream_sums() * 4; }
};

struct Launch {
  int lead_bytes = 0;
  int block_ends[kProductsPerLaunch] = {};
  Plan plans[kProductsPerLaunch];
};

struct StepStatistics {
  float scale;  // of the narrowed values
  float squares;
};

// What one block does.
struct Job {
  const Plan& plan;
  int instance;
  int part;  // which of the instance's blocks this is
  int token;
  int tokens;  // 0 if the step has no such row
  int first_tile;
  int tiles;
  int share;  // steps for each warp

  __device__ Job(const Plan& plan, int block) : plan(plan) {
    instance = block / plan.instance_blocks();
    part = block % plan.instance_blocks();
    token = plan.kind == Kind::kDense         ? 0
            : plan.kind == Kind::kIntoExperts ? instance / plan.choices.top_k
                                              : instance;
    tokens = plan.kind == Kind::kDense ? *plan.rows.actual : token < *plan.rows.actual;
    first_tile = part * plan.block_tiles;
    tiles = min(plan.block_tiles, plan.output.weight.tiles() - first_tile);
    share = ceil_div(tiles * plan.steps(), plan.stream_warps());
  }

  __device__ int matrix(int stream) const {
    if (plan.kind == Kind::kDense) return instance;
    const int choice = plan.kind == Kind::kIntoExperts ? instance % plan.choices.top_k : stream;
    return plan.choices.ids.row(token)[choice];
  }

  __device__ int x_rows() const { return plan.kind == Kind::kOutOfExperts ? plan.streams : tokens; }

  __device__ const float* x(int row) const {
    if (plan.kind == Kind::kOutOfExperts) return plan.input.x.row(token * plan.streams + row);
    if (plan.kind == Kind::kIntoExperts) return plan.input.x.row(token);
    return plan.input.x.row(row) + instance * plan.output.weight.columns;
  }

  __device__ std::byte* narrowed(int row) const {
    return shared_memory<std::byte>() + row * plan.x_row_bytes();
  }
  __device__ StepStatistics* statistics(int row) const {
    return reinterpret_cast<StepStatistics*>(shared_memory<std::byte>() + plan.statistics_at()) +
           row * plan.steps();
  }
  // [tokens, 16 rows]. No two (tile, warp) that meet have the same sum of the two.
  __device__ float* sums(int stream, int tile, int warp) const {
    return reinterpret_cast<float*>(shared_memory<std::byte>() + plan.sums_at()) +
           stream * plan.stream_sums() + (tile + warp) * plan.tokens * kTileRows;
  }
};

// One warp's steps, numbered through the block's tiles.
struct Run {
  int stream;
  int warp;  // within the stream
  int first;
  int count;
  DType type;
  const std::byte* start = nullptr;
  int bytes = 0;

  __device__ explicit Run(const Job& job) {
    stream = warp_index() / job.plan.stream_warps();
    warp = warp_index() % job.plan.stream_warps();
    first = warp * job.share;
    const bool is_idle = stream >= job.plan.streams || job.tokens == 0;
    count = is_idle ? 0 : min(job.share, job.tiles * job.plan.steps() - first);
  }

  __device__ void locate(const Job& job, int lead_bytes) {
    if (count <= 0) return;
    const ProductOutput& output = job.plan.output;
    const Weights& weights = stream == 1 && output.up ? output.up : output.weight;
    const auto offset = [&](int step) {
      const int steps = job.plan.steps();
      return (step / steps * weights.units() + step % steps * kStepUnits) * weights.unit_bytes;
    };
    type = weights.type;
    start = weights.tile(job.matrix(stream), job.first_tile) + offset(first);
    bytes = offset(first + count) - offset(first);
    prefetch(start, min(bytes, lead_bytes));
  }
};

// A warp narrows a step of a row at a time, under a scale of its own. The norm's factor is left
// for the end, so that no warp waits for another.
__device__ void narrow_input(const Job& job) {
  constexpr int kBatch = 4;
  const int columns = job.plan.output.weight.columns;
  const int steps = job.plan.steps();
  const int items = job.x_rows() * steps;
  const float* norm_weight = job.plan.input.norm_weight;
  const auto column_of = [&](int step, int half) {
    return step * kStepColumns + half * (kStepColumns / 2) + lane_index() * 4;
  };
  for (int first = warp_index(); first < items; first += kBatch * kWarps) {
    float4 x[kBatch][2];
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const int item = first + i * kWarps;
      if (item >= items) break;
      const float* row = job.x(item / steps);
#pragma unroll
      for (int half = 0; half < 2; ++half) {
        x[i][half] = load_quad(row, column_of(item % steps, half), columns);
      }
    }
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const int item = first + i * kWarps;
      if (item >= items) break;
      const int row = item / steps;
      const int step = item % steps;
      float4 weights[2] = {{1, 1, 1, 1}, {1, 1, 1, 1}};
      if (norm_weight != nullptr) {
        weights[0] = load_quad(norm_weight, column_of(step, 0), columns);
        weights[1] = load_quad(norm_weight, column_of(step, 1), columns);
      }
      float squares = dot(x[i][0], x[i][0]) + dot(x[i][1], x[i][1]);
      if (job.plan.input.normalize) squares = warp_reduce(squares, Sum());
      const float4 low = x[i][0] * weights[0];
      const float4 high = x[i][1] * weights[1];
      const HalfRange range(__uint_as_float(
          __reduce_max_sync(kAllLanes, __float_as_uint(fmaxf(peak(low), peak(high))))));
      auto* narrowed = reinterpret_cast<uint2*>(job.narrowed(row));
      narrowed[column_of(step, 0) / 4] = narrow_quad(low * range.into);
      narrowed[column_of(step, 1) / 4] = narrow_quad(high * range.into);
      if (lane_index() == 0) job.statistics(row)[step] = {range.back, squares};
    }
  }
}

// A step that has fewer than four units reads its last one again, against zeros in x.
template <typename Format>
__device__ void multiply_step(const std::byte* weights, int units, const std::byte* x,
                              float (&sums)[2][4]) {
  constexpr int kBatch = Format::kIsFloat ? 32 / Format::kBits : kStepUnits;
  constexpr int kSlabUnits = Format::kSlabUnits;
#pragma unroll 1
  for (int first = 0; first < kStepUnits; first += kBatch) {
    typename Format::Codes codes[kBatch];
    typename Format::Header headers[ceil_div(kBatch, kSlabUnits)];
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const std::byte* slab =
          kSlabUnits > 1 ? weights : weights + min(first + i, units - 1) * Format::kSlabBytes;
      if (i % kSlabUnits == 0) headers[i / kSlabUnits] = Format::load_header(slab);
      codes[i] = Format::load_codes(slab, i % kSlabUnits);
    }
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      uint32_t pairs[16];
      Format::expand(codes[i], headers[i / kSlabUnits], i % kSlabUnits, pairs);
#pragma unroll
      for (int half = 0; half < 2; ++half) {
        const uint4 b = reinterpret_cast<const uint4*>(x + (first + i) * kUnitColumns * 2)[half];
        multiply_add(sums[0], pairs + 8 * half, b.x, b.y);
        multiply_add(sums[1], pairs + 8 * half + 4, b.z, b.w);
      }
    }
  }
}

// Tokens are the columns of the tensor-core product. Those past the last repeat it.
template <typename Format>
__device__ void multiply_run(const Job& job, const Run& run, int lead_bytes) {
  const int steps = job.plan.steps();
  const int last_units = job.plan.output.weight.units() - (steps - 1) * kStepUnits;
  const int first_row = job.plan.kind == Kind::kOutOfExperts ? run.stream : 0;
  const auto row_of = [&](int token) { return first_row + min(token, job.tokens - 1); };
  const int own_token = lane_index() % 4 * 2;
  const std::byte* x = job.narrowed(row_of(lane_index() / 4)) + lane_index() % 4 * 32;
  const StepStatistics* statistics[2] = {job.statistics(row_of(own_token)),
                                         job.statistics(row_of(own_token + 1))};
  float* out =
      job.sums(run.stream, run.first / steps, run.warp) + own_token * kTileRows + lane_index() / 4;

  float totals[4] = {};
  int step = run.first % steps;
  for (int at = 0; at < run.bytes;) {
    const int units = Format::kSlabUnits == 1 && step == steps - 1 ? last_units : kStepUnits;
    const int bytes = units * (Format::kSlabBytes / Format::kSlabUnits);
    prefetch(run.start + at + lead_bytes, min(bytes, run.bytes - at - lead_bytes));
    float sums[2][4] = {};
    multiply_step<Format>(run.start + at, units, x + step * kStepColumns * 2, sums);
#pragma unroll
    for (int i = 0; i < 4; ++i)
      totals[i] += (sums[0][i] + sums[1][i]) * statistics[i % 2][step].scale;
    at += bytes;
    if (++step < steps && at < run.bytes) continue;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (own_token + i % 2 < job.tokens) out[i % 2 * kTileRows + i / 2 * 8] = totals[i];
      totals[i] = 0;
    }
    out += job.plan.tokens * kTileRows;
    step = 0;
  }
}

__device__ float norm_factor(const Job& job, int row) {
  if (!job.plan.input.normalize) return 1;
  float squares = 0;
  for (int step = 0; step < job.plan.steps(); ++step) squares += job.statistics(row)[step].squares;
  return rsqrtf(squares / job.plan.output.weight.columns + job.plan.input.epsilon);
}

// Each block of the product writes some of the columns.
__device__ void write_normed(const Job& job) {
  const ProductInput& input = job.plan.input;
  const int columns = job.plan.output.weight.columns;
  for (int i = job.part * kThreads + threadIdx.x; i < job.tokens * columns;
       i += job.plan.instance_blocks() * kThreads) {
    const int row = i / columns;
    const int column = i % columns;
    const float weight = input.norm_weight != nullptr ? input.norm_weight[column] : 1;
    input.normed.row(row)[column] = input.x.row(row)[column] * norm_factor(job, row) * weight;
  }
}

__device__ float stream_total(const Job& job, int stream, int token, int row) {
  const int tile = row / kTileRows;
  const int last_warp = ((tile + 1) * job.plan.steps() - 1) / job.share;
  float total = 0;
  for (int warp = tile * job.plan.steps() / job.share; warp <= last_warp; ++warp) {
    total += job.sums(stream, tile, warp)[token * kTileRows + row % kTileRows];
  }
  return total;
}

__device__ void write_results(const Job& job) {
  const Plan& plan = job.plan;
  const ProductOutput& output = plan.output;
  const int first_row = job.first_tile * kTileRows;
  const int rows = min(job.tiles * kTileRows, output.weight.rows - first_row);
  const bool is_dense = plan.kind == Kind::kDense;
  for (int i = threadIdx.x; i < job.tokens * rows; i += kThreads) {
    const int token = i / rows;
    const int row = i % rows;
    const int out_row = is_dense ? token : job.instance;
    const int channel = (is_dense ? job.instance * output.weight.rows : 0) + first_row + row;
    const float bias = output.bias != nullptr ? output.bias[channel] : 0;
    const float first = output.addends[0] ? output.addends[0].row(out_row)[channel] : 0;
    const float second = output.addends[1] ? output.addends[1].row(out_row)[channel] : 0;
    float value = 0;
    if (plan.kind == Kind::kOutOfExperts) {
      for (int k = 0; k < plan.streams; ++k) {
        value += plan.choices.weights.row(job.token)[k] * stream_total(job, k, 0, row);
      }
    } else {
      const float factor = norm_factor(job, token);
      value = factor * stream_total(job, 0, token, row);
      if (output.up) {
        value = apply_gating(output.gating, value, factor * stream_total(job, 1, token, row));
      }
    }
    output.out.row(out_row)[channel] = value + bias + first + second;
  }
}

__global__ void __launch_bounds__(kThreads, 2) stream_products(const __grid_constant__ Launch all) {
  let_next_kernel_start();
  int index = 0;
  while (blockIdx.x >= all.block_ends[index]) ++index;
  const Plan& plan = all.plans[index];
  const Job job(plan, blockIdx.x - (index > 0 ? all.block_ends[index - 1] : 0));
  Run run(job);
  if (plan.input.norm_weight != nullptr && job.part == 0 && warp_index() == 0) {
    prefetch(plan.input.norm_weight, plan.output.weight.columns / 4 * 16);
  }
  if (plan.kind == Kind::kDense) run.locate(job, all.lead_bytes);
  await_inputs();
  if (job.tokens == 0) return;
  if (plan.kind != Kind::kDense) run.locate(job, all.lead_bytes);

  narrow_input(job);
  __syncthreads();
  if (run.count > 0) {
    with_format(run.type,
                [&](auto format) { multiply_run<decltype(format)>(job, run, all.lead_bytes); });
  }
  if (plan.input.normed) write_normed(job);
  __syncthreads();
  write_results(job);
}

Plan plan_of(const StreamingProduct& product) {
  Plan plan = {product};
  const int top_k = product.choices.top_k;
  plan.streams = product.kind == Kind::kOutOfExperts ? top_k : product.output.up ? 2 : 1;
  plan.instances = product.kind == Kind::kDense         ? product.groups
                   : product.kind == Kind::kIntoExperts ? product.rows.most * top_k
                                                        : product.rows.most;
  plan.tokens = product.kind == Kind::kDense ? product.rows.most : 1;
  return plan;
}

int64_t tile_cost(const Plan& plan) {
  return int64_t{plan.streams} * plan.output.weight.tile_bytes();
}

// Gives each block about `budget` bytes of weights. Says whether a larger budget could change that.
bool share_out(Launch& all, int count, int64_t budget) {
  bool can_grow = false;
  int blocks = 0;
  for (int i = 0; i < count; ++i) {
    Plan& plan = all.plans[i];
    const int most =
        std::min(kMostTileSums / (plan.streams * plan.tokens), plan.output.weight.tiles());
    plan.block_tiles = static_cast<int>(std::clamp<int64_t>(budget / tile_cost(plan), 1, most));
    can_grow |= plan.block_tiles < most;
    all.block_ends[i] = blocks += plan.instances * plan.instance_blocks();
  }
  return can_grow;
}

}  // namespace

bool can_stream(const StreamingProduct& product) {
  const Plan plan = plan_of(product);
  return product.rows.most <= kStreamingRows && plan.streams <= kWarps &&
         plan.statistics_at() <= kStreamingBytes;
}

void enqueue(Queue& queue, std::span<const StreamingProduct> products) {
  const int count = static_cast<int>(products.size());
  Launch all = {.lead_bytes = kStreamingLeadBytes};
  int64_t bytes = 0;
  for (int i = 0; i < count; ++i) {
    const Plan& plan = all.plans[i] = plan_of(products[i]);
    bytes += tile_cost(plan) * plan.output.weight.tiles() * plan.instances;
  }
  const int room = queue.device.processors * (bytes >= kLongStreamBytes ? 2 : 1);
  int64_t budget = bytes / room;
  while (share_out(all, count, budget) && all.block_ends[count - 1] > room)
    budget += budget / 64 + 1;

  int shared_bytes = 0;
  for (int i = 0; i < count; ++i)
    shared_bytes = std::max(shared_bytes, all.plans[i].shared_bytes());
  launch(queue, stream_products, all.block_ends[count - 1], kThreads, shared_bytes, all);
}

}  // namespace hf2q::cuda
