// The memory behind a graph's state. A page of it costs nothing until a sequence writes there.
#pragma once

#include <vector>

#include "backends/cpu/kernels/kernels.h"
#include "base/lazy_memory.h"
#include "graph/state_memory.h"
#include "graph/step.h"

namespace hf2q::cpu {

// Where the rows of one chunk's sequence lie in a pool, from some channel on.
class SequenceRows {
 public:
  // Null for a row that has no page.
  std::byte* row(int index) const {
    const int64_t page = pages_[origin_ + (index >> page_shift_)];
    if (page == kNoPage) return nullptr;
    return start_ + page * page_bytes_ + (index & ((1 << page_shift_) - 1)) * run_bytes_;
  }

  // Rows of one page lie `stride()` bytes apart.
  bool share_a_page(int first, int count) const {
    return first >> page_shift_ == (first + count - 1) >> page_shift_;
  }
  int64_t stride() const { return run_bytes_; }

 private:
  friend class RowPool;

  const int32_t* pages_;
  int origin_;
  int page_shift_;
  int64_t page_bytes_;
  int64_t run_bytes_;
  std::byte* start_;
};

// Rows are cut into runs, usually heads, and a page is [runs, page_rows, run width]. Attention then
// reads each head as one stretch of memory.
class RowPool {
 public:
  RowPool(const PagedState& rows, int pages);

  // Each reader names the width that it needs in one piece, before any row is stored.
  void read_in_runs_of(int width);

  uint64_t size() const { return page_bytes_ * pages_; }
  void map() { memory_ = LazyMemory(size()); }

  SequenceRows sequence(const Step& step, int chunk, int first_channel = 0) const;

  // Appends the values of the token in a row of the step, as Store does.
  void store(const Kernels& kernels, const Step& step, int row, const float* values) const;

  void apply(const PageCopy& copy) const;
  void describe(StateMemory& memory) const;

 private:
  int64_t bytes_of(int channels) const { return channels / block_size_ * block_bytes_; }

  PagedState rows_;
  int pages_;
  int page_rows_;
  int block_size_;
  int64_t block_bytes_;
  int64_t page_bytes_;
  int run_width_;
  bool has_reader_ = false;
  LazyMemory memory_;
};

// Recurrent states, in a layout that their one task chooses.
class SlotPool {
 public:
  explicit SlotPool(int slots) : slots_(slots) {}

  void set_slot_size(int64_t values) { slot_size_ = values; }

  uint64_t size() const { return sizeof(float) * slot_size_ * slots_; }
  void map() { memory_ = LazyMemory(size()); }

  float* slot(int index) const {
    return reinterpret_cast<float*>(memory_.data()) + index * slot_size_;
  }

  void describe(StateMemory& memory) const;

 private:
  int slots_;
  int64_t slot_size_ = 0;
  LazyMemory memory_;
};

}  // namespace hf2q::cpu
