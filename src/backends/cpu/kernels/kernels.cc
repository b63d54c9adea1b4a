// Compiled once for each instruction set.
#include "backends/cpu/kernels/attention.h"
#include "backends/cpu/kernels/block_matmul.h"
#include "backends/cpu/kernels/delta.h"

namespace hf2q::cpu::HF2Q_SET {
namespace {

void multiply_floats(const WeightRows& weights, const MatmulInput& input, const int32_t* token_rows,
                     int token_count, Array out) {
  const float* inputs[kMaxMatmulTokens];
  for (int t = 0; t < token_count; ++t) inputs[t] = input.values.row(token_rows[t]);
  alignas(kCacheLine) float sums[kMaxMatmulTokens * kBlockRows];
  RowBlock block;
  block.type = weights.type;
  block.width = weights.columns;
  for (int first_row = 0; first_row < weights.rows; first_row += kBlockRows) {
    point_at_rows(weights, first_row, block.rows);
    block.upcoming = after_row(weights, first_row + kBlockRows);
    score_rows(block, inputs, token_count, sums);
    for (int t = 0; t < token_count; ++t) {
      for_each_vector(min(kBlockRows, weights.rows - first_row), [&](int r, int lanes) {
        store(out.row(t) + first_row + r, load(sums + t * kBlockRows + r), lanes);
      });
    }
  }
}

auto matmul_for(DType type) {
  switch (type) {
    case DType::kQ4_0: return multiply_blocks<BlockQ4_0>;
    case DType::kQ4_1: return multiply_blocks<BlockQ4_1>;
    case DType::kQ5_0: return multiply_blocks<BlockQ5_0>;
    case DType::kQ5_1: return multiply_blocks<BlockQ5_1>;
    case DType::kQ8_0: return multiply_blocks<BlockQ8_0>;
    case DType::kQ2_K: return multiply_blocks<BlockQ2_K>;
    case DType::kQ3_K: return multiply_blocks<BlockQ3_K>;
    case DType::kQ4_K: return multiply_blocks<BlockQ4_K>;
    case DType::kQ5_K: return multiply_blocks<BlockQ5_K>;
    case DType::kQ6_K: return multiply_blocks<BlockQ6_K>;
    case DType::kIQ4_NL: return multiply_blocks<BlockIQ4_NL>;
    case DType::kIQ4_XS: return multiply_blocks<BlockIQ4_XS>;
    case DType::kMXFP4: return multiply_blocks<BlockMXFP4>;
    case DType::kIQ2_XXS: return multiply_blocks<BlockIQ2_XXS>;
    case DType::kIQ2_XS: return multiply_blocks<BlockIQ2_XS>;
    case DType::kIQ2_S: return multiply_blocks<BlockIQ2_S>;
    case DType::kIQ3_XXS: return multiply_blocks<BlockIQ3_XXS>;
    case DType::kIQ3_S: return multiply_blocks<BlockIQ3_S>;
    case DType::kIQ1_S: return multiply_blocks<BlockIQ1_S>;
    case DType::kIQ1_M: return multiply_blocks<BlockIQ1_M>;
    case DType::kTQ1_0: return multiply_blocks<BlockTQ1_0>;
    case DType::kTQ2_0: return multiply_blocks<BlockTQ2_0>;
    case DType::kQ1_0: return multiply_blocks<BlockQ1_0>;
    case DType::kQ2_0: return multiply_blocks<BlockQ2_0>;
    case DType::kNVFP4: return multiply_blocks<BlockNVFP4>;
    case DType::kF8_E4M3:
    case DType::kF32:
    case DType::kF16:
    case DType::kBF16: return multiply_floats;
    case DType::kI32: break;  // it has no route
  }
  __builtin_trap();
}

void multiply(const WeightRows& weights, const MatmulInput& input, TokenRange tokens, Array out) {
  int32_t rows[kMaxMatmulTokens];
  for (int t = 0; t < tokens.count; ++t) {
    rows[t] = tokens.list ? tokens.list[tokens.first + t] : tokens.first + t;
  }
  matmul_for(weights.type)(weights, input, rows, tokens.count, out);
}

}  // namespace

constinit const Kernels kKernels = {
    .lanes = kLanes,
    .quantize = quantize,
    .multiply = multiply,
    .score_rows = score_keys,
    .weigh_scores = weigh_scores,
    .mix_rows = mix_rows,
    .update_delta = update_delta,
    .update_scan = update_scan,
    .decay_channels = decay_channels,
    .dot = dot,
    .normalize = normalize,
    .layer_norm = layer_norm,
    .scale_add = scale_add,
    .add_matmuls = add_matmuls,
    .gate = gate,
    .soft_cap = soft_cap,
    .softmax = softmax,
    .upcast = upcast,
    .narrow = narrow,
    .compress = compress,
    .hadamard = hadamard,
    .rotate = rotate,
    .stream = stream,
};

}  // namespace hf2q::cpu::HF2Q_SET
