// Row pipelines that are only a norm of the whole row, with perhaps an addend and a factor, as
// between the sublayers of many models. A block keeps a row in registers.
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kNormQuads = 2;  // of a thread
constexpr int kMaxNormThreads = 1024;

struct NormLaunch {
  RowSteps norms[kPipelinesPerLaunch];
};

__global__ void __launch_bounds__(kMaxNormThreads)
    normalize_rows(const __grid_constant__ NormLaunch all) {
  __shared__ float by_warp[kMaxNormThreads / kWarp];
  let_next_kernel_start();
  const RowSteps& task = all.norms[blockIdx.y];
  const int row = blockIdx.x;
  const auto place = [](int i) { return i * blockDim.x + threadIdx.x; };
  const auto load = [&](const float* values, int i, float otherwise) {
    return values != nullptr && 4 * place(i) < task.width
               ? reinterpret_cast<const float4*>(values)[place(i)]
               : float4{otherwise, otherwise, otherwise, otherwise};
  };
  float4 weights[kNormQuads];
#pragma unroll
  for (int i = 0; i < kNormQuads; ++i) weights[i] = load(task.norm.weight, i, 1);
  const int rows = *task.rows.actual;
  await_inputs();
  if (row >= rows) return;

  float4 x[kNormQuads];
  float4 addends[kNormQuads];
  float squares = 0;
#pragma unroll
  for (int i = 0; i < kNormQuads; ++i) {
    x[i] = load(task.x.row(row), i, 0);
    addends[i] = load(task.addend ? task.addend.row(row) : nullptr, i, 0);
  }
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
    if (4 * place(i) >= task.width) break;
    // With no fused multiply-add, the bits are the same if the addend has a launch of its own.
    const auto finish = [&](float value, float addend) {
      return (__fmul_rn(value, factor) + addend) * task.factor;
    };
    reinterpret_cast<float4*>(task.out.row(row))[place(i)] = map_quads(finish, x[i], addends[i]);
  }
}

bool is_whole_row_norm(const RowSteps& steps) {
  const RowSteps::Norm& norm = steps.norm;
  const bool has_other_steps = steps.pick.width > 0 || steps.rope.width > 0 ||
                               steps.hadamard_width > 0 || steps.round.width > 0 || steps.gate ||
                               steps.pool;
  return !has_other_steps && norm.width == steps.width && norm.weights == steps.width &&
         steps.width % 4 == 0 && steps.width <= 4 * kNormQuads * kMaxNormThreads &&
         has_aligned_quads(steps.x) && has_aligned_quads(steps.addend) &&
         has_aligned_quads(steps.out) &&
         reinterpret_cast<uintptr_t>(norm.weight) % sizeof(float4) == 0;
}

}  // namespace

bool enqueue_whole_row_norms(Queue& queue, std::span<const RowSteps> pipelines) {
  if (!std::ranges::all_of(pipelines, is_whole_row_norm)) return false;
  NormLaunch all;
  std::ranges::copy(pipelines, all.norms);
  int rows = 0;
  int width = 0;
  for (const RowSteps& steps : pipelines) {
    rows = std::max(rows, steps.rows.maximum);
    width = std::max(width, steps.width);
  }
  launch(queue, normalize_rows, dim3(rows, pipelines.size()),
         round_up(ceil_div(width, 4 * kNormQuads), kWarp), 0, all);
  return true;
}

}  // namespace hf2q::cuda
