// Read-only bytes with an owner: a mapped file, or memory.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace hf2q {

class Buffer {
 public:
  virtual ~Buffer() = default;
  virtual std::span<const std::byte> bytes() const = 0;
};

class MemoryBuffer final : public Buffer {
 public:
  explicit MemoryBuffer(std::vector<std::byte> bytes) : bytes_(std::move(bytes)) {}
  std::span<const std::byte> bytes() const override { return bytes_; }

 private:
  std::vector<std::byte> bytes_;
};

}  // namespace hf2q
