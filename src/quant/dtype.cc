#include "quant/dtype.h"

#include "base/error.h"
#include "base/strings.h"

namespace hf2q {
namespace {

constexpr DTypeInfo kTypes[] = {
    {DType::kF32, "F32", 1, 4},
    {DType::kF16, "F16", 1, 2},
    {DType::kBF16, "BF16", 1, 2},
    {DType::kI32, "I32", 1, 4, false},
    {DType::kQ4_0, "Q4_0", 32, 18},
    {DType::kQ4_1, "Q4_1", 32, 20},
    {DType::kQ5_0, "Q5_0", 32, 22},
    {DType::kQ5_1, "Q5_1", 32, 24},
    {DType::kQ8_0, "Q8_0", 32, 34},
    {DType::kQ2_K, "Q2_K", 256, 84},
    {DType::kQ3_K, "Q3_K", 256, 110},
    {DType::kQ4_K, "Q4_K", 256, 144},
    {DType::kQ5_K, "Q5_K", 256, 176},
    {DType::kQ6_K, "Q6_K", 256, 210},
    {DType::kIQ4_NL, "IQ4_NL", 32, 18},
    {DType::kIQ4_XS, "IQ4_XS", 256, 136},
    {DType::kMXFP4, "MXFP4", 32, 17},
    {DType::kIQ2_XXS, "IQ2_XXS", 256, 66},
    {DType::kIQ2_XS, "IQ2_XS", 256, 74},
    {DType::kIQ2_S, "IQ2_S", 256, 82},
    {DType::kIQ3_XXS, "IQ3_XXS", 256, 98},
    {DType::kIQ3_S, "IQ3_S", 256, 110},
    {DType::kIQ1_S, "IQ1_S", 256, 50, false},
    {DType::kIQ1_M, "IQ1_M", 256, 56, false},
    {DType::kTQ1_0, "TQ1_0", 256, 54, false},
    {DType::kTQ2_0, "TQ2_0", 256, 66, false},
    {DType::kQ1_0, "Q1_0", 128, 18, false},
    {DType::kQ2_0, "Q2_0", 64, 18, false},
    {DType::kNVFP4, "NVFP4", 64, 36, false},
    {DType::kF8_E4M3, "F8_E4M3", 1, 1, false},
};

}  // namespace

std::span<const DTypeInfo> all_dtypes() { return kTypes; }

const DTypeInfo& info(DType type) {
  for (const DTypeInfo& entry : kTypes) {
    if (entry.type == type) return entry;
  }
  fail_invariant("the type is listed", __FILE__, __LINE__);
}

std::optional<DType> dtype_from_number(uint32_t number) {
  for (const DTypeInfo& entry : kTypes) {
    if (static_cast<uint32_t>(entry.type) == number) return entry.type;
  }
  return std::nullopt;
}

std::optional<DType> dtype_from_name(std::string_view name) {
  for (const DTypeInfo& entry : kTypes) {
    if (ascii_lower(entry.name) == ascii_lower(name)) return entry.type;
  }
  return std::nullopt;
}

uint64_t stored_bytes(DType type, int64_t count) {
  const DTypeInfo& entry = info(type);
  HF2Q_CHECK(count >= 0 && count % entry.block_size == 0);
  return static_cast<uint64_t>(count) / entry.block_size * entry.block_bytes;
}

}  // namespace hf2q
