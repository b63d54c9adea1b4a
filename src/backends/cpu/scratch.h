// Working memory that tasks take turns with. Each claims its parts while it is being prepared, all
// starting from the same address, and the memory is mapped once the largest need is known.
#pragma once

#include <algorithm>

#include "base/arithmetic.h"
#include "base/lazy_memory.h"

namespace hf2q::cpu {

template <typename Item>
class Scratch {
 public:
  Scratch(const LazyMemory& memory, uint64_t offset, uint64_t copy_bytes)
      : memory_(&memory), offset_(offset), copy_bytes_(copy_bytes) {}

  Item* get(int worker = 0) const {
    return reinterpret_cast<Item*>(memory_->data() + offset_ + worker * copy_bytes_);
  }

 private:
  const LazyMemory* memory_;
  uint64_t offset_;
  uint64_t copy_bytes_;
};

class ScratchSpace {
 public:
  void begin_task() { used_ = 0; }

  // Room for `count` items, once or for each worker. Its contents are undefined.
  template <typename Item>
  Scratch<Item> claim(uint64_t count, int workers = 1) {
    constexpr uint64_t kAlignment = 128;  // workers share no cache line
    const uint64_t copy_bytes = round_up<uint64_t>(count * sizeof(Item), kAlignment);
    const Scratch<Item> scratch(memory_, used_, copy_bytes);
    used_ += copy_bytes * workers;
    size_ = std::max(size_, used_);
    return scratch;
  }

  uint64_t size() const { return size_; }

  void map() { memory_ = LazyMemory(size_); }

 private:
  LazyMemory memory_;
  uint64_t used_ = 0;
  uint64_t size_ = 0;
};

}  // namespace hf2q::cpu
