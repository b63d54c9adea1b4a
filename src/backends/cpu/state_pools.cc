#include "backends/cpu/state_pools.h"

#include <bit>
#include <cstring>
#include <numeric>

namespace hf2q::cpu {

RowPool::RowPool(const PagedState& rows, int pages)
    : rows_(rows),
      pages_(pages),
      page_rows_(rows.spec.retention.page_rows()),
      block_size_(info(rows.spec.type).block_size),
      block_bytes_(info(rows.spec.type).block_bytes),
      page_bytes_(page_rows_ * bytes_of(rows.spec.width)),
      run_width_(rows.spec.width) {}

void RowPool::read_in_runs_of(int width) {
  run_width_ = has_reader_ ? std::lcm(run_width_, width) : width;
  has_reader_ = true;
}

SequenceRows RowPool::sequence(const Step& step, int chunk, int first_channel) const {
  const PageTable& table = step.page_tables[rows_.group];
  const int within_run = first_channel % run_width_;
  SequenceRows rows;
  rows.pages_ = table.pages.data();
  rows.origin_ = table.origins[chunk];
  rows.page_shift_ = std::countr_zero(static_cast<unsigned>(page_rows_));
  rows.page_bytes_ = page_bytes_;
  rows.run_bytes_ = bytes_of(run_width_);
  rows.start_ =
      memory_.data() + bytes_of(first_channel - within_run) * page_rows_ + bytes_of(within_run);
  return rows;
}

void RowPool::store(const Kernels& kernels, const Step& step, int row, const float* values) const {
  const int tokens_per_row = rows_.spec.retention.tokens_per_row;
  const int index = step.index(row);
  if ((index + 1) % tokens_per_row != 0) return;
  std::byte* const place = sequence(step, step.chunk_of_row[row]).row(index / tokens_per_row);
  if (!place) return;
  for (int first = 0; first < rows_.spec.width; first += run_width_) {
    std::byte* const run = place + bytes_of(first) * page_rows_;
    if (rows_.spec.type == DType::kF16) {
      kernels.narrow(values + first, run, run_width_);
    } else if (block_size_ > 1) {
      kernels.compress(rows_.spec.type, values + first, run, run_width_);
    } else {
      std::memcpy(run, values + first, sizeof(float) * run_width_);
    }
  }
}

void RowPool::apply(const PageCopy& copy) const {
  if (copy.group != rows_.group) return;
  std::memcpy(memory_.data() + copy.to * page_bytes_, memory_.data() + copy.from * page_bytes_,
              page_bytes_);
}

void RowPool::describe(StateMemory& memory) const {
  memory.add(rows_, [this](int32_t page) { return memory_.data() + page * page_bytes_; });
}

void SlotPool::describe(StateMemory& memory) const {
  memory.add_slots(sizeof(float) * slot_size_,
                   [this](int32_t index) { return reinterpret_cast<std::byte*>(slot(index)); });
}

}  // namespace hf2q::cpu
