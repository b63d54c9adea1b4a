// How matrices lie on the device: the stored bits, reordered so that each lane of a warp loads the
// very values that a tensor-core MMA wants from it.
//
// A matrix is a run of tiles, of 16 rows each, and a tile is a run of units, of 64 columns each.
// With g = lane / 4 and t = lane % 4, a lane owns columns 16t to 16t + 15 of rows g and g + 8 in
// every unit. It takes them as 16 pairs: pair p is columns 16t + p / 2 * 2 and the next, in row
// g + p % 2 * 8. The last tile and the last unit are filled up with zeros.
#pragma once

#include "backends/cuda/kernels/queue.h"
#include "base/arithmetic.h"
#include "quant/dtype.h"

namespace hf2q::cuda {

constexpr int kStepUnits = 4;  // kernels take this many units at a time
constexpr int kStepColumns = kStepUnits * kUnitColumns;

enum class CodeBook { kNone, kIq4, kMxfp4 };

// A value is scale * group scale * level + min * group min, less the factors that a type lacks. A
// slab is the units that share a scale, and holds, in this order:
//
//   for each unit, the low bits of its codes, then any high bits; see `Format::pair`
//   the scales, then any mins, as an f16 for row g beside one for row g + 8
//   any group scales, then any group mins: a word of low nibbles per owner, then the high bits
//
// A type with `index_bits` has points of a codebook for its codes; see codebook.cuh.
struct Layout {
  int code_bits = 0;  // 16 and 32 are plain floats
  int zero = 0;       // level = code - zero, unless there is a book
  bool has_min = false;
  int group_bits = 0;  // of a group scale
  int group_columns = 32;
  int group_zero = 0;
  CodeBook book = CodeBook::kNone;
  int index_bits = 0;
  bool derives_signs = false;

  constexpr bool is_float() const { return code_bits >= 16; }
  constexpr bool is_codebook() const { return index_bits > 0; }
  constexpr bool has_groups() const { return group_bits > 0 || is_codebook(); }
  constexpr int slab_units() const { return has_groups() ? kStepUnits : 1; }

  constexpr int low_bits() const { return code_bits == 3 ? 2 : code_bits / 4 == 1 ? 4 : code_bits; }
  constexpr int high_bits() const { return code_bits - low_bits(); }
  // The room that a code takes once its parts are joined, or it has been looked up.
  constexpr int field_bits() const {
    return high_bits() > 0 || book != CodeBook::kNone ? 2 * low_bits() : low_bits();
  }
  constexpr int code_bytes() const { return code_bits * kTileRows * kUnitColumns / 8; }

  // Lanes that have the same factor share one copy, which belongs to owner lane / this.
  constexpr int lanes_per_scale() const { return has_groups() ? 4 : 2; }
  constexpr int lanes_per_group() const { return group_columns / 16; }

  constexpr int scale_bytes() const {
    return is_float() ? 0 : 32 / lanes_per_scale() * (book == CodeBook::kMxfp4 ? 2 : 4);
  }
  constexpr int group_bytes() const { return 32 / lanes_per_group() * group_bits; }

  constexpr int scales_at() const { return slab_units() * code_bytes(); }
  constexpr int groups_at() const { return scales_at() + (has_min ? 2 : 1) * scale_bytes(); }
  constexpr int high_indices_at() const { return groups_at() + (has_min ? 2 : 1) * group_bytes(); }
  constexpr bool has_high_indices() const { return is_codebook() && !derives_signs; }
  constexpr int slab_bytes() const { return high_indices_at() + (has_high_indices() ? 32 * 4 : 0); }
  constexpr int unit_bytes() const { return slab_bytes() / slab_units(); }
};

constexpr Layout layout_of(DType type) {
  switch (type) {
    case DType::kF32:
    case DType::kI32: return {.code_bits = 32};
    case DType::kF16:
    case DType::kBF16: return {.code_bits = 16};
    case DType::kQ4_0: return {.code_bits = 4, .zero = 8};
    case DType::kQ4_1: return {.code_bits = 4, .has_min = true};
    case DType::kQ5_0: return {.code_bits = 5, .zero = 16};
    case DType::kQ5_1: return {.code_bits = 5, .has_min = true};
    case DType::kQ8_0: return {.code_bits = 8, .zero = 128};
    case DType::kIQ4_NL: return {.code_bits = 4, .book = CodeBook::kIq4};
    case DType::kMXFP4: return {.code_bits = 4, .book = CodeBook::kMxfp4};
    case DType::kQ2_K:
      return {.code_bits = 2, .has_min = true, .group_bits = 4, .group_columns = 16};
    case DType::kQ3_K:
      return {.code_bits = 3, .zero = 4, .group_bits = 6, .group_columns = 16, .group_zero = 32};
    case DType::kQ4_K: return {.code_bits = 4, .has_min = true, .group_bits = 6};
    case DType::kQ5_K: return {.code_bits = 5, .has_min = true, .group_bits = 6};
    case DType::kQ6_K:
      return {.code_bits = 6, .zero = 32, .group_bits = 8, .group_columns = 16, .group_zero = 128};
    case DType::kIQ4_XS:
      return {.code_bits = 4, .group_bits = 6, .group_zero = 32, .book = CodeBook::kIq4};
    case DType::kIQ2_XXS: return {.code_bits = 2, .index_bits = 8, .derives_signs = true};
    case DType::kIQ2_XS:
      return {.code_bits = 2,
              .group_bits = 4,
              .group_columns = 16,
              .index_bits = 9,
              .derives_signs = true};
    case DType::kIQ2_S:
      return {.code_bits = 2, .group_bits = 4, .group_columns = 16, .index_bits = 10};
    case DType::kIQ3_XXS: return {.code_bits = 3, .index_bits = 8, .derives_signs = true};
    case DType::kIQ3_S: return {.code_bits = 3, .group_bits = 4, .index_bits = 9};
    default: return {};  // of a type that has no kernels
  }
}

constexpr int steps_of(const Weights& weights) { return ceil_div(weights.columns, kStepColumns); }

// Reorders whole tiles of rows as a file stores them.
struct Reordering {
  const std::byte* rows = nullptr;
  int row_bytes = 0;
  int block_bytes = 0;
  int tiles = 0;
  DType type = DType::kF32;
  int columns = 0;
  std::byte* out = nullptr;
};

void enqueue(Queue& queue, const Reordering& task);

// Raises `peak`, which holds a float's bits, to the largest magnitude among F32 or BF16 values.
struct PeakSearch {
  const std::byte* values = nullptr;
  uint64_t bytes = 0;  // a multiple of 16
  DType type = DType::kF32;
  uint32_t* peak = nullptr;
};

void enqueue(Queue& queue, const PeakSearch& task);

}  // namespace hf2q::cuda
