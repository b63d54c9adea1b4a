// A model, built from GGUF metadata and a source of weights. Nothing outside this folder knows one
// architecture from another.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/metadata.h"
#include "graph/graph.h"
#include "layers/weight_spec.h"

namespace hf2q {

// What a model makes of a text: the next token, a vector, or a score for a query and a document. A
// trained drafter makes nothing by itself, and is recorded with the model that it drafts for.
enum class ModelTask { kGenerate, kEmbed, kRerank, kDraft };

// Which of a text's rows give its result. Numbered as in GGUF.
enum class Pooling { kMean = 1, kFirst = 2, kLast = 3 };

constexpr std::string_view kQueryPlace = "{query}";
constexpr std::string_view kDocumentPlace = "{document}";

// How a model that embeds or reranks is run, and what becomes of its graph's features.
struct EmbeddingFacts {
  Pooling pooling = Pooling::kLast;
  int width = 0;  // of a result; a score has 1
  // Tokens see those after them. An input then cannot be split between steps, and cannot be longer
  // than `positions`.
  bool bidirectional = false;
  int positions = 0;
  bool normalized = false;  // a vector is scaled to length 1
  bool centered = false;    // its mean is taken off before it is shortened
  std::string prompt;       // goes before every text

  // For a decoder that reranks, the text that joins a query and a document, with the place of each.
  std::string pair_template;
};

// How the passes of a trained drafter are run. It has a block pass, a token pass, or both.
//
// The block pass takes the last token and then masks, and has a row for each token of the draft.
// The token pass gives one token from the one before it, which after a block pass it finds in that
// token's row of the block.
struct DraftFacts {
  std::string name;  // for people
  int reach = 0;     // the longest draft that it was made for

  std::optional<Token> mask;        // if it has a block pass
  bool drafts_from_anchor = false;  // the last token's own row gives the first of the draft

  bool has_token_pass = false;
  // The token pass attends to the model's own KV cache, and stays at the last token's position.
  bool reads_model_cache = false;
};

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
  ModelTask task = ModelTask::kGenerate;
  EmbeddingFacts embedding;  // for the other two tasks
  bool long_rope = false;    // the context made it take other RoPE factors than it does by default
  bool has_mtp_head = false;
};

// How a decoder takes the rows that a vision tower makes. Each replaces a token's embedding.
struct ImageUse {
  int deepstack_layers = 0;     // a row has a further part to add after each of these first layers
  bool grid_positions = false;  // its position has its row and column as further axes
  bool bidirectional = false;   // in sliding layers it sees the rest of its image
};

struct ModelOptions {
  // Round cached rows as the model was trained to. Only DeepSeek-V4 has such rounding, and other
  // families refuse `false`.
  bool cache_rounding = true;

  // Only from a projector that belongs to the model.
  std::optional<ImageUse> images;

  // Make a model that generates give its last token's state as an embedding instead.
  bool embed = false;

  // Record the multi-token-prediction head as its drafter, if the file has one.
  bool mtp_head = false;
  // If it has one, run the last layer for every token, as that needs, even where it is not
  // recorded.
  bool as_with_mtp_head = false;

  // The context that it will be given, if that is not its own. LongRoPE's factors depend on it.
  std::optional<int> context;
};

// Asks `weights` for every weight, in file order. Throws an InputError for an unknown architecture
// or for settings that are missing or make no sense.
ModelFacts declare_weights(const Metadata& metadata, WeightProvider& weights);

struct RecordedModel {
  ModelFacts facts;
  Graph graph;
  std::optional<DraftFacts> drafter;  // if the graph has one
};

// A trained drafter that has a file of its own.
struct DrafterSource {
  const Metadata& metadata;
  WeightProvider& weights;
};

// The same, and then records the forward pass from tokens to logits. The graph of a drafter by
// itself is empty.
RecordedModel record_model(const Metadata& metadata, WeightProvider& weights,
                           const ModelOptions& options = {},
                           const DrafterSource* drafter = nullptr);

}  // namespace hf2q
