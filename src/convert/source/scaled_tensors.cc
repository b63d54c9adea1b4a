#include "convert/source/scaled_tensors.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/arithmetic.h"
#include "base/error.h"
#include "convert/source/fp8_tensor.h"
#include "convert/source/gptq_tensor.h"
#include "convert/source/packed_tensor.h"
#include "convert/source/sharded_tensors.h"
#include "convert/write/row_batches.h"

namespace hf2q {
namespace {

using enum ElementType;
using Codes = PackedRows::Codes;
using Packer = QuantizationScheme::Packer;

bool is_fp8(const StoredArray& array) { return array.type == kF8E4M3 || array.type == kF8E5M2; }

bool is_bytes(const StoredArray& array) { return array.type == kI8 || array.type == kU8; }

bool is_activation_scale(std::string_view name) {
  constexpr std::string_view kEndings[] = {".input_scale",      ".input_global_scale",
                                           ".input_zero_point", "activation_scale",
                                           ".q_scale",          ".k_scale",
                                           ".v_scale",          ".k_zero_point",
                                           ".v_zero_point"};
  return std::ranges::any_of(kEndings, [&](auto ending) { return name.ends_with(ending); });
}

// The name before `ending`, or nothing.
std::optional<std::string> stem_of(const StoredArray& array, std::string_view ending) {
  if (!array.name.ends_with(ending)) return std::nullopt;
  return array.name.substr(0, array.name.size() - ending.size());
}

// The same bytes as elements of one byte.
StoredArray viewed_as(StoredArray array, ElementType type) {
  if (info(array.type).bytes > 1) {
    if (!array.strides.empty()) throw InputError("tensor {} is not contiguous", array.name);
    array.shape.back() *= info(array.type).bytes;
  }
  array.type = type;
  return array;
}

// Writers that lack the E8M0 type store its bytes.
StoredArray as_scales(const StoredArray& array) {
  return array.type == kU8 ? viewed_as(array, kF8E8M0) : array;
}

// Two E2M1 codes a byte, the even column in the low half. An FP8 scale serves 16 of them, and any
// other serves 32.
SourceTensorPtr fp4_tensor(const StoredArray& codes, const StoredArray& steps,
                           std::vector<float> scales = {}) {
  const int64_t columns = 2 * codes.shape.back();
  const int64_t group[] = {steps.type == kF8E4M3 ? 16 : 32};
  if (columns % *group != 0 || steps.shape != with_columns(codes.shape, columns / *group)) {
    refuse_scales(codes, steps);
  }
  return packed_rows({.codes = codes,
                      .kind = Codes::kFp4,
                      .columns = columns,
                      .steps = steps,
                      .scales = std::move(scales)},
                     group);
}

class Joiner {
 public:
  Joiner(const std::vector<StoredArray>& arrays, const QuantizationScheme& scheme)
      : scheme_(scheme) {
    for (const StoredArray& array : arrays) by_name_[array.name] = &array;
    for (const StoredArray& array : arrays) {
      if (array.shape.size() >= 2 && element_count(array.shape) > 0) join(array);
    }
    for (const StoredArray& array : arrays) {
      if (taken_.contains(&array) || is_activation_scale(array.name)) continue;
      if (is_fp8(array)) refuse_lone(array, "is FP8");
      add(array.name, plain_tensor(array));
    }
  }

  JoinedTensors result;

 private:
  [[noreturn]] static void refuse_lone(const StoredArray& codes, std::string_view nature) {
    throw InputError("tensor {} {}, but its scales are missing", codes.name, nature);
  }

  const StoredArray* take(const std::string& name) {
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) return nullptr;
    taken_.insert(found->second);
    return found->second;
  }

  const StoredArray& require(const StoredArray& codes, const std::string& name) {
    if (const StoredArray* array = take(name)) return *array;
    throw InputError("tensor {} is packed, but {} is missing", codes.name, name);
  }

  std::optional<StoredArray> take_optional(const std::string& name) {
    const StoredArray* array = take(name);
    return array != nullptr ? std::optional(*array) : std::nullopt;
  }

  void add(const std::string& name, SourceTensorPtr tensor) {
    if (!result.tensors.emplace(name, std::move(tensor)).second) {
      throw InputError("the checkpoint holds {} twice, packed and plain", name);
    }
  }

  void join(const StoredArray& codes) {
    const Packer packer = scheme_.packer;
    const bool is_gptq =
        packer == Packer::kGptq || packer == Packer::kGptqV2 || packer == Packer::kAwq;
    std::string name = codes.name;
    SourceTensorPtr tensor;
    if (const auto module = stem_of(codes, ".qweight"); module && is_gptq) {
      name = *module + ".weight";
      tensor = gptq_tensor(
          {codes, require(codes, *module + ".qzeros"), require(codes, *module + ".scales")},
          take(*module + ".g_idx"), scheme_);
    } else if (const auto weight = stem_of(codes, "_packed");
               weight && packer == Packer::kCompressedTensors) {
      name = *weight;
      tensor = is_bytes(codes) ? with_scales(codes, name, require(codes, name + "_scale"))
                               : compressed_integers(codes, name);
    } else if (const auto stack = stem_of(codes, "_blocks"); stack && codes.type == kU8) {
      tensor = fp4_blocks(codes, require(codes, *stack + "_scales"));
    } else if (packer == Packer::kMlx && codes.type == kU32 && name.ends_with(".weight")) {
      tensor = mlx_tensor(codes, *stem_of(codes, ".weight"));
    } else if (const StoredArray* scales = find_scales(codes)) {
      tensor = with_scales(codes, name, *scales);
    } else {
      return;
    }
    taken_.insert(&codes);
    result.has_packed = result.has_packed || !is_fp8(codes);
    add(name, std::move(tensor));
  }

  // Despite "inv", every one of these multiplies.
  const StoredArray* find_scales(const StoredArray& codes) {
    if (!is_fp8(codes) && !is_bytes(codes)) return nullptr;
    std::vector<std::string> names = {codes.name + "_scale_inv", codes.name + "_scale"};
    if (const auto module = stem_of(codes, "weight")) names.push_back(*module + "scale");
    if (const auto whole = name_of_whole(codes.name)) names.push_back(*whole + "_scale");
    for (const std::string& name : names) {
      if (const StoredArray* scales = take(name)) return scales;
    }
    return nullptr;
  }

  // For codes that are bytes.
  SourceTensorPtr with_scales(const StoredArray& codes, const std::string& weight,
                              const StoredArray& scales) {
    if (is_fp8(codes)) return fp8_tensor(codes, as_scales(scales), scheme_.block);
    if (codes.type == kI8 && scheme_.packer == Packer::kCompressedTensors) {
      return packed_rows({.codes = codes,
                          .kind = Codes::kInt8,
                          .bits = 8,
                          .columns = codes.shape.back(),
                          .steps = scales,
                          .zero_points = take_optional(weight + "_zero_point")},
                         scheme_.group_sizes, take(weight + "_g_idx"));
    }
    if (scales.type != kF8E4M3) return fp4_tensor(codes, as_scales(scales));
    return fp4_tensor(codes, scales, nvfp4_scales(codes, weight));
  }

  // Model Optimizer stores a factor, and compressed-tensors a divisor. Others store each matrix's
  // largest magnitude, and what that is divided by.
  std::vector<float> nvfp4_scales(const StoredArray& codes, const std::string& weight) {
    const StoredArray* factors = take(weight + "_scale_2");
    const StoredArray* divisors = factors == nullptr ? take(weight + "_global_scale") : nullptr;
    if (factors == nullptr && divisors == nullptr) {
      factors = take(weight + "_amax");
      if (factors == nullptr) refuse_lone(codes, "is NVFP4");
      divisors = &require(codes, weight + "_outer_scale_denominator");
    }
    const std::vector<float> above = matrix_scales(codes, factors);
    const std::vector<float> below = matrix_scales(codes, divisors);
    std::vector<float> scales(std::max(above.size(), below.size()));
    for (size_t i = 0; i < scales.size(); ++i)
      scales[i] = above[i % above.size()] / below[i % below.size()];
    return scales;
  }

  // One number, or one for each matrix. Without an array, it is 1.
  static std::vector<float> matrix_scales(const StoredArray& codes, const StoredArray* array) {
    if (array == nullptr) return {1};
    const int64_t count = element_count(array->shape);
    if (info(array->type).is_integer || (count != 1 && count != MatrixStack(codes.shape).count)) {
      refuse_scales(codes, *array);
    }
    std::vector<float> scales(count);
    array->read_floats(0, scales);
    return scales;
  }

  SourceTensorPtr compressed_integers(const StoredArray& codes, const std::string& weight) {
    const StoredArray& shape = require(codes, weight + "_shape");
    if (codes.type != kI32 || shape.shape != Shape{std::ssize(codes.shape)} ||
        !info(shape.type).is_integer) {
      refuse_scales(codes, shape);
    }
    float width = 0;
    shape.read_floats(shape.shape[0] - 1, {&width, 1});
    const auto columns = static_cast<int64_t>(std::clamp(width, 0.0F, 0x1p24F));
    const auto bits = std::ranges::find_if(scheme_.bits, [&](int64_t each) {
      return ceil_div(columns * each, int64_t{32}) == codes.shape.back();
    });
    if (bits == scheme_.bits.end()) refuse_scales(codes, shape);
    return packed_rows({.codes = codes,
                        .kind = Codes::kCentred,
                        .bits = static_cast<int>(*bits),
                        .columns = columns,
                        .steps = require(codes, weight + "_scale"),
                        .zero_points = take_optional(weight + "_zero_point")},
                       scheme_.group_sizes, take(weight + "_g_idx"));
  }

  // [..., rows, blocks, 16].
  static SourceTensorPtr fp4_blocks(StoredArray codes, const StoredArray& scales) {
    if (codes.shape.size() < 3 || codes.shape.back() != 16 || !codes.strides.empty()) {
      refuse_scales(codes, scales);
    }
    codes.shape.pop_back();
    codes.shape.back() *= 16;
    return fp4_tensor(codes, as_scales(scales));
  }

  // The group size gives the columns, and they give the bits. Bytes as scales mean small floats.
  SourceTensorPtr mlx_tensor(const StoredArray& codes, const std::string& module) {
    const StoredArray& steps = require(codes, module + ".scales");
    if (steps.shape.empty() || steps.shape.back() == 0) refuse_scales(codes, steps);
    const auto own = scheme_.module_groups.find(module);
    const int64_t group[] = {own != scheme_.module_groups.end() ? own->second
                                                                : scheme_.group_sizes.front()};
    if (steps.shape.back() > codes.shape.back() * 32 / *group) refuse_scales(codes, steps);
    const int64_t columns = steps.shape.back() * *group;
    const int64_t bits = std::min<int64_t>(codes.shape.back() * 32 / columns, 32);
    if (steps.type != kU8) {
      return packed_rows({.codes = codes,
                          .bits = static_cast<int>(bits),
                          .columns = columns,
                          .steps = steps,
                          .offsets = require(codes, module + ".biases")},
                         group);
    }
    if (bits == 8) return fp8_tensor(viewed_as(codes, kF8E4M3), as_scales(steps), {1, 32});
    return fp4_tensor(viewed_as(codes, kU8), viewed_as(steps, *group == 16 ? kF8E4M3 : kF8E8M0));
  }

  const QuantizationScheme& scheme_;
  std::unordered_map<std::string_view, const StoredArray*> by_name_;
  std::unordered_set<const StoredArray*> taken_;
};

}  // namespace

JoinedTensors join_scales(const std::vector<StoredArray>& arrays,
                          const QuantizationScheme& scheme) {
  return Joiner(arrays, scheme).result;
}

}  // namespace hf2q
