#include "backends/reference/machine.h"

#include <limits>

namespace hf2q::reference {
namespace {

Floats touch(std::vector<float>& memory, size_t size) {
  memory.resize(size, std::numeric_limits<float>::quiet_NaN());
  return memory;
}

}  // namespace

Machine::Machine(const Graph& graph)
    : graph_(graph),
      numbers_(graph.arrays.size()),
      indices_(graph.arrays.size()),
      pages_(graph.state.rows.size()),
      slots_(graph.state.recurrent.size()) {}

void Machine::begin(const Step& step) {
  step_ = &step;
  statuses.clear();
  const std::lock_guard lock(pools_mutex_);
  for (const PageCopy& copy : step.page_copies) {
    for (const PagedState& rows : graph_.state.rows) {
      if (rows.group == copy.group) pages_[rows.id][copy.to] = pages_[rows.id][copy.from];
    }
  }
}

int Machine::rows(const Value& value) const {
  return value.domain == Domain::kTokens ? step_->row_count() : step_->output_count();
}

Floats Machine::whole(const Value& array) {
  return touch(numbers_[array.id], static_cast<size_t>(rows(array)) * array.width);
}

Floats Machine::row(const Value& value, int row) {
  const Value& array = graph_.arrays[value.id];
  return whole(array).subspan(static_cast<size_t>(row) * array.width + value.offset, value.width);
}

std::span<int32_t> Machine::index_row(const Value& value, int row) {
  const auto stride = static_cast<size_t>(graph_.arrays[value.id].width);
  indices_[value.id].resize(rows(value) * stride);
  return std::span(indices_[value.id]).subspan(row * stride + value.offset, value.width);
}

void Machine::release(const Value& array) { std::vector<float>().swap(numbers_[array.id]); }

Floats Machine::features() {
  const Features& shape = graph_.features;
  return touch(features_, static_cast<size_t>(rows({.domain = shape.domain})) * shape.width);
}

Floats Machine::feature_row(int row) {
  const auto width = static_cast<size_t>(graph_.features.width);
  return features().subspan(row * width, width);
}

Floats Machine::page(const PagedState& rows, int page) {
  const std::lock_guard lock(pools_mutex_);
  return touch(pages_[rows.id][page],
               static_cast<size_t>(rows.spec.retention.page_rows()) * rows.spec.width);
}

Floats Machine::state_row(const PagedState& rows, int chunk, int index) {
  const int page_rows = rows.spec.retention.page_rows();
  const int64_t place = step_->page_tables[rows.group].locate(chunk, index, page_rows);
  if (place < 0) return {};
  const auto width = static_cast<size_t>(rows.spec.width);
  return page(rows, static_cast<int>(place / page_rows)).subspan(place % page_rows * width, width);
}

Floats Machine::slot(const Recurrent& state, int slot) {
  const std::lock_guard lock(pools_mutex_);
  return touch(slots_[state.id][slot], state.size);
}

}  // namespace hf2q::reference
