#include "backends/gpu/step_buffer.h"

#include <algorithm>

#include "base/overloaded.h"

namespace hf2q::gpu {
namespace {

// A chunk lists the pages of the rows that it can see and of those that it adds.
uint64_t max_listed_pages(const StateLayout& state, const Limits& limits) {
  uint64_t total = 0;
  for (const Retention& group : state.groups) {
    const int visible = std::min(limits.context / group.tokens_per_row, group.window);
    total += static_cast<uint64_t>(limits.chunks) * (visible / group.page_rows() + 3) +
             limits.rows / group.page_rows();
  }
  return total;
}

}  // namespace

StepNeeds::StepNeeds(const Graph& graph) : supplied(graph.supplied_width > 0) {
  // A block, a step for each drafted token, and the step that verifies them.
  if (graph.drafter) in_flight = kShortChunk + 1;
  for (const Node& node : graph.nodes) {
    std::visit(Overloaded{[&](const Route& /*op*/) { ++statuses; },
                          [&](const Embed& op) { axes = std::max(axes, op.axis + 1); },
                          [&](const Rope& op) { axes = std::max(axes, op.axes ? kAxes : 0); },
                          [&](const Attend& op) { lookahead = lookahead || op.bidirectional; },
                          [](const auto& /*op*/) {}},
               node.op);
  }
}

StepArrays::StepArrays(const StateLayout& state, const Limits& limits, const StepNeeds& needs,
                       const Buffer* buffer) {
  Carver carver(buffer);
  statuses = carver.take<uint32_t>(needs.statuses);
  counts = carver.take<StepCounts>(1);
  tokens = carver.take<Token>(limits.rows);
  positions = carver.take<int32_t>(int64_t{needs.axes} * limits.rows);
  lookahead = carver.take<int32_t>(needs.lookahead ? limits.rows : 0);
  is_supplied = carver.take<bool>(needs.supplied ? limits.rows : 0);
  save_slots = carver.take<int32_t>(limits.rows);
  places = carver.take<Span>(limits.rows);
  short_rows = carver.take<Span>(std::min(limits.rows, limits.chunks * kShortChunk));
  long_chunks = carver.take<Span>(limits.chunks);
  chunks = carver.take<Chunk>(limits.chunks);
  output_rows = carver.take<int32_t>(limits.outputs);
  origins = carver.take<int32_t>(state.groups.size() * limits.chunks);
  pages = carver.take<int32_t>(max_listed_pages(state, limits));
  bytes = carver.used();
}

StepBuffer::Copy::Copy(Driver& driver, Heap heap, const StateLayout& state, const Limits& limits,
                       const StepNeeds& needs)
    : buffer(driver.allocate(StepArrays(state, limits, needs, nullptr).bytes, heap)),
      arrays(state, limits, needs, buffer.get()) {
  // The statuses are never written here, so each upload clears them.
  if (heap == Heap::kHost) std::fill_n(buffer->host(), arrays.pages.offset, std::byte{});
}

StepBuffer::StepBuffer(Driver& driver, const StateLayout& state, const Limits& limits,
                       const StepNeeds& needs)
    : limits_(limits),
      needs_(needs),
      device_(driver, Heap::kDevice, state, limits, needs),
      statuses_(driver.allocate(sizeof(uint32_t) * needs.statuses, Heap::kHost)) {
  while (std::ssize(staged_) < needs.in_flight)
    staged_.emplace_back(driver, Heap::kHost, state, limits, needs);
}

StepShape StepBuffer::pack_rows(const Step& step, const StepArrays& to) const {
  StepShape shape = {step.row_count(), step.output_count(), static_cast<int>(step.chunks.size())};
  HF2Q_CHECK(shape.rows <= limits_.rows && shape.outputs <= limits_.outputs);
  HF2Q_CHECK(shape.chunks <= limits_.chunks);
  for (int number = 0; number < shape.chunks; ++number) {
    const Chunk& chunk = step.chunks[number];
    HF2Q_CHECK(chunk.past + chunk.length <= limits_.context);
    const bool is_short = chunk.length <= kShortChunk;
    for (int i = 0; i < chunk.length; ++i) {
      const Span place = {number, chunk.first_row + i, 1, chunk.past + i};
      to.places.host()[place.first_row] = place;
      if (is_short) to.short_rows.host()[shape.short_rows++] = place;
    }
    if (!is_short) {
      to.long_chunks.host()[shape.long_chunks++] = {number, chunk.first_row, chunk.length,
                                                    chunk.past};
    }
    shape.longest_chunk = std::max(shape.longest_chunk, chunk.length);
  }
  *to.counts.host() = {shape.rows, shape.outputs, shape.chunks, shape.short_rows,
                       shape.long_chunks};
  for (int row = 0; row < shape.rows; ++row) {
    for (int axis = 0; axis < needs_.axes; ++axis) {
      to.positions.host()[axis * limits_.rows + row] = step.position(row, axis);
    }
    if (needs_.lookahead) to.lookahead.host()[row] = step.lookahead_of(row);
    if (needs_.supplied) to.is_supplied.host()[row] = step.supplied_for(row) != nullptr;
  }
  std::ranges::copy(step.tokens, to.tokens.host());
  std::ranges::copy(step.save_slots, to.save_slots.host());
  std::ranges::copy(step.chunks, to.chunks.host());
  std::ranges::copy(step.output_rows, to.output_rows.host());
  return shape;
}

// Returns where the pages end, rounded up so that the copy can take whole words.
uint64_t StepBuffer::pack_pages(const Step& step, const StepArrays& to) const {
  int32_t count = 0;
  int32_t* origins = to.origins.host();
  for (const PageTable& table : step.page_tables) {
    HF2Q_CHECK((to.pages + count + std::ssize(table.pages)).offset <= to.bytes);
    std::ranges::copy(table.pages, to.pages.host() + count);
    for (size_t chunk = 0; chunk < table.origins.size(); ++chunk)
      origins[chunk] = count + table.origins[chunk];
    origins += limits_.chunks;
    count += static_cast<int32_t>(table.pages.size());
  }
  return round_up<uint64_t>((to.pages + count).offset, 16);
}

StepShape StepBuffer::upload(CommandQueue& queue, const Step& step) {
  const Copy& staged = staged_[turn_++ % staged_.size()];
  const StepShape shape = pack_rows(step, staged.arrays);
  queue.copy({device_.buffer.get()}, {staged.buffer.get()}, {pack_pages(step, staged.arrays)});
  return shape;
}

void StepBuffer::download_statuses(CommandQueue& queue) {
  queue.copy({statuses_.get()}, device().statuses.as(), {sizeof(uint32_t) * needs_.statuses});
}

std::span<const uint32_t> StepBuffer::statuses() const {
  return {Operand<uint32_t>{statuses_.get()}.host(), needs_.statuses};
}

StepView StepBuffer::view() const {
  return {.positions = {device().positions.address(), limits_.rows},
          .places = device().places.address(),
          .chunks = device().chunks.address(),
          .output_rows = device().output_rows.address()};
}

}  // namespace hf2q::gpu
