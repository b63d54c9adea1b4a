// An array of plain numbers in a checkpoint's file, read in pieces so that it is never all in
// memory. Whoever makes one has checked that it lies inside its file.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/files.h"
#include "quant/tensor.h"

namespace hf2q {

enum class ElementType {
  kF64,
  kF32,
  kF16,
  kBF16,
  kF8E4M3,
  kF8E5M2,
  kF8E8M0,
  kI64,
  kI32,
  kI16,
  kI8,
  kU32,
  kU8,
  kBool,
};

struct ElementInfo {
  ElementType type;
  std::string_view name;  // as safetensors writes it
  int bytes;
  bool is_integer;
};

std::span<const ElementInfo> all_element_types();

const ElementInfo& info(ElementType type);

struct StoredArray {
  std::string name;
  ElementType type = ElementType::kF32;
  Shape shape;
  std::shared_ptr<const InputFile> file;
  uint64_t offset = 0;
  std::vector<int64_t> strides;  // in elements; empty for plain row-major order

  // Both read from element `first` on, counted in row-major order. Any thread may call them.
  void read_bytes(int64_t first, std::span<std::byte> bytes) const;
  void read_floats(int64_t first, std::span<float> values) const;
};

// Refuses a shape from a file unless its size in bytes can be computed without overflow.
void check_shape(std::string_view name, const Shape& shape);

}  // namespace hf2q
