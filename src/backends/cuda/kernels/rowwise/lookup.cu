// Embedding rows. A warp decodes one unit, and the four lanes that own the token's row store it.
#include "backends/cuda/kernels/formats.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kWarps = 8;

template <DType kType>
__device__ void decode(Format<kType> format, const std::byte* tile, int unit, bool lower,
                       float2 (&values)[8]) {
  const std::byte* slab = tile + unit / format.kSlabUnits * format.kSlabBytes;
  if constexpr (kType == DType::kF32 || kType == DType::kBF16) {
    uint32_t words[format.kBits];
    load_words<format.kBits>(slab, words);
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      if constexpr (kType == DType::kF32) {
        values[i] = {__uint_as_float(lower ? words[4 * i + 2] : words[4 * i]),
                     __uint_as_float(lower ? words[4 * i + 3] : words[4 * i + 1])};
      } else {
        const uint32_t word = lower ? words[2 * i + 1] : words[2 * i];
        values[i] = {__uint_as_float(word << 16), __uint_as_float(word & 0xFFFF0000)};
      }
    }
  } else {
    const auto own = [&](half2 rows) { return lower ? __high2float(rows) : __low2float(rows); };
    const int in_slab = unit % format.kSlabUnits;
    const auto header = format.load_header(slab);
    const auto stored = format.load_codes(slab, in_slab);
    const auto codes = format.looked_up(stored, header, in_slab);
    const Factors all = format.factors(stored, header, in_slab);
    const float scale = format.kIsFloat ? 1 : own(all.scale) * own(all.group_scale);
    const float min = own(all.min) * own(all.group_min);
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      const float2 levels =
          __half22float2(lower ? format.pair(codes, 2 * i + 1) : format.pair(codes, 2 * i));
      values[i] = {__fmul_rn(scale, levels.x) + min, __fmul_rn(scale, levels.y) + min};
    }
  }
}

__global__ void look_up_rows(const __grid_constant__ Lookup task) {
  let_next_kernel_start();
  await_inputs();
  const int row = blockIdx.x;
  const int unit = blockIdx.y * kWarps + warp_index();
  if (row >= *task.rows.actual || unit >= task.table.units()) return;
  const Token token = task.tokens[row];

  float2 values[8];
  with_format(task.table.type, [&](auto format) {
    decode(format, task.table.tile(0, token / kTileRows), unit, token % kTileRows >= 8, values);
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
