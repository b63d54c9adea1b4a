#pragma once

#include <string_view>

#include "base/error.h"
#include "quant/tensor.h"

namespace hf2q {

// Refuses a shape from a file unless its size in bytes can be computed without overflow.
inline void check_shape(std::string_view name, const Shape& shape) {
  constexpr int64_t kMaxElements = int64_t{1} << 48;
  int64_t count = 1;
  for (const int64_t size : shape) {
    if (size < 0 || size > kMaxElements / count) {
      throw InputError("tensor {} has the impossible shape {}", name, format_shape(shape));
    }
    if (size > 0) count *= size;
  }
}

}  // namespace hf2q
