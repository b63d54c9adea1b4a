#include "convert/write/encode_weights.h"

#include <cstring>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "convert/source/weight_reader.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

void encode_table(std::span<const float> values, std::span<std::byte> bytes) {
  for (size_t i = 0; i < values.size(); ++i) {
    const auto entry = static_cast<int32_t>(values[i]);
    std::memcpy(&bytes[i * sizeof entry], &entry, sizeof entry);
  }
}

}  // namespace

std::span<const std::byte> BatchEncoder::run(const WeightSource& source, const Tensor& output,
                                             const RowBatch& batch,
                                             std::span<const float> importance) {
  throw_if_interrupted();
  bytes_.resize(stored_bytes(output.type, batch.values));
  if (copy_quantized_rows(source, output, batch, bytes_)) return bytes_;

  values_.resize(batch.values);
  read_rows(source, output, batch, values_);
  if (output.type == DType::kI32) {
    encode_table(values_, bytes_);
  } else {
    const int64_t columns = importance.empty() ? 0 : output.shape.back();
    encode(output.type, values_, bytes_, importance.subspan(batch.matrix * columns, columns));
  }
  return bytes_;
}

void encode_weight(const WeightSource& source, const Tensor& output, size_t index,
                   std::span<const float> importance, GgufWriter& writer, ThreadPool& threads) {
  const RowBatches batches({&output, 1});
  std::vector<BatchEncoder> encoders(threads.size());
  threads.for_each(batches.size(), [&](int64_t number, int worker) {
    const RowBatch batch = batches[number];
    writer.write(index, stored_bytes(output.type, batch.first_value),
                 encoders[worker].run(source, output, batch, importance));
  });
}

void encode_weights(std::span<const WeightSource> sources, std::span<const Tensor> outputs,
                    GgufWriter& writer, ThreadPool& threads, const EncodingOptions& options) {
  HF2Q_CHECK(sources.size() == outputs.size());
  uint64_t total = 0;
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (!options.written.contains(i)) total += element_count(outputs[i].shape);
  }
  Progress progress("converting", total);
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (options.written.contains(i)) continue;
    const auto found = options.importance.find(outputs[i].name);
    const std::span<const float> importance =
        found == options.importance.end() ? std::span<const float>() : found->second;
    encode_weight(sources[i], outputs[i], i, importance, writer, threads);
    progress.advance(element_count(outputs[i].shape));
  }
}

}  // namespace hf2q
