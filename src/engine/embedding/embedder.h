// Tokens in, one row of numbers out for each input: all that a server needs of a model that embeds
// or reranks.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/generator.h"

namespace hf2q {

struct EmbeddingInput {
  std::vector<Token> tokens;
  std::optional<int> document_start;  // in a query followed by a document, for a cross-encoder
};

struct EmbeddingEnd {
  enum class Kind { kDone, kCancelled, kFailed };
  Kind kind = Kind::kDone;
  std::string error;          // if it failed
  std::vector<float> values;  // if it is done: [inputs, width], all finite, and not normalized
};

// Safe to call from any thread.
class Embedder {
 public:
  virtual ~Embedder() = default;

  // Unless the request is refused, `on_end` is called exactly once, on the engine's thread.
  virtual Submission submit(std::vector<EmbeddingInput> inputs,
                            std::function<void(EmbeddingEnd)> on_end) = 0;

  // Ends a request within one step. Does nothing if it has ended already.
  virtual void cancel(RequestId id) = 0;

  // False for good after a device failure.
  virtual bool healthy() const = 0;
};

}  // namespace hf2q
