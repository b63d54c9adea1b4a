// Zeroed, page-aligned memory that takes up no room until it is touched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace hf2q {

class LazyMemory {
 public:
  LazyMemory() = default;
  explicit LazyMemory(uint64_t size);

  std::byte* data() const { return data_.get(); }

 private:
  std::shared_ptr<std::byte> data_;
};

}  // namespace hf2q
