// The one pass over a model's weights. Threads take runs of rows, and read, transform, encode and
// write each by itself. So memory does not grow with the model, and the bytes do not depend on the
// number of threads.
#pragma once

#include <set>

#include "base/thread_pool.h"
#include "convert/policy/importance.h"
#include "convert/source/source_model.h"
#include "convert/write/row_batches.h"
#include "formats/gguf_writer.h"

namespace hf2q {

// One thread's buffers.
class BatchEncoder {
 public:
  // The result is valid until the next call. `importance` is for the whole stack of matrices.
  std::span<const std::byte> run(const WeightSource& source, const Tensor& output,
                                 const RowBatch& batch, std::span<const float> importance = {});

 private:
  std::vector<float> values_;
  std::vector<std::byte> bytes_;
};

struct EncodingOptions {
  Importances importance;
  std::set<size_t> written;  // the tensors to leave as they are
};

// Writes one of the writer's tensors.
void encode_weight(const WeightSource& source, const Tensor& output, size_t index,
                   std::span<const float> importance, GgufWriter& writer, ThreadPool& threads);

// `outputs` are the writer's tensors, and `sources` has one entry for each. A value that is not
// finite, or that its type cannot hold, is an InputError.
void encode_weights(std::span<const WeightSource> sources, std::span<const Tensor> outputs,
                    GgufWriter& writer, ThreadPool& threads, const EncodingOptions& options = {});

}  // namespace hf2q
