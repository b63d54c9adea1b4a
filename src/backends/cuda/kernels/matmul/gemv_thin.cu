// A GEMV with a few long rows, such as a hyper-connection's. Shared out by rows, it would keep only
// two SMs busy. So each block takes some columns for one token, and the last to end adds them up.
#include "backends/cuda/kernels/exact_unit.cuh"
#include "backends/cuda/kernels/matmul/gemv_plan.h"

namespace hf2q::cuda {
namespace {

// A warp takes one unit of one tile.
constexpr int kThinTiles = kWarp / kTileRows;
constexpr int kThinUnits = 8;

// What some columns contribute: a sum for each row, and then the sum of the squares of x.
using ThinSums = float[kWarp + 1];

struct ThinLaunch : Gemv {
  Partials partials;
};

// By one warp, in which a lane has a row. Returns whether all blocks have now left their sums.
__device__ bool leave_sums(const ThinSums (&by_unit)[kThinUnits], ThinSums& out, int32_t* counter) {
  float sum = 0;
  float squares = 0;
#pragma unroll
  for (const ThinSums& unit : by_unit) sum += unit[lane_index()], squares += unit[kWarp];
  out[lane_index()] = sum;
  if (lane_index() == 0) out[kWarp] = squares;
  __syncwarp();
  const bool is_last = lane_index() == 0 && add_in_order(counter, 1) == gridDim.x;
  if (is_last) *counter = 0;
  __syncwarp();
  return uniform(is_last);
}

__device__ void write_totals(const Gemv& task, const ThinSums* by_block) {
  const Weights& weight = task.output.weight;
  float total = 0;
  float squares = 0;
#pragma unroll 1
  for (int first = 0; first < gridDim.x; first += kWarp) {
    const auto load = [&](int block, int i) {
      return first + block < gridDim.x ? __ldcg(&by_block[first + block][i]) : 0;
    };
    squares += load(lane_index(), kWarp);
#pragma unroll
    for (int block = 0; block < kWarp; ++block) total += load(block, lane_index());
  }
  const float mean_square = __fdividef(warp_reduce(squares, Sum()), weight.columns);
  if (task.input.normalize) total *= rsqrtf(mean_square + task.input.epsilon);
  if (weight.factors != nullptr) total *= *weight.factors;
  if (lane_index() < weight.rows) task.output.out.row(blockIdx.y)[lane_index()] = total;
}

__global__ void __launch_bounds__(kThinTiles* kThinUnits* kWarp)
    multiply_thin_matrix(const __grid_constant__ ThinLaunch task) {
  __shared__ ThinSums by_unit[kThinUnits];
  let_next_kernel_start();
  const Weights& weight = task.output.weight;
  const int token = blockIdx.y;
  const int warp = warp_index();
  const int tile = warp / kThinUnits;
  const int unit = blockIdx.x * kThinUnits + warp % kThinUnits;
  float2 weights[2][8] = {};
  if (tile < weight.tiles() && unit < weight.units()) {
    with_format(weight.type, [&](auto format) {
      decode_exactly(format, weight.tile(0, tile), unit, /*lower=*/false, weights[0]);
      decode_exactly(format, weight.tile(0, tile), unit, /*lower=*/true, weights[1]);
    });
  }
  const bool is_present = token < *task.rows.actual;
  await_inputs();
  if (!is_present) return;

  float sums[2] = {};
  float squares = 0;
#pragma unroll
  for (int i = 0; i < 8; i += 2) {
    const int column = unit * kUnitColumns + lane_index() % 4 * 16 + 2 * i;
    const float4 x = load_quad(task.input.x.row(token), column, weight.columns);
    squares += dot(x, x);
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      const float2* pairs = weights[lower] + i;
      sums[lower] += dot(x, {pairs[0].x, pairs[0].y, pairs[1].x, pairs[1].y});
    }
  }
  ThinSums& own = by_unit[warp % kThinUnits];
#pragma unroll
  for (int lower = 0; lower < 2; ++lower) {
    const float sum = warp_reduce<4>(sums[lower], Sum());
    if (lane_index() % 4 == 0) own[tile * kTileRows + 8 * lower + lane_index() / 4] = sum;
  }
  squares = warp_reduce<4>(squares, Sum());
  if (tile == 0 && lane_index() == 0) own[kWarp] = squares;
  __syncthreads();

  auto* by_block = reinterpret_cast<ThinSums*>(task.partials.sums) + token * gridDim.x;
  if (warp == 0 && leave_sums(by_unit, by_block[blockIdx.x], task.partials.counters + token))
    write_totals(task, by_block);
}

}  // namespace

bool is_thin(const Gemv& matmul) {
  const MatmulOutput& output = matmul.output;
  const bool has_other_steps = output.is_gated() || output.bias != nullptr ||
                               output.addends.first || matmul.input.norm_weight != nullptr ||
                               matmul.input.normed;
  return matmul.kind == Gemv::Kind::kDense && matmul.groups == 1 && !has_other_steps &&
         matmul.rows.maximum <= kGemvTokens && output.weight.tiles() <= kThinTiles &&
         output.weight.columns >= kMinThinColumns;
}

void enqueue_thin(Queue& queue, const Gemv& matmul, Partials partials) {
  const dim3 grid(ceil_div(matmul.output.weight.units(), kThinUnits), matmul.rows.maximum);
  launch(queue, multiply_thin_matrix, grid, kThinTiles * kThinUnits * kWarp, 0,
         ThinLaunch{matmul, partials});
}

}  // namespace hf2q::cuda
