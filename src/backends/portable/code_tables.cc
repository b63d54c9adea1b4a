#include "backends/portable/code_tables.h"

#include <bit>

#include "quant/blocks.h"
#include "quant/ternary_blocks.h"

namespace hf2q::portable {

CodeTables::CodeTables() : words(4, std::bit_cast<uint32_t>(1.0F)) {
  const auto begin_table = [&](std::initializer_list<DType> types) {
    for (const DType type : types) starts[type] = static_cast<int>(words.size());
  };
  const auto add_nibbles = [&](std::initializer_list<DType> types, const int8_t* values, int zero) {
    begin_table(types);
    for (int byte = 0; byte < 256; ++byte) {
      words.push_back((values[byte & 15] + zero) | (values[byte >> 4] + zero) << 16);
    }
  };
  const auto add_codebook = [&](std::initializer_list<DType> types, const auto& codebook) {
    begin_table(types);
    for (int point = 0; point < codebook.kPoints; ++point) {
      for (int i = 0; i < codebook.kPointValues; ++i) {
        if (i % 4 == 0) words.push_back(0);
        words.back() |= codebook.levels[codebook.digit(point, i)] << i % 4 * 8;
      }
    }
  };
  add_nibbles({DType::kIQ4_NL, DType::kIQ4_XS}, kIq4Values, 128);
  add_nibbles({DType::kMXFP4, DType::kNVFP4}, kMxfp4Values, 64);
  add_codebook({DType::kIQ1_S, DType::kIQ1_M}, kIq1Codebook);
  add_codebook({DType::kIQ2_XXS}, kIq2XxsCodebook);
  add_codebook({DType::kIQ2_XS}, kIq2XsCodebook);
  add_codebook({DType::kIQ2_S}, kIq2SCodebook);
  add_codebook({DType::kIQ3_XXS}, kIq3XxsCodebook);
  add_codebook({DType::kIQ3_S}, kIq3SCodebook);
}

}  // namespace hf2q::portable
