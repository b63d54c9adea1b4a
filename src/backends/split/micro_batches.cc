#include "backends/split/micro_batches.h"

#include <algorithm>

#include "state/paging.h"

namespace hf2q {
namespace {

// With fewer, a GPU's matmuls would wait for memory.
constexpr int kMinRows = 128;

// A pooled output reads the rows before its own, and each micro-batch would stream weights anew.
int max_count_for(const Graph& graph) {
  const bool can_cut = graph.logits && std::ranges::none_of(graph.parts, &Part::streams_weights);
  return can_cut ? static_cast<int>(graph.parts.size()) : 1;
}

template <typename Item>
void keep_range(std::vector<Item>& items, int first, int end) {
  if (!items.empty()) items = std::vector(items.begin() + first, items.begin() + end);
}

Step rows_of(Step step, int first, int end) {
  const int first_chunk = step.chunk_of_row[first];
  const int end_chunk = step.chunk_of_row[end - 1] + 1;
  keep_range(step.chunks, first_chunk, end_chunk);
  keep_range(step.adapters, first_chunk, end_chunk);
  for (PageTable& table : step.page_tables) keep_range(table.origins, first_chunk, end_chunk);
  for (Chunk& chunk : step.chunks) {
    const int skipped = std::max(first - chunk.first_row, 0);
    chunk = {.first_row = chunk.first_row + skipped - first,
             .length = std::min(chunk.length, end - chunk.first_row) - skipped,
             .past = chunk.past + skipped,
             .slot = skipped > 0 ? step.save_slots[first - 1] : chunk.slot};
  }
  if (first > 0) step.page_copies.clear();
  if (end < step.row_count()) step.output_rows.clear();
  for (auto* rows : {&step.tokens, &step.positions, &step.chunk_of_row, &step.save_slots}) {
    keep_range(*rows, first, end);
  }
  keep_range(step.coordinates, first, end);
  keep_range(step.supplied, first, end);
  for (int32_t& chunk : step.chunk_of_row) chunk -= first_chunk;
  for (int32_t& row : step.output_rows) row -= first;
  return step;
}

}  // namespace

MicroBatcher::MicroBatcher(const Graph& graph, const Limits& limits)
    : groups_(graph.state.groups),
      is_recurrent_(!graph.state.recurrent.empty()),
      max_count_(max_count_for(graph)),
      first_spare_(limits.state),
      stage_limits_(limits) {
  const int cuts = max_count_ - 1;
  if (is_recurrent_) stage_limits_.state.slots += cuts;
  for (size_t group = 0; group < groups_.size(); ++group) {
    const Retention& retention = groups_[group];
    if (!retention.history_only) continue;
    stage_limits_.state.pages[group] += cuts * (retention.window / retention.page_rows() + 2);
  }
}

std::vector<Step> MicroBatcher::cut(Step step) const {
  const int rows = step.row_count();
  const int count = std::clamp(rows / kMinRows, 1, max_count_);
  const bool may_cut = step.lookahead.empty() && std::ranges::none_of(step.tokens, is_pending);
  const int first_output = step.output_rows.empty() ? rows : step.output_rows.front();
  std::vector<int> cuts = {0};
  StateCapacity next_spare = first_spare_;
  for (int i = 1; may_cut && i < count && rows * i / count <= first_output; ++i) {
    cuts.push_back(rows * i / count);
    keep_state_at(step, cuts.back(), next_spare);
  }
  if (cuts.size() == 1) return {std::move(step)};
  cuts.push_back(rows);
  std::vector<Step> steps;
  for (size_t i = 1; i < cuts.size(); ++i) steps.push_back(rows_of(step, cuts[i - 1], cuts[i]));
  return steps;
}

// Makes the step store what `row` needs of the rows before it.
void MicroBatcher::keep_state_at(Step& step, int row, StateCapacity& next_spare) const {
  const int chunk = step.chunk_of_row[row];
  if (step.chunks[chunk].first_row == row) return;
  if (is_recurrent_ && step.save_slots[row - 1] == kNoSlot) {
    step.save_slots[row - 1] = next_spare.slots++;
  }
  const int length = step.index(row);
  for (size_t group = 0; group < groups_.size(); ++group) {
    PageTable& table = step.page_tables[group];
    for (int number = first_live_page(groups_[group], length);
         groups_[group].history_only && number < end_page(groups_[group], length); ++number) {
      int32_t& page = table.pages[table.origins[chunk] + number];
      if (page == kNoPage) page = next_spare.pages[group]++;
    }
  }
}

}  // namespace hf2q
