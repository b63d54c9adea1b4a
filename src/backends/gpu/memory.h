// Memory that a GPU can reach. Whatever the planner places is an operand: a buffer, and an offset
// into it. Only a launch holds addresses, which is how kernels take their operands in every API.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hf2q::gpu {

enum class Heap {
  kDevice,
  kHost,  // page-locked, so that copies run in the background and kernels can reach it too
};

// A driver's subclass owns the memory.
class Buffer {
 public:
  Buffer(std::byte* address, std::byte* host) : address_(address), host_(host) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  virtual ~Buffer() = default;

  // As kernels see it.
  std::byte* address() const { return address_; }

  // As the host does. Null if it is in Heap::kDevice.
  std::byte* host() const { return host_; }

 private:
  std::byte* address_;
  std::byte* host_;
};

template <typename Element = std::byte>
struct Operand {
  const Buffer* buffer = nullptr;
  uint64_t offset = 0;  // in bytes

  Operand operator+(int64_t count) const { return {buffer, offset + count * sizeof(Element)}; }

  template <typename Other = std::byte>
  Operand<Other> as() const {
    return {buffer, offset};
  }

  // Null if there is no buffer.
  Element* address() const {
    return buffer != nullptr ? reinterpret_cast<Element*>(buffer->address() + offset) : nullptr;
  }

  Element* host() const { return reinterpret_cast<Element*>(buffer->host() + offset); }
};

// What a copy moves: `count` pieces of `bytes` each, which lie a stride apart on each side.
struct Extent {
  uint64_t bytes = 0;
  int count = 1;
  uint64_t to_stride = 0;
  uint64_t from_stride = 0;
};

}  // namespace hf2q::gpu
