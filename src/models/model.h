// A model, built from GGUF metadata and a source of weights. Nothing outside this folder knows one
// architecture from another.
#pragma once

#include <memory>
#include <string>

#include "base/metadata.h"
#include "graph/graph.h"
#include "graph/weight_spec.h"

namespace hf2q {

// What the rest of the program may know about any model.
struct ModelFacts {
  std::string architecture;
  int layers = 0;
  int vocabulary = 0;
  int context = 0;  // the most tokens that it was made for
  int heads = 0;
  int kv_heads = 0;
  int experts = 0;
  int experts_used = 0;
};

struct ModelOptions {
  // Round cached rows as the model was trained to. Only DeepSeek-V4 has such rounding, and other
  // families refuse `false`.
  bool cache_rounding = true;
};

// Asks `weights` for every weight, in file order. Throws an InputError for an unknown architecture
// or for settings that are missing or make no sense.
ModelFacts declare_weights(const Metadata& metadata, WeightProvider& weights);

struct RecordedModel {
  ModelFacts facts;
  Graph graph;
};

// The same, and then records the forward pass from tokens to logits.
RecordedModel record_model(const Metadata& metadata, WeightProvider& weights,
                           const ModelOptions& options = {});

}  // namespace hf2q
