// What launches are made of: plain views of device memory. Only kernels may read through them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "graph/step.h"

namespace hf2q::gpu {

// Each token of a chunk this short attends by itself, with the keys shared out among blocks.
constexpr int kShortChunk = 8;

template <typename Element>
struct Array {
  Element* data = nullptr;
  int stride = 0;

  constexpr explicit operator bool() const { return data != nullptr; }
  constexpr Element* row(int index) const { return data + int64_t{index} * stride; }
  constexpr Array from_column(int column) const { return {data + column, stride}; }
};

using Floats = Array<float>;
using Indices = Array<int32_t>;

// Whether every row can be read and written four channels at a time.
template <typename Float>
bool has_aligned_quads(Array<Float> array) {
  return reinterpret_cast<uintptr_t>(array.data) % (4 * sizeof(float)) == 0 &&
         array.stride % 4 == 0;
}

// A number that a captured graph learns only when it runs. Grids are sized for `maximum`.
struct Count {
  const int32_t* actual = nullptr;
  int maximum = 0;
};

// Consecutive tokens of one chunk.
struct alignas(16) Span {
  int32_t chunk = 0;
  int32_t first_row = 0;
  int32_t length = 0;
  int32_t past = 0;
};

// Where a step's rows lie in their sequences.
struct StepView {
  Array<const int32_t> positions;  // a row for each axis
  const Span* places = nullptr;    // for each row, its own token
  const Chunk* chunks = nullptr;
  const int32_t* output_rows = nullptr;
};

// Paged rows, with the step's table for them.
struct KvPool {
  std::byte* data = nullptr;
  const int32_t* pages = nullptr;
  const int32_t* origins = nullptr;
  int width = 0;
  int page_shift = 0;  // log2 of the rows in a page
  int tokens_per_row = 1;
  int window = 0;
  int bits = 16;  // of a channel; with fewer than 16, the layout is the driver's

  constexpr explicit operator bool() const { return data != nullptr; }

  // As PageTable::locate.
  constexpr int locate(int chunk, int row) const {
    const int page = pages[origins[chunk] + (row >> page_shift)];
    return page * (1 << page_shift) + (row & ((1 << page_shift) - 1));
  }

  // The token at `index` sees the rows from the first of these up to the second.
  constexpr int first_visible(int index) const {
    return visible_end(index) > window ? visible_end(index) - window : 0;
  }
  constexpr int visible_end(int index) const { return (index + 1) / tokens_per_row; }
};

// Where blocks that share one long sum leave their parts. The last to arrive adds them up in a
// fixed order, and sets its counter back to zero.
struct Partials {
  float* sums = nullptr;
  int32_t* counters = nullptr;
};

}  // namespace hf2q::gpu
