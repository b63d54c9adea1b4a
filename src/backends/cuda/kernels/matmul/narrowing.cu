// Writes the packed activations that a GEMM reads. A block takes one row of x, in two passes: the
// first finds its scale and its norm.
#include "backends/cuda/kernels/common.cuh"
#include "backends/cuda/kernels/weights.h"

namespace hf2q::cuda {
namespace {

constexpr int kMaxThreads = 1024;

// A thread's next quads of a row times the norm's weights, numbered through the packed activations'
// units. Loading them together overlaps the waits.
template <int kQuads>
struct Batch {
  float4 values[kQuads];

  // Returns the sum of the squares of x.
  __device__ float load(const Narrowing& task, const float* row, int first, int quads) {
    const int group_quads = quads / task.groups;
    int columns[kQuads];
#pragma unroll
    for (int i = 0; i < kQuads; ++i) {
      const int quad = first + i * blockDim.x;
      const int group = task.groups > 1 ? quad / group_quads : 0;
      columns[i] = quad < quads ? (quad - group * group_quads) * 4 : task.columns;
      values[i] = load_quad(row + group * task.input.group_stride, columns[i], task.columns);
    }
    float squares = 0;
#pragma unroll
    for (int i = 0; i < kQuads && task.input.normalize; ++i) {
      const float4 weights = task.input.norm_weight != nullptr
                                 ? load_quad(task.input.norm_weight, columns[i], task.columns)
                                 : float4{1, 1, 1, 1};
      squares += dot(values[i], values[i]);
      values[i] = values[i] * weights;
    }
    return squares;
  }
};

struct RowStatistics {
  float peak = 0;
  float squares = 0;

  // Every thread gets those of the whole block.
  __device__ void reduce() {
    __shared__ float2 by_warp[kMaxThreads / kWarp];
    reduce_in_warp();
    if (lane_index() == 0) by_warp[threadIdx.x / kWarp] = {peak, squares};
    __syncthreads();
    const float2 other = lane_index() < blockDim.x / kWarp ? by_warp[lane_index()] : float2{};
    *this = {other.x, other.y};
    reduce_in_warp();
  }

  __device__ void reduce_in_warp() {
    peak = __uint_as_float(__reduce_max_sync(kAllLanes, __float_as_uint(peak)));
    squares = warp_reduce(squares, Sum());
  }
};

// A lane's weights meet columns 16t + 4j to 16t + 4j + 3 in matmul j of a unit, which looks for
// the first pair in word t of piece 2j, and the second in piece 2j + 1. Pieces are 16 bytes, and
// are swizzled by the slot. Neighbours in t swap a pair, so that each writes two words side by
// side.
__device__ uint2 swap_pairs(uint2 pairs, int quad) {
  const bool is_odd = quad / 4 % 2 != 0;
  const uint32_t other = __shfl_xor_sync(kAllLanes, is_odd ? pairs.x : pairs.y, 4);
  return is_odd ? uint2{other, pairs.y} : uint2{pairs.x, other};
}

__device__ std::byte* place_of(const PackedActivations& packed_x, int slot, int quad) {
  const int t = quad / 4 % 4;
  const int piece = (quad % 4 * 2 + t % 2) ^ slot % 8;
  return packed_x.data +
         (int64_t{quad / 16} * packed_x.slots + slot) * PackedActivations::kSlotBytes + piece * 16 +
         t / 2 * 8;
}

// The GEMM may start only once the kernels before this one have ended, so it can read the sorted
// pairs, and ask for their experts, without waiting for its input.
template <int kQuads>
__global__ void __launch_bounds__(kMaxThreads) narrow_rows(const __grid_constant__ Narrowing task) {
  if (task.slot_of_pair == nullptr) let_next_kernel_start();
  const int row = blockIdx.x;
  if (task.input.norm_weight != nullptr && row == 0 && warp_index() == 0) {
    prefetch(task.input.norm_weight, task.columns / 4 * 16);
  }
  const int rows = *task.rows.actual * (task.x_has_pairs ? task.pairs_per_row : 1);
  await_inputs();
  let_next_kernel_start();
  if (row >= rows) return;

  const int copies = task.x_has_pairs ? 1 : task.pairs_per_row;
  const int own_copy = min(lane_index(), copies - 1);
  const int own_slot =
      task.slot_of_pair != nullptr ? task.slot_of_pair[row * copies + own_copy] : row;
  const float* x = task.input.x.row(row);
  const int quads = task.groups * round_up(task.columns, kUnitColumns) / 4;
  const int batch_quads = kQuads * blockDim.x;

  Batch<kQuads> batch;
  RowStatistics statistics;
#pragma unroll 1
  for (int first = 0; first < quads; first += batch_quads) {
    statistics.squares += batch.load(task, x, first + threadIdx.x, quads);
#pragma unroll
    for (const float4& value : batch.values) statistics.peak = fmaxf(statistics.peak, peak(value));
  }
  statistics.reduce();
  const HalfRange range(statistics.peak);
  const float factor =
      task.input.normalize ? rsqrtf(statistics.squares / task.columns + task.input.epsilon) : 1;
  if (threadIdx.x < copies) task.packed_x.scales[own_slot] = range.back * factor;

#pragma unroll 1
  for (int first = 0; first < quads; first += batch_quads) {
    if (quads > batch_quads) batch.load(task, x, first + threadIdx.x, quads);
#pragma unroll
    for (int i = 0; i < kQuads; ++i) {
      const int quad = first + i * blockDim.x + threadIdx.x;
      if (quad - lane_index() >= quads) break;
      if (task.input.normed)
        store_quad(task.input.normed.row(row), 4 * quad, task.columns, batch.values[i] * factor);
      const auto write = [&](uint2 pairs, int place) {
        pairs = swap_pairs(pairs, quad);
#pragma unroll 1
        for (int copy = 0; copy < copies; ++copy) {
          const int slot = __shfl_sync(kAllLanes, own_slot, copy);
          if (quad < quads) *reinterpret_cast<uint2*>(place_of(task.packed_x, slot, place)) = pairs;
        }
      };
      const float4 scaled = batch.values[i] * range.into;
      write(narrow_quad(scaled), quad);
      if (task.packed_x.remainder_units > 0) write(narrow_remainders(scaled), quads + quad);
    }
  }
}

}  // namespace

// With few rows the time is that of one block, so each has more threads.
void enqueue(Queue& queue, const Narrowing& task) {
  const int rows = task.rows.maximum * (task.x_has_pairs ? task.pairs_per_row : 1);
  const int quads = task.groups * round_up(task.columns, kUnitColumns) / 4;
  const bool has_few_rows = rows <= 2 * queue.device.sm_count;
  const int batch = quads <= (has_few_rows ? 1024 : 256)    ? 2
                    : quads <= (has_few_rows ? 4096 : 2048) ? 4
                                                            : 8;
  const auto kernel = batch == 2 ? narrow_rows<2> : batch == 4 ? narrow_rows<4> : narrow_rows<8>;
  launch(queue, kernel, rows, std::min(round_up(ceil_div(quads, batch), kWarp), kMaxThreads), 0,
         task);
}

}  // namespace hf2q::cuda
