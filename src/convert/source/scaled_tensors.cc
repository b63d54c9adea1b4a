#include "convert/source/scaled_tensors.h"

#include <array>
#include <cmath>
#include <cstring>
#include <unordered_map>
#include <unordered_set>

#include "base/arithmetic.h"
#include "base/error.h"
#include "convert/write/row_batches.h"
#include "quant/blocks.h"
#include "quant/small_float.h"

namespace hf2q {
namespace {

constexpr int64_t kMicroBlock = BlockMXFP4::kValues;

[[noreturn]] void refuse_scales(const StoredArray& codes, const StoredArray& scales) {
  throw InputError("tensor {} ({} {}) and its scales {} ({} {}) follow no supported scheme",
                   codes.name, info(codes.type).name, format_shape(codes.shape), scales.name,
                   info(scales.type).name, format_shape(scales.shape));
}

ScaleBlock find_fp8_block(const StoredArray& codes, const StoredArray& scales,
                          ScaleBlock configured) {
  const MatrixStack stack(codes.shape);
  const int64_t scale_count = element_count(scales.shape);
  if (scale_count == 1 || scale_count == stack.count) return {stack.rows, stack.columns};

  const Shape one_per_row(codes.shape.begin(), codes.shape.end() - 1);
  if (scales.shape == one_per_row) return {1, stack.columns};
  for (const ScaleBlock block : {configured, {1, stack.columns}, {1, kMicroBlock}}) {
    Shape grid = one_per_row;
    grid.back() = ceil_div(stack.rows, block.rows);
    grid.push_back(ceil_div(stack.columns, block.columns));
    if (scales.shape == grid) return block;
  }
  refuse_scales(codes, scales);
}

class Fp8Tensor final : public SourceTensor {
 public:
  Fp8Tensor(const StoredArray& codes, const StoredArray& scales, ScaleBlock configured)
      : SourceTensor(codes.name, codes.shape),
        codes_(codes),
        scales_(scales),
        stack_(codes.shape),
        block_(find_fp8_block(codes, scales, configured)) {}

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    std::vector<float> scales(ceil_div(stack_.columns, block_.columns));
    int64_t loaded_band = -1;
    const auto read_piece = [&](int64_t row, int64_t column, std::span<float> piece) {
      if (band(row) != loaded_band) {
        loaded_band = band(row);
        scales_.read_floats(loaded_band * std::ssize(scales), scales);
      }
      codes_.read_floats(row * stack_.columns + column, piece);
      for (size_t block = column / block_.columns; !piece.empty(); ++block) {
        const int64_t count =
            std::min<int64_t>(block_.columns - column % block_.columns, std::ssize(piece));
        const float scale = scales[block];
        for (float& value : piece.first(count)) value *= scale;
        piece = piece.subspan(count);
        column += count;
      }
    };
    for_each_row_piece(runs, stack_.columns, values, read_piece);
  }

 private:
  // Which row of scales a row uses. Blocks start afresh in each matrix of a stack.
  int64_t band(int64_t row) const {
    if (element_count(scales_.shape) == 1) return 0;
    return row / stack_.rows * ceil_div(stack_.rows, block_.rows) + row % stack_.rows / block_.rows;
  }

  StoredArray codes_;
  StoredArray scales_;
  MatrixStack stack_;
  ScaleBlock block_;
};

Shape with_columns(Shape shape, int64_t columns) {
  shape.back() = columns;
  return shape;
}

// Two E2M1 codes a byte, the even column in the low half, and a scale for each 32 of a row.
class Fp4Tensor final : public SourceTensor {
 public:
  Fp4Tensor(const StoredArray& codes, const StoredArray& scales)
      : SourceTensor(codes.name, with_columns(codes.shape, codes.shape.back() * 2)),
        codes_(codes),
        scales_(scales) {
    if (scales.type == ElementType::kF8E4M3) {
      throw InputError("tensor {} is NVFP4, which is not supported", codes.name);
    }
    const int64_t columns = shape().back();
    if (columns % kMicroBlock != 0 ||
        scales.shape != with_columns(shape(), columns / kMicroBlock)) {
      refuse_scales(codes, scales);
    }
  }

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    std::array<float, 16> levels;
    for (size_t code = 0; code < levels.size(); ++code) levels[code] = e2m1_to_float(code);
    auto out = values.begin();
    for (const ValueRun& run : runs) {
      const Blocks blocks = read_blocks(run);
      const auto start = static_cast<size_t>(run.first % kMicroBlock);
      for (size_t i = start; i < start + run.count; ++i) {
        *out++ = levels[blocks.code(i)] * blocks.scales[i / kMicroBlock];
      }
    }
  }

  bool read_mxfp4(std::span<const ValueRun> runs, std::span<std::byte> bytes) const override {
    constexpr size_t kHalf = kMicroBlock / 2;
    for (const ValueRun& run : runs) {
      const Blocks blocks = read_blocks(run);
      for (size_t b = 0; b < blocks.scales.size(); ++b) {
        const float scale = blocks.scales[b];
        if (!std::isfinite(scale * kLargestE2M1)) return false;
        BlockMXFP4 block{.exponent = float_to_e8m0_up(std::abs(scale))};
        if (e8m0_to_float(block.exponent) != scale) return false;
        for (size_t j = 0, i = b * kMicroBlock; j < kHalf; ++j, ++i) {
          block.nibbles[j] = blocks.code(i) | blocks.code(i + kHalf) << 4;
        }
        std::memcpy(bytes.data(), &block, sizeof block);
        bytes = bytes.subspan(sizeof block);
      }
    }
    return true;
  }

 private:
  struct Blocks {
    std::vector<uint8_t> pairs;
    std::vector<float> scales;

    uint8_t code(size_t index) const { return pairs[index / 2] >> (index % 2 * 4) & 15; }
  };

  // The whole blocks that cover a run.
  Blocks read_blocks(ValueRun run) const {
    const int64_t first = run.first / kMicroBlock;
    const int64_t count = ceil_div(run.first + run.count, kMicroBlock) - first;
    Blocks blocks{std::vector<uint8_t>(count * kMicroBlock / 2), std::vector<float>(count)};
    codes_.read_bytes(first * kMicroBlock / 2, std::as_writable_bytes(std::span(blocks.pairs)));
    scales_.read_floats(first, blocks.scales);
    return blocks;
  }

  StoredArray codes_;
  StoredArray scales_;
};

bool is_fp8(const StoredArray& array) {
  return array.type == ElementType::kF8E4M3 || array.type == ElementType::kF8E5M2;
}

bool may_be_fp4(const StoredArray& array) {
  return array.type == ElementType::kI8 || array.type == ElementType::kU8;
}

bool is_activation_scale(std::string_view name) {
  return name.ends_with(".input_scale") || name.ends_with("activation_scale") ||
         name.ends_with(".k_scale") || name.ends_with(".v_scale");
}

using ArraysByName = std::unordered_map<std::string_view, const StoredArray*>;

// Despite "inv", every one of these multiplies.
const StoredArray* find_scales(const StoredArray& codes, const ArraysByName& arrays) {
  constexpr std::string_view kWeight = "weight";
  if (!is_fp8(codes) && !may_be_fp4(codes)) return nullptr;
  std::vector<std::string> names = {codes.name + "_scale_inv", codes.name + "_scale"};
  if (codes.name.ends_with(kWeight)) {
    names.push_back(codes.name.substr(0, codes.name.size() - kWeight.size()) + "scale");
  }
  for (const std::string& name : names) {
    if (const auto found = arrays.find(name); found != arrays.end()) return found->second;
  }
  return nullptr;
}

SourceTensorPtr scaled_tensor(const StoredArray& codes, StoredArray scales, ScaleBlock block) {
  // Writers that lack the E8M0 type store its bytes.
  if (scales.type == ElementType::kU8) scales.type = ElementType::kF8E8M0;
  if (codes.shape.size() < 2 || element_count(codes.shape) == 0 || info(scales.type).is_integer) {
    refuse_scales(codes, scales);
  }
  if (is_fp8(codes)) return std::make_shared<Fp8Tensor>(codes, scales, block);
  return std::make_shared<Fp4Tensor>(codes, scales);
}

}  // namespace

SourceTensors join_scales(const std::vector<StoredArray>& arrays, ScaleBlock block) {
  ArraysByName by_name;
  for (const StoredArray& array : arrays) by_name[array.name] = &array;

  SourceTensors tensors;
  std::unordered_set<const StoredArray*> joined;
  for (const StoredArray& array : arrays) {
    if (const StoredArray* scales = find_scales(array, by_name)) {
      tensors[array.name] = scaled_tensor(array, *scales, block);
      joined.insert({&array, scales});
    }
  }
  for (const StoredArray& array : arrays) {
    if (joined.contains(&array) || is_activation_scale(array.name)) continue;
    if (is_fp8(array)) throw InputError("tensor {} is FP8, but its scales are missing", array.name);
    tensors[array.name] = plain_tensor(array);
  }
  return tensors;
}

}  // namespace hf2q
