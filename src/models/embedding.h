// What sentence-transformers puts around a model to make one vector of a text, and how a GGUF
// holds that. llama.cpp has a key for the pooling; the rest are ours (docs/embeddings.md).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layers/basic.h"
#include "models/description.h"
#include "models/model.h"

namespace hf2q {

// A Dense module: a linear map of the pooled row.
struct DenseModule {
  int width = 0;  // of its result
  bool has_bias = false;
  bool has_tanh = false;
};

struct SentenceModules {
  Pooling pooling = Pooling::kMean;
  std::vector<DenseModule> projections;
  bool normalized = false;
  std::optional<int> max_tokens;
  std::string prompt;
};

// What the names of a projection's weights start with, in a GGUF and as sources.
std::string projection_name(int index);

// Makes the described model an embedding model with these modules.
void describe_sentence_modules(const SentenceModules& modules, Description& description);

// What the model that a GGUF describes is for. Throws an InputError for an unknown architecture.
ModelTask task_of(const Metadata& metadata);

// Adds what our keys say to the facts of a model that does not generate.
void read_sentence_modules(const Metadata& metadata, ModelFacts& facts);

// The projections of the pooled row, in order.
std::vector<Layer> bind_projections(const Metadata& metadata, const Binder& binder);

}  // namespace hf2q
