// A cursor over untrusted little-endian bytes. Reading past the end throws a CutShort.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "base/error.h"

namespace hf2q {

class CutShort : public InputError {
 public:
  using InputError::InputError;
};

class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

  uint64_t position() const { return position_; }
  uint64_t left() const { return bytes_.size() - position_; }

  std::string_view text(uint64_t size) {
    if (size > left()) {
      throw CutShort("it is cut short or damaged: {} bytes are wanted at byte {}, and {} are left",
                     size, position_, left());
    }
    const char* start = reinterpret_cast<const char*>(bytes_.data()) + position_;
    position_ += size;
    return {start, size};
  }

  void skip(uint64_t size) { text(size); }

  template <typename Number>
  Number number() {
    Number value;
    std::memcpy(&value, text(sizeof value).data(), sizeof value);
    return value;
  }

 private:
  std::span<const std::byte> bytes_;
  uint64_t position_ = 0;
};

}  // namespace hf2q
