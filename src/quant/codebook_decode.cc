#include <cstring>

#include "base/error.h"
#include "quant/codebook_blocks.h"
#include "quant/codebook_codec.h"
#include "quant/half.h"

namespace hf2q::quant {
namespace {

template <typename Block>
void decode_runs(std::span<const std::byte> bytes, float* values) {
  constexpr const auto& kCodebook = Block::kCodebook;
  constexpr int kPointValues = kCodebook.kPointValues;
  for (size_t at = 0; at < bytes.size(); at += sizeof(Block)) {
    Block block;
    std::memcpy(&block, &bytes[at], sizeof block);
    const float unit = f16_to_float(block.scale) * Block::kUnit;
    for (int r = 0; r < Block::kValues / CodebookRun::kValues; ++r) {
      const CodebookRun run = block.run(r);
      const float step = unit * static_cast<float>(2 * run.group_scale + 1);
      for (int i = 0; i < CodebookRun::kValues; ++i) {
        const int digit = kCodebook.digit(run.points[i / kPointValues], i % kPointValues);
        const int sign = 1 - 2 * (run.signs >> i & 1);
        *values++ = step * static_cast<float>(sign * kCodebook.levels[digit]);
      }
    }
  }
}

}  // namespace

void decode_codebook_blocks(DType type, std::span<const std::byte> bytes, std::span<float> values) {
  switch (type) {
    case DType::kIQ2_XXS: return decode_runs<BlockIQ2_XXS>(bytes, values.data());
    case DType::kIQ2_XS: return decode_runs<BlockIQ2_XS>(bytes, values.data());
    case DType::kIQ2_S: return decode_runs<BlockIQ2_S>(bytes, values.data());
    case DType::kIQ3_XXS: return decode_runs<BlockIQ3_XXS>(bytes, values.data());
    case DType::kIQ3_S: return decode_runs<BlockIQ3_S>(bytes, values.data());
    default: fail_invariant("the type has a codebook", __FILE__, __LINE__);
  }
}

}  // namespace hf2q::quant
