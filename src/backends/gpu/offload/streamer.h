// Brings one task's matrices to the device at a time, for a step that is too large for the host.
//
// Parcels pass through three queues: in one the host's threads pack them, the next carries them
// over the bus, and the step's own arranges them. Each stage has a ring of buffers, so the first
// two run ahead, and the next task's matrices arrive while this one's are being multiplied.
#pragma once

#include <deque>
#include <mutex>

#include "backends/gpu/offload/parcel.h"

namespace hf2q::gpu {

// Experts that are on the device already.
struct LentExperts {
  std::vector<int32_t> slot_of_expert;  // negative for the others; empty if there are none
  std::vector<Operand<>> stacks;        // of slots, for each of the task's matrices
};

class Streamer {
 public:
  Streamer(Driver& driver, std::span<const Task* const> tasks, ThreadPool& threads);

  static uint64_t device_bytes(const Driver& driver, std::span<const Task* const> tasks);

  // The commands that follow in `queue` find the matrices at `address_of`.
  void stream(CommandQueue& queue, const Task& task, const LentExperts& lent);
  const std::byte* address_of(const Matrix& matrix) const;

 private:
  struct Layout {
    Layout(const Driver& driver, std::span<const Task* const> tasks, const Buffers* buffers);

    Carver carver;
    uint64_t parcel_bytes = 0;
    std::vector<Operand<>> matrices;  // by their place in a task
    std::vector<Operand<>> arrivals;
  };

  // The events of a buffer in a ring.
  struct Turns {
    std::unique_ptr<Event> filled;
    std::unique_ptr<Event> emptied;
  };

  void copy_lent(CommandQueue& queue, size_t place, const LentExperts& lent) const;
  void send(CommandQueue& queue, Parcel parcel);
  static void pack_next(void* streamer);

  Driver& driver_;
  ThreadPool& threads_;
  const Buffers memory_;
  const Layout layout_;
  const std::unique_ptr<Buffer> staging_;
  std::vector<Turns> staging_turns_;
  std::vector<Turns> arrival_turns_;
  std::vector<Matrix> current_;
  uint64_t sent_ = 0;

  std::mutex mutex_;
  std::deque<std::pair<Parcel, std::byte*>> unpacked_;

  // Last, so that their commands have run before any memory is freed.
  const std::unique_ptr<CommandQueue> packing_ = driver_.make_queue();
  const std::unique_ptr<CommandQueue> transfer_ = driver_.make_queue();
};

}  // namespace hf2q::gpu
