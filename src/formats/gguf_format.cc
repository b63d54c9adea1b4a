#include "formats/gguf_format.h"

#include <algorithm>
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

std::string stem_of(const std::filesystem::path& path) {
  if (path.extension() != ".gguf") return path.filename().string();
  constexpr std::string_view kPartNumbers = "-#####-of-#####";
  std::string stem = path.stem().string();
  std::string pattern = stem;
  std::replace_if(
      pattern.begin(), pattern.end(), [](char c) { return c >= '0' && c <= '9'; }, '#');
  if (pattern.ends_with(kPartNumbers)) stem.resize(stem.size() - kPartNumbers.size());
  return stem;
}

std::filesystem::path part_path(const std::filesystem::path& path, size_t index, size_t count) {
  return path.parent_path() /
         fmt::format("{}-{:05}-of-{:05}.gguf", stem_of(path), index + 1, count);
}

}  // namespace hf2q::gguf
