// Decodes weights as they lie in a GGUF. The `*blocks.h` headers in `quant/` give each layout.
#pragma once
#include "formats/codebooks.slang"
#include "formats/levels.slang"

extension Matrix {
  float factor(int matrix) { return read_or(factors, matrix, 1.0); }
  int pieces() { return ceil_div(columns, 32); }

  Ptr<uint8_t> row(int matrix, int index) {
    return data + int64_t(matrix * stack_rows + index) * row_bytes;
  }

  // `row` may be one of another matrix with this type and shape.
  Piece load(Ptr<uint8_t> row, int index) {
    Piece piece = decode(row, index);
    piece.zero = uint(columns) >> 31;
    return piece;
  }

  Piece decode(Ptr<uint8_t> row, int index) {
    const uint block = uint(index) / 8;
    const uint part = uint(index) % 8;
    switch (type()) {
      case Type.kQ4_0: return load_small_block(row, index, false, false);
      case Type.kQ4_1: return load_small_block(row, index, true, false);
      case Type.kQ5_0: return load_small_block(row, index, false, true);
      case Type.kQ5_1: return load_small_block(row, index, true, true);
      case Type.kQ8_0: return load_q8_0(row, index);
      case Type.kQ2_K: return load_q2_k(row + 84 * block, part);
      case Type.kQ3_K: return load_q3_k(row + 110 * block, part);
      case Type.kQ4_K: return load_nibble_block(row + 144 * block, part, false);
      case Type.kQ5_K: return load_nibble_block(row + 176 * block, part, true);
      case Type.kQ6_K: return load_q6_k(row + 210 * block, part);
      case Type.kIQ2_XXS: return load_iq2_xxs(row + 66 * block, part, table);
      case Type.kIQ2_XS: return load_iq2_xs(row + 74 * block, part, table);
      case Type.kIQ2_S: return load_iq2_s(row + 82 * block, part, table);
      case Type.kIQ3_XXS: return load_iq3_xxs(row + 98 * block, part, table);
      case Type.kIQ3_S: return load_iq3_s(row + 110 * block, part, table);
      case Type.kIQ4_NL:
        return look_up_nibbles(load_unaligned(row + 18 * index + 2, 2), table,
                               load_half(row + 18 * index), 128);
      case Type.kIQ4_XS: return load_iq4_xs(row + 136 * block, part, table);
      case Type.kMXFP4: return load_mxfp4(row + 17 * index, table);
      case Type.kNVFP4: return load_nvfp4(row + uint(index) / 2 * 36, part % 2, table);
      case Type.kIQ1_S: return load_iq1_s(row + 50 * block, part, table);
      case Type.kIQ1_M: return load_iq1_m(row + 56 * block, part, table);
      case Type.kQ1_0: return load_q1_0(row + uint(index) / 4 * 18, part % 4);
      case Type.kQ2_0: return load_q2_0(row + uint(index) / 2 * 18, part % 2);
      case Type.kTQ1_0: return load_tq1_0(row + 54 * block, part);
      case Type.kTQ2_0: return load_tq2_0(row + 66 * block, part);
      default: return load_floats(row, index, columns);
    }
  }
}
