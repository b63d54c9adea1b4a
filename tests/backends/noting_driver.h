// A GPU driver that runs nothing. It checks the bounds of copies, and counts what it is asked to
// do.
#pragma once

#include <gtest/gtest.h>

#include "backends/gpu/driver.h"

namespace hf2q::gpu {

struct Notes {
  uint64_t device_bytes = 0;
  int launches = 0;
  int replays = 0;
  int waits = 0;
  int failing_launch = -1;
};

struct HostBuffer final : Buffer {
  HostBuffer(std::vector<std::byte> all, Heap heap)
      : Buffer(all.data(), heap == Heap::kHost ? all.data() : nullptr), bytes(std::move(all)) {}

  std::vector<std::byte> bytes;
};

inline void expect_within(Operand<> start, const Extent& extent, uint64_t stride) {
  EXPECT_LE(start.offset + (extent.count - 1) * stride + extent.bytes,
            static_cast<const HostBuffer*>(start.buffer)->bytes.size());
}

class NotingQueue final : public CommandQueue {
 public:
  explicit NotingQueue(Notes& notes) : notes_(notes) {}

  void dispatch(const Launch&) override {
    if (notes_.launches++ == notes_.failing_launch) throw DeviceFailure("it fell off the bus");
  }
  void clear(Operand<> start, uint64_t bytes) override { expect_within(start, {bytes}, 0); }
  void copy(Operand<> to, Operand<> from, const Extent& extent) override {
    expect_within(to, extent, extent.to_stride);
    expect_within(from, extent, extent.from_stride);
  }
  void write(Operand<> to, const void*, const Extent& extent) override {
    expect_within(to, extent, extent.to_stride);
  }
  void read(void*, Operand<> from, const Extent& extent) override {
    expect_within(from, extent, extent.from_stride);
  }
  void start_host_call(void (*)(void*), void*) override {}
  void await_host_call() override {}
  void mark(Event&) override {}
  void await(const Event&) override {}
  std::unique_ptr<CommandGraph> capture(FunctionRef<void()> work) override {
    work();
    return std::make_unique<CommandGraph>();
  }
  void replay(const CommandGraph&) override { ++notes_.replays; }
  void signal() override {}
  void wait() override { ++notes_.waits; }
  bool is_busy() override { return false; }
  void finish() override { ++notes_.waits; }

 private:
  Notes& notes_;
};

class NotingDriver final : public Driver {
 public:
  explicit NotingDriver(Notes& notes) : notes_(notes) {}

  DeviceInfo device() const override { return {{DeviceKind::kCuda}, MemoryKind::kDiscrete}; }
  std::string description() const override { return "notes"; }
  Support supports(const Task& task) const override {
    return {std::holds_alternative<Clamp>(task) ? "it cannot clamp" : ""};
  }
  AttentionRange attention_range() const override { return {}; }
  uint64_t free_memory() const override { return 0; }
  std::unique_ptr<Buffer> allocate(uint64_t bytes, Heap heap) override {
    if (heap == Heap::kDevice) notes_.device_bytes += bytes;
    return std::make_unique<HostBuffer>(std::vector<std::byte>(bytes), heap);
  }
  std::unique_ptr<CommandQueue> make_queue() override {
    return std::make_unique<NotingQueue>(notes_);
  }
  std::unique_ptr<Event> make_event() override { return std::make_unique<Event>(); }
  uint64_t overhead_bytes() const override { return 0; }
  uint64_t max_buffer_bytes() const override { return 1 << 20; }
  uint64_t lay_out(MatrixUpload& matrix) const override {
    return matrix.tiles() * kTileRows * matrix.source.row_bytes();
  }
  void upload(std::span<MatrixUpload>) override {}
  int gemv_passes(const Gemv&) const override { return 1; }
  bool fuses_delta_layer(const CausalConv&, const GatedDelta&) const override { return true; }
  Thresholds thresholds() const override {
    return {.max_gemv_rows = 8,
            .max_restreamed_weights = 1 << 20,
            .sorted_expert_bytes = 1 << 20,
            .gemv_pairs_per_expert = 6};
  }
  PartialSizes partial_sizes(const Schedule&) const override { return {64, 8}; }

 private:
  Notes& notes_;
};

}  // namespace hf2q::gpu
