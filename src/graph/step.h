// Everything that differs from one run of a graph to the next, as flat arrays.
#pragma once

#include <cstdint>
#include <vector>

#include "base/token.h"
#include "graph/draw.h"

namespace hf2q {

constexpr int32_t kNoPage = -1;
constexpr int32_t kNoSlot = -1;

// The tokens that one sequence adds. Chunks cover the step's rows in order, and none is empty.
struct Chunk {
  int32_t first_row = 0;
  int32_t length = 0;
  int32_t past = 0;        // tokens before it, so also the index of its first token
  int32_t slot = kNoSlot;  // the recurrent state to start from; all zeros if there is none
};

// For one group of rows, the pages that each chunk reads or writes. Pages behind a window are not
// listed, and in a history-only group a listed page may be kNoPage.
struct PageTable {
  std::vector<int32_t> pages;
  // Page p of chunk c's sequence is pages[origins[c] + p]. An origin may be negative.
  std::vector<int32_t> origins;

  // Where a sequence's row lies in a pool, counted in rows; negative if it has no page.
  int64_t locate(int chunk, int row, int page_rows) const {
    return int64_t{pages[origins[chunk] + row / page_rows]} * page_rows + row % page_rows;
  }
};

// Copies a page in every pool of a group, before any op runs.
struct PageCopy {
  int32_t group = 0;
  int32_t from = 0;
  int32_t to = 0;
};

struct Step {
  // One entry per row.
  std::vector<Token> tokens;
  std::vector<int32_t> positions;
  std::vector<int32_t> chunk_of_row;
  // Where to save the recurrent state as it is after this token, or kNoSlot. Never a slot that a
  // chunk starts from, so a step that is not committed changes nothing.
  std::vector<int32_t> save_slots;

  std::vector<Chunk> chunks;
  std::vector<PageTable> page_tables;  // one per group
  std::vector<PageCopy> page_copies;

  // One entry per output, in rising order of rows. There may be none.
  std::vector<int32_t> output_rows;
  std::vector<Draw> draws;

  bool keep_logits = false;  // bring the logits to the host

  int row_count() const { return static_cast<int>(tokens.size()); }
  int output_count() const { return static_cast<int>(output_rows.size()); }

  // The place of a row's token in its sequence.
  int index(int row) const {
    const Chunk& chunk = chunks[chunk_of_row[row]];
    return chunk.past + row - chunk.first_row;
  }
};

}  // namespace hf2q
