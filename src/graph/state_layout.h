// What a model remembers of a sequence. Layers declare it here; `state/` hands out pages and
// slots by number; a back end holds the memory.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "quant/dtype.h"

namespace hf2q {

constexpr int kUnbounded = std::numeric_limits<int>::max();

// Which rows a sequence needs. Rows that agree in this share one page table.
struct Retention {
  // Row j appears with token (j + 1) * tokens_per_row - 1.
  int tokens_per_row = 1;
  // A token reads the last `window` rows, its own included. Only with one token per row.
  int window = kUnbounded;
  // Readers take the step's own rows from their input, and only earlier ones from here. Rows that
  // no later step can need then get no page.
  bool history_only = false;

  bool operator==(const Retention&) const = default;

  // A power of two from 4 to 64: a short window does not hold a long page.
  int page_rows() const;
};

// Append-only rows, in a pool of [pages, page_rows, width].
struct PagedStateSpec {
  int width = 0;
  DType type = DType::kF16;  // or F32; `compress_kv` makes it Q8_0 or Q4_0
  Retention retention;
};

struct PagedState {
  int id = -1;     // in StateLayout::rows
  int group = -1;  // in StateLayout::groups
  PagedStateSpec spec;

  explicit operator bool() const { return id >= 0; }
};

// `size` f32 values that sum up a whole sequence, in a pool of [slots, size].
struct Recurrent {
  int id = -1;  // in StateLayout::recurrent
  int size = 0;
};

// How many pages each group has, and how many recurrent slots there are.
struct StateCapacity {
  std::vector<int> pages;
  int slots = 0;
};

// A page number means the same page in every pool of its group, and a slot number the same slot in
// every recurrent pool.
struct StateLayout {
  std::vector<Retention> groups;
  std::vector<PagedState> rows;
  std::vector<Recurrent> recurrent;

  PagedState add(const PagedStateSpec& spec);
  Recurrent add_recurrent(int size);

  // Summed over all layers.
  uint64_t page_bytes(int group) const;
  uint64_t slot_bytes() const;
  uint64_t bytes(const StateCapacity& capacity) const;
};

}  // namespace hf2q
