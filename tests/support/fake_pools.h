// Pools that hold token ids where a back end would hold activations. Running a step reads and
// writes exactly the rows and slots that a model with this layout would.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/state_memory.h"
#include "graph/step.h"

namespace hf2q {

constexpr uint64_t fold(uint64_t digest, uint64_t value) {
  digest = (digest + value + 1) * 0x9E3779B97F4A7C15;
  return digest ^ digest >> 29;
}

// Every kind of state that a family declares, with windows small enough for short sequences.
inline StateLayout layout_with_every_kind() {
  StateLayout layout;
  layout.add({.width = 8});
  layout.add({.width = 8, .retention = {.window = 6}});
  layout.add({.width = 8, .retention = {.tokens_per_row = 2}});
  layout.add({.width = 8, .retention = {.window = 4, .history_only = true}});
  layout.add_recurrent(16);
  return layout;
}

// One layout for each kind alone, and then the one above.
inline std::vector<StateLayout> test_layouts() {
  const StateLayout all = layout_with_every_kind();
  std::vector<StateLayout> layouts;
  for (const PagedState& rows : all.rows) layouts.emplace_back().add(rows.spec);
  layouts.emplace_back().add_recurrent(16);
  layouts.push_back(all);
  return layouts;
}

// A digest of all that the last of `tokens` can see, worked out with no pages or slots.
inline uint64_t expected_digest(const StateLayout& layout, std::span<const Token> tokens) {
  const auto length = static_cast<int>(tokens.size());
  uint64_t digest = 0;
  if (!layout.recurrent.empty()) {
    for (const Token token : tokens) digest = fold(digest, token);
  }
  for (const Retention& group : layout.groups) {
    for (int row = std::max(0, length - group.window); row < length / group.tokens_per_row; ++row) {
      digest = fold(digest, tokens[(row + 1) * group.tokens_per_row - 1]);
    }
  }
  return digest;
}

class FakePools {
 public:
  FakePools(StateLayout layout, const StateCapacity& capacity)
      : layout_(std::move(layout)), slots_(capacity.slots, 0xBAD) {
    for (size_t group = 0; group < layout_.groups.size(); ++group) {
      rows_.emplace_back(capacity.pages[group] * layout_.groups[group].page_rows(), -1);
    }
  }

  // For each row of the step, a digest of all that it saw.
  std::vector<uint64_t> run(const Step& step) {
    for (const PageCopy& copy : step.page_copies) {
      const int size = layout_.groups[copy.group].page_rows();
      std::vector<Token>& pool = rows_[copy.group];
      for (int i = 0; i < size; ++i) pool.at(copy.to * size + i) = pool.at(copy.from * size + i);
    }
    std::vector<uint64_t> digests(step.row_count());
    if (!layout_.recurrent.empty()) recur(step, digests);
    for (size_t group = 0; group < rows_.size(); ++group) {
      store(step, group);
      read(step, group, digests);
    }
    return digests;
  }

  StateMemory memory() {
    StateMemory memory("fake");
    for (int group = 0; group < std::ssize(rows_); ++group) {
      const Retention& retention = layout_.groups[group];
      memory.add({.group = group, .spec = {1, DType::kF32, retention}},
                 [this, group, size = retention.page_rows()](int32_t page) {
                   return reinterpret_cast<std::byte*>(&rows_[group].at(page * size));
                 });
    }
    if (layout_.recurrent.empty()) return memory;
    memory.add_slots(sizeof(uint64_t), [this](int32_t slot) {
      return reinterpret_cast<std::byte*>(&slots_.at(slot));
    });
    return memory;
  }

 private:
  void recur(const Step& step, std::vector<uint64_t>& digests) {
    for (const Chunk& chunk : step.chunks) {
      uint64_t state = chunk.slot == kNoSlot ? 0 : slots_.at(chunk.slot);
      for (int row = chunk.first_row; row < chunk.first_row + chunk.length; ++row) {
        digests[row] = state = fold(state, step.tokens[row]);
        if (step.save_slots[row] != kNoSlot) slots_.at(step.save_slots[row]) = state;
      }
    }
  }

  int64_t locate(const Step& step, size_t group, int chunk, int row) const {
    return step.page_tables[group].locate(chunk, row, layout_.groups[group].page_rows());
  }

  void store(const Step& step, size_t group) {
    const int per_row = layout_.groups[group].tokens_per_row;
    for (int row = 0; row < step.row_count(); ++row) {
      if ((step.index(row) + 1) % per_row != 0) continue;
      const int64_t place = locate(step, group, step.chunk_of_row[row], step.index(row) / per_row);
      if (place >= 0) rows_[group].at(place) = step.tokens[row];
    }
  }

  void read(const Step& step, size_t group, std::vector<uint64_t>& digests) const {
    const Retention& retention = layout_.groups[group];
    for (int row = 0; row < step.row_count(); ++row) {
      const int number = step.chunk_of_row[row];
      const Chunk& chunk = step.chunks[number];
      const int length = step.index(row) + 1;
      for (int seen = std::max(0, length - retention.window);
           seen < length / retention.tokens_per_row; ++seen) {
        const Token token = retention.history_only && seen >= chunk.past
                                ? step.tokens[chunk.first_row + seen - chunk.past]
                                : rows_[group].at(locate(step, group, number, seen));
        digests[row] = fold(digests[row], token);
      }
    }
  }

  StateLayout layout_;
  std::vector<std::vector<Token>> rows_;  // per group
  std::vector<uint64_t> slots_;
};

}  // namespace hf2q
