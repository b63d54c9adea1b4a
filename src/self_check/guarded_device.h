// A device that can show stray reads and writes. While it guards, each array has a buffer of its
// own, which starts out as NaNs and has guard bytes on both sides.
#pragma once

#include <atomic>

#include "backends/portable/device.h"

namespace hf2q::self_check {

class GuardedDevice final : public portable::Device {
 public:
  explicit GuardedDevice(std::unique_ptr<portable::Device> inner)
      : inner_(std::move(inner)), traits_(inner_->traits()) {}

  void set_guarding(bool guards) { traits_.separates_arrays = guards; }

  // Whether a buffer that was freed since the last call had a guard overwritten.
  bool take_breach() { return is_breached_.exchange(false); }

  std::unique_ptr<gpu::Buffer> allocate(uint64_t bytes, gpu::Heap heap) override;

  const portable::Traits& traits() const override { return traits_; }
  uint64_t free_memory() const override { return inner_->free_memory(); }
  std::unique_ptr<gpu::Buffer> wrap(std::span<const std::byte> pages) override {
    return inner_->wrap(pages);
  }
  std::unique_ptr<portable::Pipeline> compile(const portable::Kernel& kernel) override {
    return inner_->compile(kernel);
  }
  std::unique_ptr<portable::Commands> record(portable::CommandList list) override {
    return inner_->record(std::move(list));
  }
  std::unique_ptr<portable::Submission> submit(const portable::Commands& commands) override {
    return inner_->submit(commands);
  }

 private:
  std::unique_ptr<portable::Device> inner_;
  portable::Traits traits_;
  std::atomic<bool> is_breached_ = false;
};

}  // namespace hf2q::self_check
