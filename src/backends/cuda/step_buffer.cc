#include "backends/cuda/step_buffer.h"

#include <algorithm>

#include "base/overloaded.h"

namespace hf2q::cuda {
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

template <typename Element>
void copy_all(const std::vector<Element>& from, Element* to) {
  std::copy(from.begin(), from.end(), to);
}

}  // namespace

StepNeeds::StepNeeds(const Graph& graph) : supplied(graph.supplied_width > 0) {
  for (const Node& node : graph.nodes) {
    std::visit(Overloaded{[&](const Route& /*op*/) { ++statuses; },
                          [&](const Embed& op) { axes = std::max(axes, op.axis + 1); },
                          [&](const Rope& op) { axes = op.axes ? kAxes : axes; },
                          [&](const Attend& op) { lookahead = lookahead || op.bidirectional; },
                          [](const auto& /*op*/) {}},
               node.op);
  }
}

StepArrays::StepArrays(const StateLayout& state, const Limits& limits, const StepNeeds& needs,
                       std::byte* start) {
  Carver carver(start);
  statuses = carver.take<uint32_t>(needs.statuses);
  sampled = carver.take<Token>(limits.outputs);
  result_bytes = carver.used();
  counts = carver.take<Counts>(1);
  tokens = carver.take<Token>(limits.rows);
  positions = {carver.take<int32_t>(int64_t{needs.axes} * limits.rows), limits.rows};
  lookahead = carver.take<int32_t>(needs.lookahead ? limits.rows : 0);
  is_supplied = carver.take<bool>(needs.supplied ? limits.rows : 0);
  save_slots = carver.take<int32_t>(limits.rows);
  places = carver.take<Span>(limits.rows);
  short_rows = carver.take<Span>(std::min(limits.rows, limits.chunks * kShortChunk));
  long_chunks = carver.take<Span>(limits.chunks);
  chunks = carver.take<Chunk>(limits.chunks);
  output_rows = carver.take<int32_t>(limits.outputs);
  sample_params = carver.take<SampleParams>(limits.outputs);
  origins = carver.take<int32_t>(state.groups.size() * limits.chunks);
  fixed_bytes = carver.used();
  pages = carver.take<int32_t>(max_listed_pages(state, limits));
  bytes = carver.used();
}

StepBuffer::StepBuffer(const StateLayout& state, const Limits& limits, const StepNeeds& needs)
    : limits_(limits),
      needs_(needs),
      host_memory_(allocate_pinned(StepArrays(state, limits, needs, nullptr).bytes)),
      host_(state, limits, needs, host_memory_.get()),
      device_memory_(allocate_on_device(host_.bytes)),
      device_(state, limits, needs, device_memory_.get()) {
  std::fill_n(host_memory_.get(), host_.fixed_bytes, std::byte{});
}

StepShape StepBuffer::pack_rows(const Step& step) {
  StepShape shape = {step.row_count(), step.output_count(), static_cast<int>(step.chunks.size())};
  HF2Q_CHECK(shape.rows <= limits_.rows && shape.outputs <= limits_.outputs);
  HF2Q_CHECK(shape.chunks <= limits_.chunks &&
             step.sample_params.size() <= step.output_rows.size());
  for (int number = 0; number < shape.chunks; ++number) {
    const Chunk& chunk = step.chunks[number];
    HF2Q_CHECK(chunk.past + chunk.length <= limits_.context);
    const bool is_short = chunk.length <= kShortChunk;
    for (int i = 0; i < chunk.length; ++i) {
      const Span place = {number, chunk.first_row + i, 1, chunk.past + i};
      host_.places[place.first_row] = place;
      if (is_short) host_.short_rows[shape.short_rows++] = place;
    }
    if (!is_short)
      host_.long_chunks[shape.long_chunks++] = {number, chunk.first_row, chunk.length, chunk.past};
    shape.longest_chunk = std::max(shape.longest_chunk, chunk.length);
  }
  *host_.counts = {shape.rows, shape.outputs, shape.chunks, shape.short_rows, shape.long_chunks};
  copy_all(step.tokens, host_.tokens);
  for (int row = 0; row < shape.rows; ++row) {
    for (int axis = 0; axis < needs_.axes; ++axis)
      host_.positions.row(axis)[row] = step.position(row, axis);
    if (needs_.lookahead) host_.lookahead[row] = step.lookahead_of(row);
    if (needs_.supplied) host_.is_supplied[row] = step.supplied_for(row) != nullptr;
  }
  copy_all(step.save_slots, host_.save_slots);
  copy_all(step.chunks, host_.chunks);
  copy_all(step.output_rows, host_.output_rows);
  copy_all(step.sample_params, host_.sample_params);
  return shape;
}

// Returns the bytes that the pages take.
uint64_t StepBuffer::pack_pages(const Step& step) {
  int32_t count = 0;
  int32_t* origins = host_.origins;
  for (const PageTable& table : step.page_tables) {
    HF2Q_CHECK(host_.fixed_bytes + (count + table.pages.size()) * sizeof(int32_t) <= host_.bytes);
    copy_all(table.pages, host_.pages + count);
    for (size_t chunk = 0; chunk < table.origins.size(); ++chunk)
      origins[chunk] = count + table.origins[chunk];
    origins += limits_.chunks;
    count += static_cast<int32_t>(table.pages.size());
  }
  return count * sizeof(int32_t);
}

StepShape StepBuffer::upload(Queue& queue, const Step& step) {
  std::fill_n(host_.statuses, needs_.statuses, 0);
  const StepShape shape = pack_rows(step);
  enqueue_copy(queue, device_memory_.get(), host_memory_.get(),
               host_.fixed_bytes + pack_pages(step));
  return shape;
}

void StepBuffer::download_results(Queue& queue) {
  enqueue_copy(queue, host_memory_.get(), device_memory_.get(), host_.result_bytes);
}

StepView StepBuffer::view() const {
  return {.positions = {device_.positions.data, device_.positions.stride},
          .places = device_.places,
          .chunks = device_.chunks,
          .output_rows = device_.output_rows};
}

}  // namespace hf2q::cuda
