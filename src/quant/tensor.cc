#include "quant/tensor.h"

#include "base/error.h"
#include "base/strings.h"

namespace hf2q {

int64_t element_count(const Shape& shape) {
  int64_t count = 1;
  for (const int64_t size : shape) count *= size;
  return count;
}

std::string format_shape(const Shape& shape) {
  std::vector<std::string> sizes;
  for (const int64_t size : shape) sizes.push_back(std::to_string(size));
  return "[" + join(sizes, ", ") + "]";
}

Tensor tensor_in_memory(std::string name, DType type, Shape shape, std::vector<std::byte> bytes) {
  HF2Q_CHECK(bytes.size() == stored_bytes(type, element_count(shape)));
  return {std::move(name), type, std::move(shape),
          std::make_shared<MemoryBuffer>(std::move(bytes))};
}

Tensor f32_tensor(std::string name, Shape shape, std::span<const float> values) {
  const std::span<const std::byte> bytes = std::as_bytes(values);
  return tensor_in_memory(std::move(name), DType::kF32, std::move(shape),
                          {bytes.begin(), bytes.end()});
}

}  // namespace hf2q
