// Matmuls, by two routes. Either may expand weights to f16 and narrow x to f16, under a
// power-of-two scale, and both sum in f32. With F32 weights, such as a router's, they then also
// multiply what each side lost in narrowing.
//
// A GEMV serves a few tokens in one launch, and is bound by memory. A GEMM serves any number, from
// the packed activations that a Narrowing has written.
#pragma once

#include <span>

#include "backends/gpu/launches/views.h"
#include "base/arithmetic.h"
#include "graph/ops.h"

namespace hf2q::gpu {

// A driver may keep a matrix in GGUF order, or reorder it into a run of tiles, each a run of units.
// The last of each is filled up with zeros. The order of the bits within a unit is the driver's.
constexpr int kTileRows = 16;
constexpr int kUnitColumns = 64;

// One or more matrices of one shape.
struct Weights {
  const std::byte* data = nullptr;
  DType type = DType::kF32;
  int rows = 0;
  int columns = 0;
  int unit_bytes = 0;  // if they are in tiles
  int stack_rows = 0;  // if they are not: from the start of one matrix to that of the next
  // For F32 and BF16: a power of two by which a matmul brings them into the range of f16 before it
  // narrows them, and divides its sums afterwards.
  float scale = 1;
  const float* factors = nullptr;  // Matrix::scale for each, unless all are 1

  constexpr explicit operator bool() const { return data != nullptr; }
  constexpr int tiles() const { return ceil_div(rows, kTileRows); }
  constexpr int units() const { return ceil_div(columns, kUnitColumns); }
  constexpr int tile_bytes() const { return units() * unit_bytes; }
  constexpr const std::byte* tile(int matrix, int index) const {
    return data + (int64_t{matrix} * tiles() + index) * tile_bytes();
  }
};

// out = scale * table[token], exactly as the type decodes.
struct Lookup {
  Weights table;
  const Token* tokens = nullptr;
  Count rows;
  float scale = 1;
  Floats out;
};

// x, perhaps through an RMS norm of the whole row.
struct MatmulInput {
  Floats x;
  bool normalize = false;
  float epsilon = 0;
  const float* norm_weight = nullptr;
  Floats normed;         // if present, gets the result of the norm
  int group_stride = 0;  // from the first column of one group to that of the next
};

// What is added to a result, in this order. Any may be absent.
struct Addends {
  Floats first;
  Floats second;
  Floats gate;  // the sigmoid of its one channel scales the first
};

// out = gating(weight x + bias, up x + up_bias) + addends. Without `up`, only the gating's
// activation applies. A bias has a row for each matrix.
struct MatmulOutput {
  Weights weight;
  Weights up;
  Gating gating = {Activation::kIdentity};
  const float* bias = nullptr;
  const float* up_bias = nullptr;
  Addends addends;  // a GEMM takes only the first
  Floats out;

  constexpr bool is_gated() const { return up || gating.activation != Activation::kIdentity; }
  constexpr bool has_f32() const {
    return weight.type == DType::kF32 || (up && up.type == DType::kF32);
  }
  constexpr bool is_all_f32() const {
    return weight.type == DType::kF32 && (!up || up.type == DType::kF32);
  }
};

constexpr int kMatmulsPerLaunch = 8;
constexpr int kGemvTokens = 8;

// The experts that a router chose. Choice k of row r is pair r * top_k + k.
struct Choices {
  Indices ids;
  Floats weights;
  int top_k = 0;
};

// Consecutive slots that meet the same matrix.
struct SlotRun {
  int32_t matrix = 0;
  int32_t first = 0;
  int32_t count = 0;
};

// Pairs in the order of their experts, and then in their own.
struct SortedPairs {
  int32_t* slot_of_pair = nullptr;
  int32_t* pair_of_slot = nullptr;
  SlotRun* runs = nullptr;  // those not needed are empty
  int run_count = 0;
};

struct Gemv {
  enum class Kind {
    kDense,
    kIntoExperts,   // out has a row for each pair
    kOutOfExperts,  // x has a row for each pair, and out their weighted sum
    kSortedInto,    // as kIntoExperts, but reads an expert once for all its pairs; has a launch to
                    // itself
    kSortedOutOf,   // likewise, and both x and out have a row for each pair
  };

  Kind kind = Kind::kDense;
  bool is_invariant = false;  // its launch is cut into blocks as it would be for one token
  Count rows;
  int groups = 1;
  Choices choices;
  SortedPairs sorted;  // in runs of kGemvTokens
  MatmulInput input;
  MatmulOutput output;

  constexpr bool is_sorted() const {
    return kind == Kind::kSortedInto || kind == Kind::kSortedOutOf;
  }
};

// Up to kMatmulsPerLaunch, which must not depend on each other.
struct Gemvs {
  std::span<const Gemv> matmuls;
  Partials scratch;
};

// x as f16 in whole units of columns, each slot to be multiplied by its scale. The order is the
// driver's.
struct PackedActivations {
  static constexpr int kSlotAlignment = 8;
  static constexpr int kSlotBytes = 2 * kUnitColumns;

  std::byte* data = nullptr;
  float* scales = nullptr;
  int slots = 0;
  int remainder_units = 0;  // if not 0, the remainders of a unit lie this many units after it
};

// How many slots one block of a GEMM takes.
constexpr int kFewSlots = 32;
constexpr int kManySlots = 128;

struct PairSorting {
  Choices choices;
  Count rows;
  int experts = 0;
  int run_slots = 0;
  SortedPairs sorted;
};

// Writes the packed activations. Each group of columns starts a new unit.
struct Narrowing {
  MatmulInput input;
  Count rows;
  int columns = 0;  // in a group
  int groups = 1;
  int pairs_per_row = 1;
  bool x_has_pairs = false;               // a row for each pair, not one for all pairs of a token
  const int32_t* slot_of_pair = nullptr;  // without it, rows keep their places
  PackedActivations packed_x;
};

// With sorted pairs, each `out` has a row for each pair.
struct Gemms {
  PackedActivations packed_x;
  Count rows;
  int groups = 1;
  int run_slots = 0;
  SortedPairs sorted;
  Partials partials;  // without them, no blocks share a sum
  int count = 0;
  MatmulOutput matmuls[kMatmulsPerLaunch];
};

// Where the planner changes from one kernel to another. These change only speed.
struct Thresholds {
  // A projection takes GEMVs if it has no more tokens than this, and their passes after the first
  // meet no more weights than this.
  int max_gemv_rows = 0;
  int64_t max_restreamed_weights = 0;

  // A GEMM takes few slots at a time if it has no more tokens than many slots, and its runs
  // together then meet no more weights than this.
  int64_t max_few_slot_weights = 0;

  // Pairs are not sorted by expert if a few tokens' experts have fewer bytes than the first of
  // these, or if sorting would spare reading no more than the second.
  uint64_t sorted_expert_bytes = 0;
  int64_t max_repeated_expert_bytes = 0;

  // Sorted pairs take GEMVs up to this many to an expert, on average.
  int gemv_pairs_per_expert = 0;
};

}  // namespace hf2q::gpu
