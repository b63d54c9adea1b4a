// Everything that differs from one run of a graph to the next, as flat arrays.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/token.h"

namespace hf2q {

constexpr int32_t kNoPage = -1;
constexpr int32_t kNoSlot = -1;
constexpr int kAxes = 3;  // of a position

// One more axis, along which a token's position is the number of its LoRA adapter.
constexpr int kAdapterAxis = kAxes;

// Stands in a step for the token that the step before it samples at an output. If that gives no
// token, the row runs as token 0.
constexpr Token sampled_by(int output) { return ~output; }
constexpr bool is_pending(Token token) { return token < 0; }
constexpr int sampling_output(Token pending) { return ~pending; }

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
  std::vector<Token> tokens;  // may be pending, on an asynchronous program
  std::vector<int32_t> positions;
  std::vector<int32_t> chunk_of_row;
  // Where to save the recurrent state as it is after this token, or kNoSlot. Never a slot that a
  // chunk starts from, so a step that is not committed changes nothing.
  std::vector<int32_t> save_slots;

  // One entry per row, or none at all.
  std::vector<std::array<int32_t, kAxes - 1>> coordinates;  // the other axes of the position
  // How many later tokens of its chunk a token sees where attention is bidirectional. No token
  // sees further than the next one does. In a chunk of one token, it may be negative: the token
  // then stops that many rows short.
  std::vector<int32_t> lookahead;
  std::vector<const float*> supplied;  // Graph::supplied_width values, or null

  std::vector<Chunk> chunks;
  std::vector<int32_t> adapters;       // one per chunk, or none at all; 0 is the base model
  std::vector<PageTable> page_tables;  // one per group
  std::vector<PageCopy> page_copies;

  // One entry per output, in rising order of rows. There may be none.
  std::vector<int32_t> output_rows;

  bool keep_features = false;  // on the host

  // 0 runs the model. Any other is one of its drafter's passes, which has at most as many rows as
  // the program has outputs.
  int pass = 0;

  int row_count() const { return static_cast<int>(tokens.size()); }
  int output_count() const { return static_cast<int>(output_rows.size()); }

  // The place of a row's token in its sequence.
  int index(int row) const {
    const Chunk& chunk = chunks[chunk_of_row[row]];
    return chunk.past + row - chunk.first_row;
  }

  // Text has the same position on every axis.
  int position(int row, int axis) const {
    if (axis == kAdapterAxis) return adapters.empty() ? 0 : adapters[chunk_of_row[row]];
    return axis == 0 || coordinates.empty() ? positions[row] : coordinates[row][axis - 1];
  }

  int lookahead_of(int row) const { return lookahead.empty() ? 0 : lookahead[row]; }
  const float* supplied_for(int row) const { return supplied.empty() ? nullptr : supplied[row]; }

  // Where the rows start that AverageRows takes for an output.
  int first_averaged_row(int output) const {
    const int start = chunks[chunk_of_row[output_rows[output]]].first_row;
    return output > 0 && output_rows[output - 1] >= start ? output_rows[output - 1] + 1 : start;
  }
};

}  // namespace hf2q
