// Adds up the pieces of a GEMM's split items, in order, and writes their results. A thread takes
// four rows of the matrix for one slot.
#include "backends/cuda/kernels/matmul/gemm_output.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kThreads = 256;

__device__ float4 sum_of_pieces(const GemmLaunch& all, const GemmJob& job, int at) {
  constexpr int kBatch = 8;
  const int splits = all.cuts[job.index].splits.value;
  float4 total = {};
#pragma unroll 1
  for (int first = 0; first < splits; first += kBatch) {
    float4 parts[kBatch] = {};
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      if (first + i >= splits) break;
      parts[i] = __ldcg(reinterpret_cast<const float4*>(all.piece(job.piece + first + i) + at));
    }
#pragma unroll
    for (const float4& part : parts) total = total + part;
  }
  return total;
}

// The grid is [split items, slots, matmuls].
__global__ void __launch_bounds__(kThreads) join_pieces(const __grid_constant__ GemmLaunch all) {
  let_next_kernel_start();
  const GemmCut& cut = all.cuts[blockIdx.z];
  if (blockIdx.x >= cut.split_items) return await_inputs();
  const GemmJob job = GemmJob::at(
      all, all.job_ends[blockIdx.z] - (cut.split_items - blockIdx.x) * cut.splits.value);
  const MatmulOutput& matmul = all.matmuls[blockIdx.z];
  const int width = all.block_tiles(matmul) * kTileRows;
  const int place = 4 * (blockIdx.y * kThreads + threadIdx.x);
  const int slot = place / width;
  const int column = place % width;
  const int row = job.first_tile * kTileRows + column;
  if (slot >= job.slots || row >= matmul.weight.rows) return await_inputs();
  const QuadWriter writer(matmul, job, row);
  await_inputs();

  const int at = slot * all.piece_width() + column;
  const float4 addend = writer.addend(job.first_slot + slot);
  writer.write(job.first_slot + slot, sum_of_pieces(all, job, at),
               matmul.up ? sum_of_pieces(all, job, at + width) : float4{}, addend);
}

}  // namespace

void enqueue_join(Queue& queue, const GemmLaunch& all) {
  int items = 0;
  for (const GemmCut& cut : all.cuts) items = std::max(items, cut.split_items);
  if (items == 0) return;
  const int slots = std::min(all.rows.maximum, all.run_slots);
  launch(queue, join_pieces,
         dim3(items, ceil_div(slots * all.piece_width(), 4 * kThreads), all.count), kThreads, 0,
         all);
}

}  // namespace hf2q::cuda
