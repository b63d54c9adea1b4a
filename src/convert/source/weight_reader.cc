#include "convert/source/weight_reader.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "quant/half.h"
#include "quant/tile.h"

namespace hf2q {
namespace {

const SourceTensor& tensor_of(const WeightSource& source, const RowBatch& batch) {
  return *source.tensors[source.tensors.size() > 1 ? batch.matrix : 0];
}

// Where a batch's rows lie in their source tensor.
std::vector<ValueRun> source_runs(const WeightSource& source, const MatrixStack& stack,
                                  const RowBatch& batch) {
  const int64_t matrix = source.tensors.size() > 1 ? 0 : batch.matrix;
  const int64_t top_row = (matrix * source.parts + source.part) * stack.rows;
  const std::vector<int>& order = source.transform.row_order;
  std::vector<ValueRun> runs;
  for (int64_t row = batch.first_row; row < batch.first_row + batch.rows; ++row) {
    const int64_t first = (top_row + (order.empty() ? row : order[row])) * stack.columns;
    if (runs.empty() || runs.back().first + runs.back().count != first) runs.push_back({first, 0});
    runs.back().count += stack.columns;
  }
  return runs;
}

template <typename Element>
void reorder_columns(std::span<Element> values, const std::vector<int>& order) {
  if (order.empty()) return;
  std::vector<Element> row;
  for (; !values.empty(); values = values.subspan(order.size())) {
    row.assign(values.begin(), values.begin() + std::ssize(order));
    for (size_t i = 0; i < order.size(); ++i) values[i] = row[order[i]];
  }
}

void map_values(std::span<float> values, ValueMap map) {
  if (map == ValueMap::kIdentity) return;
  for (float& value : values) value = map == ValueMap::kAddOne ? value + 1 : -std::exp(value);
}

// Columns may move, so long as those of a block come from one group, as they do when heads move.
Grid transformed_grid(const SourceTensor& tensor, const Transform& transform) {
  constexpr size_t kRun = 32;
  if (transform.map != ValueMap::kIdentity) return {};
  Grid grid = tensor.grid();
  const std::vector<int>& order = transform.column_order;
  for (size_t i = 0; i < order.size() && grid.group > 1; ++i) {
    const size_t first = i - i % std::min<size_t>(kRun, grid.group);
    if (order[i] / grid.group != order[first] / grid.group) return {};
  }
  return grid;
}

// Block formats keep their scales as F16, and tables pass through floats on their way.
float largest_value(DType type) {
  switch (type) {
    case DType::kF32: return std::numeric_limits<float>::max();
    case DType::kBF16:
    case DType::kMXFP4: return 0x1.FEp127F;
    case DType::kI32: return 0x1p24F - 1;
    default: return kLargestF16;
  }
}

// NaN if any value is. Magnitudes order as their bits do, and integers let the loop vectorize.
HF2Q_EVERY_VECTOR_WIDTH float largest_magnitude(std::span<const float> values) {
  int32_t largest = 0;
  for (const float value : values) {
    largest = std::max(largest, std::bit_cast<int32_t>(value) & INT32_MAX);
  }
  return std::bit_cast<float>(largest);
}

}  // namespace

void check_range(std::string_view tensor, std::span<const float> values, DType type) {
  const float largest = largest_magnitude(values);
  if (!std::isfinite(largest)) {
    throw InputError("tensor {} holds {}", tensor,
                     std::isnan(largest) ? "NaN" : "an infinite value");
  }
  if (largest > largest_value(type)) {
    throw InputError("tensor {} holds a value of size {}, which is too large for {}", tensor,
                     largest, info(type).name);
  }
}

void read_rows(const WeightSource& source, const Tensor& output, const RowBatch& batch,
               std::span<float> values) {
  const SourceTensor& tensor = tensor_of(source, batch);
  tensor.read(source_runs(source, MatrixStack(output.shape), batch), values);
  reorder_columns(values, source.transform.column_order);
  map_values(values, source.transform.map);
  check_range(tensor.name(), values, output.type);
}

Grid grid_of(const WeightSource& source, const Shape& shape) {
  Grid all = transformed_grid(*source.tensors.front(), source.transform);
  std::vector<float> scales;
  for (int64_t matrix = 0; matrix < MatrixStack(shape).count; ++matrix) {
    const Grid own = transformed_grid(tensor_of(source, {.matrix = matrix}), source.transform);
    std::erase_if(all.types, [&](DType type) { return std::ranges::count(own.types, type) == 0; });
    scales.push_back(own.scale(matrix));
  }
  const bool has_scales = std::ranges::count(scales, 1.0F) < std::ssize(scales);
  all.scales = has_scales ? std::move(scales) : std::vector<float>();
  return all;
}

bool copy_quantized_rows(const WeightSource& source, const Tensor& output, const RowBatch& batch,
                         std::span<std::byte> blocks) {
  const SourceTensor& tensor = tensor_of(source, batch);
  if (!is_quantized(output.type) ||
      std::ranges::count(transformed_grid(tensor, source.transform).types, output.type) == 0) {
    return false;
  }
  std::vector<GridPoint> points(batch.values);
  tensor.read_points(source_runs(source, MatrixStack(output.shape), batch), points);
  reorder_columns(std::span(points), source.transform.column_order);
  std::vector<float> sizes(points.size());  // a step must fit even where its levels are zero
  std::ranges::transform(points, sizes.begin(), [](const GridPoint& point) {
    return point.level == 0 ? std::abs(point.step) + std::abs(point.offset) : point.value();
  });
  check_range(tensor.name(), sizes, output.type);
  encode_points(output.type, points, blocks);
  return true;
}

}  // namespace hf2q
