// Writes the packed activations that a GEMM reads. A block takes one row of x, in two passes: the
// first finds its scale and its norm.
#include "backends/cuda/kernels/common.cuh"
#include "backends/cuda/kernels/weights.h"

namespace hf2q::cuda {
namespace {

constexpr int kBatch = 4;

// A thread's next quads of a row, numbered through the packed activations' units. Loading them
// together overlaps the waits.
struct Batch {
  float4 x[kBatch];
  float4 weights[kBatch];

  __device__ void load(const Narrowing& task, const float* row, int first, int quads) {
    const int group_quads = quads / task.groups;
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const int quad = first + i * blockDim.x;
      const int group = task.groups > 1 ? quad / group_quads : 0;
      const int column = (quad - group * group_quads) * 4;
      x[i] = {};
      weights[i] = {1, 1, 1, 1};
      if (quad >= quads) continue;
      x[i] = load_quad(row + group * task.input.group_stride, column, task.columns);
      if (task.input.norm_weight != nullptr) {
        weights[i] = load_quad(task.input.norm_weight, column, task.columns);
      }
    }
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

__global__ void __launch_bounds__(1024) narrow_rows(const __grid_constant__ Narrowing task) {
  let_next_kernel_start();
  const int row = blockIdx.x;
  if (task.input.norm_weight != nullptr && row == 0 && warp_index() == 0) {
    prefetch(task.input.norm_weight, task.columns / 4 * 16);
  }
  const int rows = *task.rows.actual * (task.x_has_pairs ? task.pairs_per_row : 1);
  await_inputs();
  if (row >= rows) return;

  const int copies = task.x_has_pairs ? 1 : task.pairs_per_row;
  const int own_copy = min(lane_index(), copies - 1);
  const int own_slot =
      task.slot_of_pair != nullptr ? task.slot_of_pair[row * copies + own_copy] : row;
  const float* x = task.input.x.row(row);
  const int quads = task.groups * round_up(task.columns, kUnitColumns) / 4;
  const int batch_quads = kBatch * blockDim.x;

  Batch batch;
  float squares = 0;
  float largest = 0;
#pragma unroll 1
  for (int first = 0; first < quads; first += batch_quads) {
    batch.load(task, x, first + threadIdx.x, quads);
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      squares += dot(batch.x[i], batch.x[i]);
      largest = fmaxf(largest, peak(batch.x[i] * batch.weights[i]));
    }
  }
  const HalfRange range(block_reduce(largest, Max()));
  const float factor =
      task.input.normalize
          ? rsqrtf(block_reduce(squares, Sum()) / task.columns + task.input.epsilon)
          : 1;
  if (threadIdx.x < copies) task.packed_x.scales[own_slot] = range.back * factor;

#pragma unroll 1
  for (int first = 0; first < quads; first += batch_quads) {
    if (quads > batch_quads) batch.load(task, x, first + threadIdx.x, quads);
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const int quad = first + i * blockDim.x + threadIdx.x;
      const float4 weighted = batch.x[i] * batch.weights[i];
      if (task.input.normed)
        store_quad(task.input.normed.row(row), 4 * quad, task.columns, weighted * factor);
      const auto write = [&](uint2 pairs, int place) {
        pairs = swap_pairs(pairs, quad);
#pragma unroll 1
        for (int copy = 0; copy < copies; ++copy) {
          const int slot = __shfl_sync(kAllLanes, own_slot, copy);
          if (quad < quads) *reinterpret_cast<uint2*>(place_of(task.packed_x, slot, place)) = pairs;
        }
      };
      write(narrow_quad(weighted * range.into), quad);
      if (task.packed_x.remainder_units > 0)
        write(narrow_remainders(weighted * range.into), quads + quad);
    }
  }
}

}  // namespace

void enqueue(Queue& queue, const Narrowing& task) {
  const int quads = task.groups * round_up(task.columns, kUnitColumns) / 4;
  const int threads = std::min(round_up(ceil_div(quads, kBatch), kWarp), 1024);
  launch(queue, narrow_rows, task.rows.maximum * (task.x_has_pairs ? task.pairs_per_row : 1),
         threads, 0, task);
}

}  // namespace hf2q::cuda
