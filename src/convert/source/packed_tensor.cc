#include "convert/source/packed_tensor.h"

#include <array>
#include <bit>

#include "base/arithmetic.h"
#include "base/error.h"
#include "convert/write/row_batches.h"
#include "quant/blocks.h"
#include "quant/small_float.h"

namespace hf2q {
namespace {

using Codes = PackedRows::Codes;

class PackedRowsTensor final : public PackedTensor {
 public:
  PackedRowsTensor(PackedRows arrays, ColumnGroups groups)
      : PackedTensor(arrays.codes.name, with_columns(arrays.codes.shape, arrays.columns)),
        arrays_(std::move(arrays)),
        groups_(std::move(groups)),
        stack_(shape()) {
    grid_ = groups_.grid(exact_types(), stack_.columns);
    grid_.scales = arrays_.scales;
  }

 private:
  int centre() const { return arrays_.kind == Codes::kUnsigned ? 0 : 1 << (arrays_.bits - 1); }

  float level_of(int code) const {
    if (arrays_.kind == Codes::kFp4) return e2m1_to_float(code);
    return static_cast<float>((arrays_.kind == Codes::kInt8 ? code ^ 128 : code) - centre());
  }

  std::vector<DType> exact_types() const {
    if (arrays_.kind == Codes::kFp4) {
      if (arrays_.steps.type == ElementType::kF8E4M3) return {DType::kNVFP4};
      if (arrays_.steps.type == ElementType::kF8E8M0) return {DType::kMXFP4};
      return {};
    }
    const int highest_code = (1 << arrays_.bits) - 1;
    for (int64_t row = 0; arrays_.zero_points && row < stack_.count * stack_.rows; ++row) {
      if (std::ranges::count(zero_points(row), 0.0F) == groups_.count()) continue;
      return types_for_integers(-highest_code, highest_code, false);
    }
    return types_for_integers(-centre(), highest_code - centre(), arrays_.offsets.has_value());
  }

  // A lone value serves every group.
  std::vector<float> group_values(const StoredArray& array, int64_t row) const {
    std::vector<float> values(groups_.count());
    array.read_floats(element_count(array.shape) == 1 ? 0 : row * groups_.count(), values);
    return values;
  }

  std::vector<float> zero_points(int64_t row) const {
    if (!arrays_.zero_points) return std::vector<float>(groups_.count());
    const StoredArray& array = *arrays_.zero_points;
    if (array.type == ElementType::kI8) return group_values(array, row);

    const int64_t groups = groups_.count();
    const int64_t bit = row % stack_.rows * arrays_.bits;
    const int64_t word_row = row / stack_.rows * array.shape.end()[-2] + bit / 32;
    std::vector<uint32_t> words(2 * groups);
    const int64_t needed = bit % 32 + arrays_.bits > 32 ? 2 * groups : groups;
    array.read_bytes(word_row * groups, std::as_writable_bytes(std::span(words).first(needed)));
    std::vector<float> values(groups);
    for (int64_t g = 0; g < groups; ++g) {
      const uint64_t both = words[g] | uint64_t{words[groups + g]} << 32;
      values[g] = level_of(static_cast<int>(both >> bit % 32) & ((1 << arrays_.bits) - 1));
    }
    return values;
  }

  void read_row(int64_t row, std::span<GridPoint> points) const override {
    const StoredArray& codes = arrays_.codes;
    const int64_t row_bytes = codes.shape.back() * info(codes.type).bytes;
    std::vector<uint8_t> bytes(row_bytes + 1);  // a field is cut from two bytes
    codes.read_bytes(row * codes.shape.back(),
                     std::as_writable_bytes(std::span(bytes).first(row_bytes)));
    const std::vector<float> steps = group_values(arrays_.steps, row);
    const std::vector<float> zeros = zero_points(row);
    const std::vector<float> offsets =
        arrays_.offsets ? group_values(*arrays_.offsets, row) : std::vector<float>(steps.size());
    const int bits = arrays_.bits;
    std::array<float, 256> levels;
    for (int code = 0; code < 1 << bits; ++code) levels[code] = level_of(code);
    groups_.for_each(stack_.columns, [&](int64_t column, int64_t group) {
      const auto bit = static_cast<size_t>(column * bits);
      const int code = (bytes[bit / 8] | bytes[bit / 8 + 1] << 8) >> bit % 8 & ((1 << bits) - 1);
      points[column] = {levels[code] - zeros[group], steps[group], offsets[group]};
    });
  }

  PackedRows arrays_;
  ColumnGroups groups_;
  MatrixStack stack_;
};

void check_arrays(const PackedRows& arrays, int64_t groups) {
  const StoredArray& codes = arrays.codes;
  const Shape per_group = with_columns(codes.shape, groups);
  const auto require = [&](const StoredArray& array, bool has_type, const Shape& shape) {
    const bool is_lone = element_count(array.shape) == 1 && array.type != ElementType::kI32;
    if (!has_type || (array.shape != shape && !(is_lone && groups == 1)))
      refuse_scales(codes, array);
  };
  require(arrays.steps, !info(arrays.steps.type).is_integer, per_group);
  if (arrays.offsets) require(*arrays.offsets, !info(arrays.offsets->type).is_integer, per_group);
  if (!arrays.zero_points) return;
  const bool is_packed = arrays.kind == Codes::kCentred;
  Shape shape = per_group;
  if (is_packed) shape.end()[-2] = ceil_div(shape.end()[-2] * arrays.bits, int64_t{32});
  require(*arrays.zero_points,
          arrays.zero_points->type == (is_packed ? ElementType::kI32 : ElementType::kI8), shape);
}

}  // namespace

void refuse_scales(const StoredArray& codes, const StoredArray& scales) {
  throw InputError("tensor {} ({} {}) and its scales {} ({} {}) follow no supported scheme",
                   codes.name, info(codes.type).name, format_shape(codes.shape), scales.name,
                   info(scales.type).name, format_shape(scales.shape));
}

Shape with_columns(Shape shape, int64_t columns) {
  shape.back() = columns;
  return shape;
}

ColumnGroups::ColumnGroups(const StoredArray& steps, int64_t columns, int64_t count,
                           std::span<const int64_t> sizes, const StoredArray* order)
    : count_(count) {
  const int64_t even = count > 0 && columns % count == 0 ? columns / count : 0;
  if (count == 1 || std::has_single_bit(static_cast<uint64_t>(even))) size_ = even;
  for (const int64_t size : sizes) {
    if (size_ == 0 && ceil_div(columns, size) == count) size_ = size;
  }
  if (size_ == 0) {
    throw InputError(
        "tensor {} has {} groups for {} columns, which fits no group size in config.json",
        steps.name, count, columns);
  }
  if (order == nullptr) return;
  if (order->shape != Shape{columns} || !info(order->type).is_integer) refuse_scales(steps, *order);
  std::vector<float> groups(columns);
  order->read_floats(0, groups);
  if (std::ranges::count(groups, -1.0F) == columns) return;  // it was never filled in
  bool is_regular = true;
  for (int64_t column = 0; column < columns; ++column) {
    if (groups[column] < 0 || groups[column] >= static_cast<float>(count)) {
      throw InputError("tensor {} names group {} of {}", order->name, groups[column], count);
    }
    is_regular = is_regular && static_cast<int64_t>(groups[column]) == column / size_;
  }
  if (!is_regular) scattered_.assign(groups.begin(), groups.end());
}

Grid ColumnGroups::grid(std::vector<DType> types, int64_t columns) const {
  std::erase_if(types, [&](DType type) {
    const int block = info(type).block_size;
    const int sharing = type == DType::kNVFP4 ? BlockNVFP4::kGroupValues : block;
    return !scattered_.empty() || columns % block != 0 || size_ % sharing != 0;
  });
  return {std::move(types), size_};
}

void PackedTensor::read(std::span<const ValueRun> runs, std::span<float> values) const {
  const MatrixStack stack(shape());
  std::vector<GridPoint> points(stack.columns);
  for_each_row_piece(runs, stack.columns, values, [&](int64_t row, int64_t column, auto piece) {
    read_row(row, points);
    const float scale = grid_.scale(row / stack.rows);
    for (float& value : piece) value = points[column++].value() * scale;
  });
}

void PackedTensor::read_points(std::span<const ValueRun> runs, std::span<GridPoint> points) const {
  std::vector<GridPoint> whole(shape().back());
  for_each_row_piece(runs, shape().back(), points, [&](int64_t row, int64_t column, auto piece) {
    read_row(row, whole);
    std::copy_n(&whole[column], piece.size(), piece.begin());
  });
}

SourceTensorPtr packed_rows(PackedRows arrays, std::span<const int64_t> group_sizes,
                            const StoredArray* order) {
  const StoredArray& codes = arrays.codes;
  const int64_t element_bits = int64_t{8} * info(codes.type).bytes;
  if (arrays.bits < 1 || arrays.bits > 8 ||
      codes.shape.back() != ceil_div(arrays.columns * arrays.bits, element_bits)) {
    refuse_scales(codes, arrays.steps);
  }
  const int64_t count = arrays.steps.shape.empty() ? 1 : arrays.steps.shape.back();
  check_arrays(arrays, count);
  ColumnGroups groups(arrays.steps, arrays.columns, count, group_sizes, order);
  return std::make_shared<PackedRowsTensor>(std::move(arrays), std::move(groups));
}

}  // namespace hf2q
