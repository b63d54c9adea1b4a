// What a checkpoint's config says of how its weights are quantized. The arrays' types and shapes
// decide wherever they can, since configs mislead.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "quant/dtype.h"

namespace hf2q {

// The rows and columns that share one FP8 scale, where scales are not per row or per tensor.
struct ScaleBlock {
  int64_t rows = 128;
  int64_t columns = 128;
};

// The types that most matrices of a packed checkpoint will fit, for planning before it downloads.
struct UsualTypes {
  DType matrices = DType::kBF16;
  DType experts = DType::kBF16;
  DType tables = DType::kBF16;  // the embedding and the head
};

struct QuantizationScheme {
  // Who packed its integers. GPTQ's first format stores each zero point less one.
  enum class Packer { kNone, kCompressedTensors, kGptq, kGptqV2, kAwq, kMlx };

  Packer packer = Packer::kNone;
  ScaleBlock block;
  std::vector<int64_t> bits;                     // of any of its matrices
  std::vector<int64_t> group_sizes;              // likewise
  std::map<std::string, int64_t> module_groups;  // MLX's exceptions, by module
  std::optional<UsualTypes> usual_types;         // if it has integers or FP4
};

// A scheme that would be misread is an InputError that names it.
QuantizationScheme read_quantization_scheme(const std::filesystem::path& folder,
                                            const Json& config);

}  // namespace hf2q
