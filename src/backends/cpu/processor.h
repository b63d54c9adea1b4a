// What work is done with: kernels, threads and scratch.
#pragma once

#include "backends/cpu/kernels/kernels.h"
#include "backends/cpu/scratch.h"
#include "base/thread_pool.h"

namespace hf2q::cpu {

struct Processor {
  const Kernels& kernels;
  ThreadPool& threads;
  ScratchSpace scratch;
  bool reads_ahead = false;  // the weights do not all fit in memory, so experts come from the disk

  template <typename Item>
  Scratch<Item> claim_per_worker(uint64_t count) {
    return scratch.claim<Item>(count, threads.size());
  }

  // Calls body(row, worker) for each row, which touches about `width` values. Little work is done
  // sooner by the caller alone.
  template <typename Body>
  void for_rows(int rows, int64_t width, Body body) const {
    constexpr int64_t kWorthSharing = 16384;
    const auto run = [&](int64_t first, int64_t end, int worker) {
      for (int64_t row = first; row < end; ++row) body(static_cast<int>(row), worker);
    };
    if (rows * width < kWorthSharing) return run(0, rows, 0);
    threads.for_ranges(rows, run);
  }
};

}  // namespace hf2q::cpu
