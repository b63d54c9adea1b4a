#include "self_check/guarded_device.h"

#include <algorithm>

namespace hf2q::self_check {
namespace {

constexpr uint64_t kGuardBytes = 4096;
constexpr std::byte kPoison{0xFF};

// It lies in the host's memory, so that the host can fill and inspect it.
class GuardedBuffer final : public gpu::Buffer {
 public:
  GuardedBuffer(std::unique_ptr<gpu::Buffer> whole, uint64_t bytes, std::atomic<bool>& is_breached)
      : gpu::Buffer(whole->address() + kGuardBytes, whole->host() + kGuardBytes),
        whole_(std::move(whole)),
        bytes_(bytes),
        is_breached_(is_breached) {
    std::fill_n(whole_->host(), bytes + 2 * kGuardBytes, kPoison);
  }

  ~GuardedBuffer() override {
    for (const std::byte* guard : {whole_->host(), host() + bytes_}) {
      if (std::count(guard, guard + kGuardBytes, kPoison) != kGuardBytes) is_breached_ = true;
    }
  }

 private:
  std::unique_ptr<gpu::Buffer> whole_;
  uint64_t bytes_;
  std::atomic<bool>& is_breached_;
};

}  // namespace

std::unique_ptr<gpu::Buffer> GuardedDevice::allocate(uint64_t bytes, gpu::Heap heap) {
  if (!traits_.separates_arrays) return inner_->allocate(bytes, heap);
  return std::make_unique<GuardedBuffer>(
      inner_->allocate(bytes + 2 * kGuardBytes, gpu::Heap::kHost), bytes, is_breached_);
}

}  // namespace hf2q::self_check
