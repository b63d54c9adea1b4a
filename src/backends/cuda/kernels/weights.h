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

enum class CodeBook { kNone, kIq4, kFp4 };

enum class ScaleType { kNone, kF16, kE8M0, kE4M3 };

// Codes are fields of bits, unless they come in one of the ways of ternary.cuh.
enum class Packing { kFields, kTrits, kIq1 };

// A value is scale * group scale * level + min * group min, less the factors that a type lacks. A
// slab is the units that share a scale, and holds, in this order:
//
//   for each unit, the low bits of its codes, then any high bits; see `Format::pair`
//   the scales, then any mins, with one for row g beside one for row g + 8
//   any group scales, then any group mins: a word of low nibbles per owner, then the high bits
//   any tail: a few more bytes for each lane, which the type's own unit reads
//
// A type with `index_bits` has points of a codebook for its codes; see codebook.cuh.
struct Layout {
  int code_bits = 0;  // rounded up
  int zero = 0;       // level = code - zero, unless there is a book
  bool has_min = false;
  int group_bits = 0;  // of a group scale
  int group_columns = 32;
  int group_zero = 0;
  CodeBook book = CodeBook::kNone;
  int index_bits = 0;
  bool derives_signs = false;
  ScaleType scale_type = ScaleType::kF16;  // plain floats have none
  int block_columns = 32;                  // that share a scale, unless there are groups
  Packing packing = Packing::kFields;
  int tail_bytes = 0;  // of a lane

  constexpr bool is_float() const { return scale_type == ScaleType::kNone; }
  constexpr bool is_codebook() const { return index_bits > 0; }
  constexpr bool has_groups() const { return group_bits > 0 || is_codebook(); }
  constexpr int scale_columns() const { return has_groups() ? kStepColumns : block_columns; }
  constexpr int slab_units() const { return ceil_div(scale_columns(), kUnitColumns); }

  // Few files have such a type, so the usual GEMV leaves it out.
  constexpr bool is_rare() const {
    return is_codebook() || (code_bits <= 2 && !has_groups()) || scale_type == ScaleType::kE4M3 ||
           (is_float() && code_bits == 8);
  }

  constexpr int low_bits() const { return code_bits == 3 ? 2 : code_bits / 4 == 1 ? 4 : code_bits; }
  constexpr int high_bits() const { return code_bits - low_bits(); }
  // The room that a code takes once its parts are joined, or it has been looked up.
  constexpr int field_bits() const {
    return high_bits() > 0 || book != CodeBook::kNone ? 2 * low_bits() : low_bits();
  }
  constexpr int code_bytes() const {
    return 32 * (packing == Packing::kFields ? 4 * code_bits : 6);
  }

  // Lanes that have the same factor share one copy, which belongs to owner lane / this.
  constexpr int lanes_per_scale() const {
    return scale_columns() < kUnitColumns ? scale_columns() / 16 : 4;
  }
  constexpr int lanes_per_group() const { return group_columns / 16; }

  constexpr int scale_bits() const {
    return is_float() ? 0 : scale_type == ScaleType::kF16 ? 16 : 8;
  }
  constexpr int scale_bytes() const { return 32 / lanes_per_scale() * 2 * scale_bits() / 8; }
  constexpr int group_bytes() const { return 32 / lanes_per_group() * group_bits; }

  constexpr int scales_at() const { return slab_units() * code_bytes(); }
  constexpr int groups_at() const { return scales_at() + (has_min ? 2 : 1) * scale_bytes(); }
  constexpr int tail_at() const { return groups_at() + (has_min ? 2 : 1) * group_bytes(); }
  constexpr int slab_bytes() const { return tail_at() + 32 * tail_bytes; }
  constexpr int unit_bytes() const { return slab_bytes() / slab_units(); }
};

constexpr Layout layout_of(DType type) {
  switch (type) {
    case DType::kF32:
    case DType::kI32: return {.code_bits = 32, .scale_type = ScaleType::kNone};
    case DType::kF16:
    case DType::kBF16: return {.code_bits = 16, .scale_type = ScaleType::kNone};
    case DType::kF8_E4M3: return {.code_bits = 8, .scale_type = ScaleType::kNone};
    case DType::kQ4_0: return {.code_bits = 4, .zero = 8};
    case DType::kQ4_1: return {.code_bits = 4, .has_min = true};
    case DType::kQ5_0: return {.code_bits = 5, .zero = 16};
    case DType::kQ5_1: return {.code_bits = 5, .has_min = true};
    case DType::kQ8_0: return {.code_bits = 8, .zero = 128};
    case DType::kIQ4_NL: return {.code_bits = 4, .book = CodeBook::kIq4};
    case DType::kMXFP4:
      return {.code_bits = 4, .book = CodeBook::kFp4, .scale_type = ScaleType::kE8M0};
    case DType::kNVFP4:
      return {.code_bits = 4,
              .book = CodeBook::kFp4,
              .scale_type = ScaleType::kE4M3,
              .block_columns = 16};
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
      return {
          .code_bits = 2, .group_bits = 4, .group_columns = 16, .index_bits = 10, .tail_bytes = 4};
    case DType::kIQ3_XXS: return {.code_bits = 3, .index_bits = 8, .derives_signs = true};
    case DType::kIQ3_S: return {.code_bits = 3, .group_bits = 4, .index_bits = 9, .tail_bytes = 4};
    case DType::kQ1_0: return {.code_bits = 1, .block_columns = 128};
    case DType::kQ2_0: return {.code_bits = 2, .zero = 1, .block_columns = 64};
    case DType::kTQ2_0: return {.code_bits = 2, .zero = 1, .block_columns = 256};
    case DType::kTQ1_0:
      return {.code_bits = 2, .block_columns = 256, .packing = Packing::kTrits, .tail_bytes = 2};
    case DType::kIQ1_S: return {.code_bits = 2, .block_columns = 256, .packing = Packing::kIq1};
    case DType::kIQ1_M:
      return {.code_bits = 2, .block_columns = 256, .packing = Packing::kIq1, .tail_bytes = 3};
  }
  return {};
}

// How many units a warp copies to shared memory at a time.
constexpr int fetch_units(int unit_bytes) {
  return unit_bytes < 1024 ? kStepUnits : unit_bytes < 2048 ? 2 : 1;
}
constexpr int fetch_bytes(int unit_bytes) { return fetch_units(unit_bytes) * unit_bytes; }

constexpr int steps_of(const Weights& weights) { return ceil_div(weights.columns, kStepColumns); }

// Reorders whole tiles of rows as a file stores them.
struct Reordering {
  const std::byte* rows = nullptr;
  int row_bytes = 0;
  int block_size = 0;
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
