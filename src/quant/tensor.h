// A named array of stored values: a range of a buffer, which it keeps alive.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/buffer.h"
#include "quant/dtype.h"

namespace hf2q {

// Outermost dimension first, as in PyTorch: a matrix is [rows, columns].
using Shape = std::vector<int64_t>;

int64_t element_count(const Shape& shape);

// "[4096, 14336]".
std::string format_shape(const Shape& shape);

struct Tensor {
  std::string name;
  DType type = DType::kF32;
  Shape shape;
  std::shared_ptr<const Buffer> buffer;
  uint64_t offset = 0;
  // What each matrix of the stack is multiplied by once it is decoded. Most tensors have none.
  std::vector<float> scales;

  float scale(int64_t matrix = 0) const { return scales.empty() ? 1 : scales[matrix]; }
  uint64_t byte_size() const { return stored_bytes(type, element_count(shape)); }
  std::span<const std::byte> bytes() const { return buffer->bytes().subspan(offset, byte_size()); }
};

// A tensor that owns `bytes`.
Tensor tensor_in_memory(std::string name, DType type, Shape shape, std::vector<std::byte> bytes);

// An F32 tensor that owns a copy of `values`.
Tensor f32_tensor(std::string name, Shape shape, std::span<const float> values);

}  // namespace hf2q
