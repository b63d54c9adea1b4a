// The one pass over a model's weights. Threads take runs of rows, and read, transform, encode and
// write each by itself. So memory does not grow with the model, and the bytes do not depend on the
// number of threads.
#pragma once

#include "base/thread_pool.h"
#include "convert/source_model.h"
#include "formats/gguf_writer.h"

namespace hf2q {

// `outputs` are the writer's tensors, and `sources` has one entry for each. A value that is not
// finite, or that its type cannot hold, is an InputError.
void encode_weights(std::span<const WeightSource> sources, std::span<const Tensor> outputs,
                    GgufWriter& writer, ThreadPool& threads);

}  // namespace hf2q
