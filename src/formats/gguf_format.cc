#include "formats/gguf_format.h"

#include "base/error.h"
#include "base/part_name.h"

namespace hf2q::gguf {

size_t value_size(ValueType type) {
  switch (type) {
    case ValueType::kU8:
    case ValueType::kI8:
    case ValueType::kBool: return 1;
    case ValueType::kU16:
    case ValueType::kI16: return 2;
    case ValueType::kU32:
    case ValueType::kI32:
    case ValueType::kF32: return 4;
    default: return 8;
  }
}

uint64_t alignment(const Metadata& metadata) {
  constexpr int64_t kDefault = 32;
  constexpr int64_t kMaximum = 1 << 20;
  constexpr std::string_view kKey = "general.alignment";
  const int64_t bytes = metadata.contains(kKey) ? metadata.integer(kKey) : kDefault;
  if (bytes < 8 || bytes > kMaximum || !std::has_single_bit(static_cast<uint64_t>(bytes))) {
    throw InputError("{} must be a power of two from 8 to {}, not {}", kKey, kMaximum, bytes);
  }
  return bytes;
}

std::string stem_of(const std::filesystem::path& path) {
  if (path.extension() != ".gguf") return path.filename().string();
  const std::optional<PartName> part = parse_part_name(path.filename().string());
  return part ? part->stem : path.stem().string();
}

std::filesystem::path part_path(const std::filesystem::path& path, size_t index, size_t count) {
  const PartName part{stem_of(path), static_cast<int>(index + 1), static_cast<int>(count)};
  return path.parent_path() / part.str();
}

}  // namespace hf2q::gguf
