#include "convert/encode_weights.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "convert/row_batches.h"
#include "quant/codec.h"
#include "quant/half.h"

namespace hf2q {
namespace {

// As floats, a batch fits a core's own cache.
constexpr int64_t kBatchValues = 1 << 16;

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

void check_range(const SourceTensor& tensor, std::span<const float> values, DType type) {
  const float largest = largest_magnitude(values);
  if (!std::isfinite(largest)) {
    throw InputError("tensor {} holds {}", tensor.name(),
                     std::isnan(largest) ? "NaN" : "an infinite value");
  }
  if (largest > largest_value(type)) {
    throw InputError("tensor {} holds a value of size {}, which is too large for {}", tensor.name(),
                     largest, info(type).name);
  }
}

void encode_table(std::span<const float> values, std::span<std::byte> bytes) {
  for (size_t i = 0; i < values.size(); ++i) {
    const auto entry = static_cast<int32_t>(values[i]);
    std::memcpy(&bytes[i * sizeof entry], &entry, sizeof entry);
  }
}

// One thread's buffers.
class BatchEncoder {
 public:
  // The result is valid until the next call.
  std::span<const std::byte> run(const WeightSource& source, const Tensor& output,
                                 const RowBatch& batch) {
    const SourceTensor& tensor = *source.tensors[source.tensors.size() > 1 ? batch.matrix : 0];
    const std::vector<ValueRun> runs = source_runs(source, MatrixStack(output.shape), batch);
    const Transform& transform = source.transform;
    bytes_.resize(stored_bytes(output.type, batch.values));

    const bool keeps_rows = transform.column_order.empty() && transform.map == ValueMap::kIdentity;
    if (output.type == DType::kMXFP4 && keeps_rows && tensor.read_mxfp4(runs, bytes_))
      return bytes_;

    values_.resize(batch.values);
    tensor.read(runs, values_);
    reorder_columns(values_, transform.column_order);
    map_values(values_, transform.map);
    check_range(tensor, values_, output.type);
    if (output.type == DType::kI32) {
      encode_table(values_, bytes_);
    } else {
      encode(output.type, values_, bytes_);
    }
    return bytes_;
  }

 private:
  std::vector<float> values_;
  std::vector<std::byte> bytes_;
};

}  // namespace

void encode_weights(std::span<const WeightSource> sources, std::span<const Tensor> outputs,
                    GgufWriter& writer, ThreadPool& threads) {
  HF2Q_CHECK(sources.size() == outputs.size());
  const RowBatches batches(outputs, kBatchValues);
  std::vector<BatchEncoder> encoders(threads.size());
  Progress progress("converting", batches.total_values());
  threads.for_each(batches.size(), [&](int64_t index, int worker) {
    throw_if_interrupted();
    const RowBatch batch = batches[index];
    const Tensor& output = outputs[batch.tensor];
    writer.write(batch.tensor, stored_bytes(output.type, batch.first_value),
                 encoders[worker].run(sources[batch.tensor], output, batch));
    progress.advance(batch.values);
  });
}

}  // namespace hf2q
