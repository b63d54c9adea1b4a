// The types that a stored tensor can have. A row is a whole number of blocks.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace hf2q {

// Numbered as in GGUF.
enum class DType : uint32_t {
  kF32 = 0,
  kF16 = 1,
  kQ4_0 = 2,
  kQ4_1 = 3,
  kQ5_0 = 6,
  kQ5_1 = 7,
  kQ8_0 = 8,
  kQ2_K = 10,
  kQ3_K = 11,
  kQ4_K = 12,
  kQ5_K = 13,
  kQ6_K = 14,
  kIQ2_XXS = 16,
  kIQ2_XS = 17,
  kIQ3_XXS = 18,
  kIQ1_S = 19,
  kIQ4_NL = 20,
  kIQ3_S = 21,
  kIQ2_S = 22,
  kIQ4_XS = 23,
  kI32 = 26,
  kIQ1_M = 29,
  kBF16 = 30,
  kTQ1_0 = 34,
  kTQ2_0 = 35,
  kMXFP4 = 39,
  kNVFP4 = 40,
  kQ1_0 = 41,
  kQ2_0 = 42,
  kF8_E4M3 = 43,
};

struct DTypeInfo {
  DType type;
  std::string_view name;  // as llama.cpp writes it: "Q4_K"
  int block_size;         // values
  int block_bytes;
  bool has_encoder = true;  // the others are read, or copied from a source that holds them
};

std::span<const DTypeInfo> all_dtypes();

const DTypeInfo& info(DType type);

std::optional<DType> dtype_from_number(uint32_t number);

// Takes any letter case.
std::optional<DType> dtype_from_name(std::string_view name);

// The size of `count` values, which must be whole blocks.
uint64_t stored_bytes(DType type, int64_t count);

}  // namespace hf2q
