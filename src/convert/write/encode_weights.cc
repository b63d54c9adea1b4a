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
    encode(output.type, values_, bytes_, importance);
  }
  return bytes_;
}

void encode_weights(std::span<const WeightSource> sources, std::span<const Tensor> outputs,
                    GgufWriter& writer, ThreadPool& threads, const EncodingOptions& options) {
  HF2Q_CHECK(sources.size() == outputs.size());
  const RowBatches batches(outputs);
  std::vector<BatchEncoder> encoders(threads.size());
  Progress progress("converting", batches.total_values());
  threads.for_each(batches.size(), [&](int64_t index, int worker) {
    const RowBatch batch = batches[index];
    const Tensor& output = outputs[batch.tensor];
    if (!options.written.contains(batch.tensor)) {
      writer.write(batch.tensor, stored_bytes(output.type, batch.first_value),
                   encoders[worker].run(sources[batch.tensor], output, batch,
                                        importance_for(options.importance, output, batch.matrix)));
    }
    progress.advance(batch.values);
  });
}

}  // namespace hf2q
