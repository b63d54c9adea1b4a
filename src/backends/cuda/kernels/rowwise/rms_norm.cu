// A block keeps a row in registers for each norm of a chain. A thread has the same channels in all
// of them, so it reads only results that it wrote itself.
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kMaxNormThreads = 1024;
constexpr int kNormQuads = kWidestChainedNorm / 4 / kMaxNormThreads;  // of a thread

struct NormLaunch {
  RowSteps norms[kPipelinesPerLaunch];
  int count = 0;
};

using OwnQuads = float4[kNormQuads];

__device__ int own_quad(int i) { return i * blockDim.x + threadIdx.x; }

__device__ void load_own(OwnQuads& quads, const float* row, int width, float otherwise) {
#pragma unroll
  for (int i = 0; i < kNormQuads; ++i) {
    quads[i] = row != nullptr && 4 * own_quad(i) < width
                   ? reinterpret_cast<const float4*>(row)[own_quad(i)]
                   : float4{otherwise, otherwise, otherwise, otherwise};
  }
}

// `by_warp` is scratch that no other norm of the chain uses.
__device__ void normalize_row(const RowSteps& task, const OwnQuads& weights, float* by_warp) {
  const int row = blockIdx.x;
  OwnQuads x;
  OwnQuads addends;
  load_own(x, task.x.row(row), task.width, 0);
  load_own(addends, task.addend ? task.addend.row(row) : nullptr, task.width, 0);
  float squares = 0;
#pragma unroll
  for (int i = 0; i < kNormQuads; ++i) {
    squares += dot(x[i], x[i]);
    x[i] = x[i] * weights[i];
  }
  squares = warp_reduce(squares, Sum());
  if (lane_index() == 0) by_warp[threadIdx.x / kWarp] = squares;
  __syncthreads();
  squares = warp_reduce(lane_index() < blockDim.x / kWarp ? by_warp[lane_index()] : 0, Sum());
  const float factor = rsqrtf(__fdividef(squares, task.width) + task.norm.epsilon);
#pragma unroll
  for (int i = 0; i < kNormQuads; ++i) {
    if (4 * own_quad(i) >= task.width) break;
    // With no fused multiply-add, the bits are the same if the addend has a launch of its own.
    const auto finish = [&](float value, float addend) {
      return (__fmul_rn(value, factor) + addend) * task.factor;
    };
    reinterpret_cast<float4*>(task.out.row(row))[own_quad(i)] = map_quads(finish, x[i], addends[i]);
  }
}

__global__ void __launch_bounds__(kMaxNormThreads)
    normalize_rows(const __grid_constant__ NormLaunch all) {
  __shared__ float by_warp[kPipelinesPerLaunch][kMaxNormThreads / kWarp];
  let_next_kernel_start();
  const int width = all.norms[0].width;
  OwnQuads weights;
  load_own(weights, all.norms[0].norm.weight, width, 1);
#pragma unroll 1
  for (int i = 1; i < all.count && blockIdx.x == 0 && warp_index() == 0; ++i) {
    if (all.norms[i].norm.weight != nullptr) prefetch(all.norms[i].norm.weight, 4 * width);
  }
  const int rows = *all.norms[0].rows.actual;
  await_inputs();
  if (blockIdx.x >= rows) return;

#pragma unroll 1
  for (int i = 0; i < all.count; ++i) {
    if (i > 0) load_own(weights, all.norms[i].norm.weight, width, 1);
    normalize_row(all.norms[i], weights, by_warp[i]);
  }
}

}  // namespace

void enqueue(Queue& queue, const NormChain& task) {
  NormLaunch all = {.count = static_cast<int>(task.norms.size())};
  std::ranges::copy(task.norms, all.norms);
  const RowSteps& first = task.norms.front();
  launch(queue, normalize_rows, first.rows.maximum,
         round_up(ceil_div(first.width, 4 * kNormQuads), kWarp), 0, all);
}

}  // namespace hf2q::cuda
