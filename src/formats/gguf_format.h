// What the GGUF reader and writer agree on. Files are little-endian, as every supported host is.
#pragma once

#include <bit>
#include <cstdint>
#include <filesystem>
#include <string_view>

#include "base/metadata.h"

namespace hf2q::gguf {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kMagic = "GGUF";
constexpr uint32_t kVersion = 3;
constexpr uint32_t kArrayType = 9;

constexpr std::string_view kPartIndexKey = "split.no";
constexpr std::string_view kPartCountKey = "split.count";
constexpr std::string_view kTensorCountKey = "split.tensors.count";

// The stored size of a value that is not a string.
size_t value_size(ValueType type);

// What tensor data is aligned to, in bytes.
uint64_t alignment(const Metadata& metadata);

// "model", for "model.gguf" and for the name of any of its parts.
std::string stem_of(const std::filesystem::path& path);

// "model.gguf" becomes "model-00001-of-00003.gguf" for index 0 of 3. The name of another part may
// be given too.
std::filesystem::path part_path(const std::filesystem::path& path, size_t index, size_t count);

}  // namespace hf2q::gguf
