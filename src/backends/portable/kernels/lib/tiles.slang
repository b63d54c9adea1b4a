// Products of 16 x 16 tiles: f16 operands in shared memory, and f32 sums in registers. A team of
// 32 threads holds a tile of sums together, and all of them must make each call.
//
// MATRIX is the side of the device's matrix instructions, or 0 to do without them. The kernel
// defines `groupshared uint4 staging[]` first. Offsets and strides count its elements, which are
// octets of f16 or quads of f32.
#pragma once
#include "views.slang"

static const int kTeam = 32;

#if MATRIX == 0

// Member m has rows m / 4 and m / 4 + 8, and of each the quad m % 4.
struct Operand {
  int offset;
  int stride;
  bool is_transposed;
}

// A row of the left operand lies in a row of memory.
Operand load_left(int offset, int stride, int member) {
  return {offset + member / 4 * stride, stride, false};
}

// If the right one is transposed, so does each of its columns.
Operand load_right(int offset, int stride, bool is_transposed, int member) {
  return {is_transposed ? offset + member % 4 * 4 * stride : 2 * offset + member % 4, stride,
          is_transposed};
}
typealias Left = Operand;
typealias Right = Operand;

struct Sums {
  float4 rows[2];

  [mutating] void clear() { rows = {0, 0}; }

  [mutating] void add_product(Left left, Right right) {
    [loop] for (int quad = 0; quad < 4; ++quad) {
      float4 others[4];
      [ForceUnroll] for (int i = 0; i < 4; ++i) {
        others[i] = right.is_transposed ? half_quad(2 * (right.offset + i * right.stride) + quad)
                                        : half_quad(right.offset +
                                                    2 * (4 * quad + i) * right.stride);
      }
      [ForceUnroll] for (int row = 0; row < 2; ++row) {
        const float4 own = half_quad(2 * (left.offset + 8 * row * left.stride) + quad);
        [ForceUnroll] for (int i = 0; i < 4; ++i) {
          if (right.is_transposed) {
            rows[row][i] = add_dot(rows[row][i], own, others[i]);
          } else {
            rows[row] = fma(float4(own[i]), others[i], rows[row]);
          }
        }
      }
    }
  }

  void store(int offset, int stride, int member) {
    [ForceUnroll] for (int row = 0; row < 2; ++row) {
      staging[offset + (member / 4 + 8 * row) * stride + member % 4] = asuint(rows[row]);
    }
  }

  [mutating] void load(int offset, int stride, int member) {
    [ForceUnroll] for (int row = 0; row < 2; ++row) {
      rows[row] = asfloat(staging[offset + (member / 4 + 8 * row) * stride + member % 4]);
    }
  }

  static float4 half_quad(int index) {
    const uint4 octet = staging[index >> 1];
    return unpack_quad((index & 1) == 0 ? octet.xy : octet.zw);
  }
}

#elif defined(METAL)

// A team is a SIMD group, and a tile is four of its matrices, row by row.
__target_intrinsic(metal, "simdgroup_half8x8") struct Halves {};
__target_intrinsic(metal, "simdgroup_float8x8") struct Singles {};

void load_matrix(out Halves matrix, __ref uint4 start, int stride, bool is_transposed) {
  __intrinsic_asm "simdgroup_load(*$0, (const half threadgroup*)$1, ulong(8 * $2), ulong2(0), $3)";
}
void load_matrix(out Singles matrix, __ref uint4 start, int stride) {
  __intrinsic_asm "simdgroup_load(*$0, (const float threadgroup*)$1, ulong(4 * $2))";
}
void store_matrix(Singles matrix, __ref uint4 start, int stride) {
  __intrinsic_asm "simdgroup_store($0, (float threadgroup*)$1, ulong(4 * $2))";
}
Singles zero_matrix() { __intrinsic_asm "make_filled_simdgroup_matrix<float, 8, 8>(0.0f)"; }
void multiply_accumulate(inout Singles sums, Halves left, Halves right) {
  __intrinsic_asm "simdgroup_multiply_accumulate(*$0, $1, $2, *$0)";
}

struct Operand {
  Halves parts[4];
}
typealias Left = Operand;
typealias Right = Operand;

Right load_right(int offset, int stride, bool is_transposed, int member) {
  Operand tile;
  [ForceUnroll] for (int i = 0; i < 4; ++i) {
    const int2 place = is_transposed ? int2(i % 2, i / 2) : int2(i / 2, i % 2);
    load_matrix(tile.parts[i], staging[offset + 8 * place.x * stride + place.y], stride,
                is_transposed);
  }
  return tile;
}

Left load_left(int offset, int stride, int member) {
  return load_right(offset, stride, false, member);
}

struct Sums {
  Singles parts[4];

  [mutating] void clear() {
    [ForceUnroll] for (int i = 0; i < 4; ++i) parts[i] = zero_matrix();
  }

  [mutating] void add_product(Left left, Right right) {
    [ForceUnroll] for (int k = 0; k < 2; ++k) {
      [ForceUnroll] for (int i = 0; i < 4; ++i) {
        multiply_accumulate(parts[i], left.parts[(i & 2) + k], right.parts[2 * k + i % 2]);
      }
    }
  }

  void store(int offset, int stride, int member) {
    [ForceUnroll] for (int i = 0; i < 4; ++i) {
      store_matrix(parts[i], staging[offset + i / 2 * 8 * stride + i % 2 * 2], stride);
    }
  }

  [mutating] void load(int offset, int stride, int member) {
    [ForceUnroll] for (int i = 0; i < 4; ++i) {
      load_matrix(parts[i], staging[offset + i / 2 * 8 * stride + i % 2 * 2], stride);
    }
  }
}

#else

// With matrices of 16, a team is a subgroup. With matrices of 8, it is four subgroups of 8 lanes,
// and each has a quarter of the sums.
using namespace linalg;
typealias LeftMatrix =
    CoopMat<half, MemoryScope.Subgroup, MATRIX, MATRIX, CoopMatMatrixUse.MatrixA>;
typealias RightMatrix =
    CoopMat<half, MemoryScope.Subgroup, MATRIX, MATRIX, CoopMatMatrixUse.MatrixB>;
typealias SumMatrix =
    CoopMat<float, MemoryScope.Subgroup, MATRIX, MATRIX, CoopMatMatrixUse.MatrixAccumulator>;
static const CoopMatMatrixLayout kByRows = CoopMatMatrixLayout.RowMajor;
static const int kParts = 16 / MATRIX;

// In eights.
int first_row(int member) { return kParts == 1 ? 0 : member / 16; }
int first_column(int member) { return kParts == 1 ? 0 : member / 8 % 2; }

struct Left {
  LeftMatrix parts[kParts];
}

struct Right {
  RightMatrix parts[kParts];
}

Left load_left(int offset, int stride, int member) {
  Left tile;
  [ForceUnroll] for (int k = 0; k < kParts; ++k) {
    tile.parts[k] =
        LeftMatrix.Load<kByRows>(staging, offset + 8 * first_row(member) * stride + k, stride);
  }
  return tile;
}

Right load_right(int offset, int stride, bool is_transposed, int member) {
  Right tile;
  [ForceUnroll] for (int k = 0; k < kParts; ++k) {
    if (is_transposed) {
      tile.parts[k] = RightMatrix.Load<CoopMatMatrixLayout.ColumnMajor>(
          staging, offset + 8 * first_column(member) * stride + k, stride);
    } else {
      tile.parts[k] = RightMatrix.Load<kByRows>(staging, offset + 8 * k * stride +
                                                first_column(member), stride);
    }
  }
  return tile;
}

struct Sums {
  SumMatrix matrix;

  [mutating] void clear() { matrix = SumMatrix(0.0); }

  [mutating] void add_product(Left left, Right right) {
    [ForceUnroll] for (int k = 0; k < kParts; ++k) {
      matrix = coopMatMulAdd<float, false>(left.parts[k], right.parts[k], matrix);
    }
  }

  void store(int offset, int stride, int member) {
    matrix.Store<kByRows>(staging, offset + own_start(stride, member), stride);
  }

  [mutating] void load(int offset, int stride, int member) {
    matrix = SumMatrix.Load<kByRows>(staging, offset + own_start(stride, member), stride);
  }

  static int own_start(int stride, int member) {
    return 8 * first_row(member) * stride + 2 * first_column(member);
  }
}

#endif
