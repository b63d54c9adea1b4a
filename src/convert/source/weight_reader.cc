#include "convert/source/weight_reader.h"

#include <bit>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "quant/half.h"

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

void reorder_columns(std::span<float> values, const std::vector<int>& order) {
  if (order.empty()) return;
  std::vector<float> row;
  for (; !values.empty(); values = values.subspan(order.size())) {
    row.assign(values.begin(), values.begin() + std::ssize(order));
    for (size_t i = 0; i < order.size(); ++i) values[i] = row[order[i]];
  }
}

void map_values(std::span<float> values, ValueMap map) {
  if (map == ValueMap::kIdentity) return;
  for (float& value : values) value = map == ValueMap::kAddOne ? value + 1 : -std::exp(value);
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
float largest_magnitude(std::span<const float> values) {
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

bool copy_mxfp4_rows(const WeightSource& source, const Tensor& output, const RowBatch& batch,
                     std::span<std::byte> blocks) {
  const Transform& transform = source.transform;
  return transform.column_order.empty() && transform.map == ValueMap::kIdentity &&
         tensor_of(source, batch)
             .read_mxfp4(source_runs(source, MatrixStack(output.shape), batch), blocks);
}

}  // namespace hf2q
