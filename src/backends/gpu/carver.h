// Cuts buffers into arrays. Whoever needs some carves them twice: first with no buffers, to learn
// their sizes, and then from buffers of those sizes.
#pragma once

#include <limits>
#include <memory>
#include <numeric>
#include <vector>

#include "backends/gpu/memory.h"
#include "base/arithmetic.h"

namespace hf2q::gpu {

using Buffers = std::vector<std::unique_ptr<Buffer>>;

class Carver {
 public:
  explicit Carver(const Buffer* buffer = nullptr) : buffer_(buffer) {}

  // An array that would take a buffer past `max_bytes` starts the next.
  Carver(uint64_t max_bytes, const Buffers* buffers) : max_bytes_(max_bytes), buffers_(buffers) {}

  template <typename Element = std::byte>
  Operand<Element> take(uint64_t count) {
    constexpr uint64_t kAlignment = 256;
    const uint64_t bytes = round_up<uint64_t>(count * sizeof(Element), kAlignment);
    if (sizes_.back() > 0 && sizes_.back() + bytes > max_bytes_) sizes_.push_back(0);
    sizes_.back() += bytes;
    return {buffers_ != nullptr ? (*buffers_)[sizes_.size() - 1].get() : buffer_,
            sizes_.back() - bytes};
  }

  const std::vector<uint64_t>& sizes() const { return sizes_; }
  uint64_t used() const { return std::accumulate(sizes_.begin(), sizes_.end(), uint64_t{0}); }

 private:
  const Buffer* buffer_ = nullptr;
  uint64_t max_bytes_ = std::numeric_limits<uint64_t>::max();
  const Buffers* buffers_ = nullptr;
  std::vector<uint64_t> sizes_ = {0};
};

}  // namespace hf2q::gpu
