// Embedding rows. A warp decodes one unit, and the four lanes that own the token's row store it.
#include "backends/cuda/kernels/exact_unit.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kWarps = 8;

__global__ void look_up_rows(const __grid_constant__ Lookup task) {
  let_next_kernel_start();
  await_inputs();
  const int row = blockIdx.x;
  const int unit = blockIdx.y * kWarps + warp_index();
  if (row >= *task.rows.actual || unit >= task.table.units()) return;
  const Token token = task.tokens[row];

  float2 values[8];
  with_format(task.table.type, [&](auto format) {
    decode_exactly(format, task.table.tile(0, token / kTileRows), unit, token % kTileRows >= 8,
                   values);
  });
  if (lane_index() / 4 != token % 8) return;
  const float scale = task.table.factors != nullptr ? task.scale * *task.table.factors : task.scale;
#pragma unroll
  for (int i = 0; i < 8; i += 2) {
    const float4 quad = {values[i].x, values[i].y, values[i + 1].x, values[i + 1].y};
    store_quad(task.out.row(row), unit * kUnitColumns + lane_index() % 4 * 16 + 2 * i,
               task.table.columns, quad * scale);
  }
}

}  // namespace

void enqueue(Queue& queue, const Lookup& task) {
  launch(queue, look_up_rows, dim3(task.rows.maximum, ceil_div(task.table.units(), kWarps)),
         kWarps * kWarp, 0, task);
}

}  // namespace hf2q::cuda
