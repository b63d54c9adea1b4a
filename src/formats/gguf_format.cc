#include "formats/gguf_format.h"

#include "base/error.h"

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
  constexpr int64_t kMost = 1 << 20;
  constexpr std::string_view kKey = "general.alignment";
  const int64_t bytes = metadata.contains(kKey) ? metadata.integer(kKey) : kDefault;
  if (bytes < 8 || bytes > kMost || !std::has_single_bit(static_cast<uint64_t>(bytes))) {
    throw InputError("{} must be a power of two from 8 to {}, not {}", kKey, kMost, bytes);
  }
  return bytes;
}

std::filesystem::path part_path(const std::filesystem::path& path, size_t index, size_t count) {
  constexpr size_t kNumberSize = std::string_view("-00001").size();
  const std::string ending = fmt::format("-of-{:05}.gguf", count);
  std::string stem = path.filename().string();
  if (stem.ends_with(ending) && stem.size() >= ending.size() + kNumberSize) {
    stem.resize(stem.size() - ending.size() - kNumberSize);
  } else if (path.extension() == ".gguf") {
    stem = path.stem().string();
  }
  return path.parent_path() / fmt::format("{}-{:05}{}", stem, index + 1, ending);
}

}  // namespace hf2q::gguf
