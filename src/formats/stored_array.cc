#include "formats/stored_array.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/error.h"
#include "quant/codec.h"
#include "quant/half.h"
#include "quant/small_float.h"

namespace hf2q {
namespace {

using enum ElementType;

// In the order of the enumeration.
constexpr ElementInfo kElementTypes[] = {
    {kF64, "F64", 8, false},        {kF32, "F32", 4, false},        {kF16, "F16", 2, false},
    {kBF16, "BF16", 2, false},      {kF8E4M3, "F8_E4M3", 1, false}, {kF8E5M2, "F8_E5M2", 1, false},
    {kF8E8M0, "F8_E8M0", 1, false}, {kI64, "I64", 8, true},         {kI32, "I32", 4, true},
    {kI16, "I16", 2, true},         {kI8, "I8", 1, true},           {kU32, "U32", 4, true},
    {kU8, "U8", 1, true},           {kBool, "BOOL", 1, true},
};

// Small enough for the stack and for the processor's cache.
constexpr size_t kBufferBytes = 1 << 16;

template <typename Number>
void upcast_numbers(std::span<const std::byte> bytes, std::span<float> values) {
  for (size_t i = 0; i < values.size(); ++i) {
    Number number;
    std::memcpy(&number, &bytes[i * sizeof number], sizeof number);
    values[i] = static_cast<float>(number);
  }
}

template <float (*kUpcast)(uint8_t)>
void dequantize_codes(std::span<const std::byte> bytes, std::span<float> values) {
  static constexpr auto kTable = [] {
    std::array<float, 256> table{};
    for (size_t code = 0; code < table.size(); ++code) table[code] = kUpcast(code);
    return table;
  }();
  for (size_t i = 0; i < values.size(); ++i) values[i] = kTable[static_cast<size_t>(bytes[i])];
}

// E5M2 is the high byte of an F16.
constexpr float e5m2_to_float(uint8_t code) { return f16_to_float(code << 8); }

void upcast(ElementType type, std::span<const std::byte> bytes, std::span<float> values) {
  switch (type) {
    case kF64: return upcast_numbers<double>(bytes, values);
    case kF32: return decode(DType::kF32, bytes, values);
    case kF16: return decode(DType::kF16, bytes, values);
    case kBF16: return decode(DType::kBF16, bytes, values);
    case kF8E4M3: return dequantize_codes<e4m3_to_float>(bytes, values);
    case kF8E5M2: return dequantize_codes<e5m2_to_float>(bytes, values);
    case kF8E8M0: return dequantize_codes<e8m0_to_float>(bytes, values);
    case kI64: return upcast_numbers<int64_t>(bytes, values);
    case kI32: return upcast_numbers<int32_t>(bytes, values);
    case kI16: return upcast_numbers<int16_t>(bytes, values);
    case kI8: return upcast_numbers<int8_t>(bytes, values);
    case kU32: return upcast_numbers<uint32_t>(bytes, values);
    case kU8:
    case kBool: return upcast_numbers<uint8_t>(bytes, values);
  }
}

uint64_t file_offset(const StoredArray& array, int64_t index) {
  int64_t position = 0;
  for (size_t axis = array.shape.size(); axis-- > 0;) {
    position += index % array.shape[axis] * array.strides[axis];
    index /= array.shape[axis];
  }
  return array.offset + position * info(array.type).bytes;
}

// Visits the elements in file order, so that near ones share a read.
void gather(const StoredArray& array, int64_t first, std::span<std::byte> bytes) {
  constexpr size_t kWindowBytes = 4096;
  const size_t size = info(array.type).bytes;
  std::vector<std::pair<uint64_t, size_t>> moves;  // from the file, to `bytes`
  for (size_t at = 0; at < bytes.size(); at += size) {
    moves.emplace_back(file_offset(array, first++), at);
  }
  std::sort(moves.begin(), moves.end());

  std::array<std::byte, kWindowBytes> window;
  uint64_t start = 0;
  uint64_t end = 0;
  for (const auto& [from, to] : moves) {
    if (from + size > end) {
      start = from;
      end = std::min<uint64_t>(start + window.size(), moves.back().first + size);
      array.file->read_at(start, std::span(window).first(end - start));
    }
    std::memcpy(&bytes[to], &window[from - start], size);
  }
}

}  // namespace

std::span<const ElementInfo> all_element_types() { return kElementTypes; }

const ElementInfo& info(ElementType type) { return kElementTypes[static_cast<size_t>(type)]; }

void StoredArray::read_bytes(int64_t first, std::span<std::byte> bytes) const {
  const int size = info(type).bytes;
  HF2Q_CHECK(first + static_cast<int64_t>(bytes.size()) / size <= element_count(shape));
  if (!strides.empty()) return gather(*this, first, bytes);
  file->read_at(offset + first * size, bytes);
}

void StoredArray::read_floats(int64_t first, std::span<float> values) const {
  const size_t size = info(type).bytes;
  std::array<std::byte, kBufferBytes> buffer;
  while (!values.empty()) {
    const size_t count = std::min(values.size(), buffer.size() / size);
    const std::span<std::byte> bytes = std::span(buffer).first(count * size);
    read_bytes(first, bytes);
    upcast(type, bytes, values.first(count));
    values = values.subspan(count);
    first += static_cast<int64_t>(count);
  }
}

void check_shape(std::string_view name, const Shape& shape) {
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
