// Grouped-query attention over a paged cache.
#pragma once

#include <optional>

#include "layers/basic.h"
#include "layers/rotary.h"

namespace hf2q {

struct AttentionShape {
  int width = 0;
  int heads = 0;
  int kv_heads = 0;
  int head_dim = 0;
  int window = kUnbounded;
  bool bidirectional = false;  // an image's tokens see each other
  bool two_sided = false;      // and the window reaches as far ahead as it does back

  int query_width() const { return heads * head_dim; }
  int kv_width() const { return kv_heads * head_dim; }
};

// A copy refers to the same rows, so one layer can read what another wrote.
class KvCache {
 public:
  KvCache(const Binder& binder, const AttentionShape& shape);

  void append(Value keys, Value values) const;
  // `op` has the queries, the scale, and any sinks or bias. `selected` may list the tokens to see.
  Value attend(Attend op, Value selected = {}) const;
  Value attend(Value queries, float scale) const {
    return attend({.queries = queries, .scale = scale});
  }

 private:
  PagedState keys_;
  PagedState values_;
  AttentionShape shape_;
};

// Where queries and keys are normalized, ahead of RoPE.
enum class QueryKeyNorm { kNone, kEachHead, kWholeRow };

// Where the sigmoid gate that scales each head's output comes from.
enum class OutputGate { kNone, kBesideQueries, kOwnMatrix };

struct AttentionConfig {
  AttentionShape shape;
  std::optional<Rotary> rotary;  // absent in a layer without positions (NoPE)
  Bias bias = Bias::kOptional;   // of queries, keys and values
  QueryKeyNorm query_key_norm = QueryKeyNorm::kNone;
  NormStyle norm;
  OutputGate gate = OutputGate::kNone;
  std::optional<float> scale;  // of the scores; 1 / sqrt(head_dim) if absent
  Temperature temperature;     // needs a RoPE that turns whole heads
  bool has_sinks = false;
  bool fused = false;  // one matrix gives the queries, keys and values
  Layer indexer;       // if present, lists from the layer's input the tokens that each token sees
};

// Checkpoints pair each channel with the one half a head away. A GGUF that pairs neighbours has the
// rows of its queries and keys interleaved to match.
Transform match_pairing(const AttentionConfig& config, int heads);

class Attention {
 public:
  Attention(const Binder& binder, const AttentionConfig& config);

  Value operator()(Value x) const;

  // Only stores the keys and values of x.
  void remember(Value x) const;

 private:
  struct Projected {
    Value queries;
    Value keys;
    Value values;
    Value gate;
  };
  using Projector = std::function<Projected(Value x, bool only_for_cache)>;

  static Projector bind_fused(const Binder& binder, const AttentionConfig& config);
  static Projector bind_separate(const Binder& binder, const AttentionConfig& config);

  Value turn(Value heads, Temperature temperature = {}) const;

  AttentionConfig config_;
  Projector project_;
  Dense output_;
  Layer query_norm_ = std::identity();
  Layer key_norm_ = std::identity();
  Vector sinks_;
  KvCache cache_;
};

}  // namespace hf2q
