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

  int query_width() const { return heads * head_dim; }
  int kv_width() const { return kv_heads * head_dim; }
};

// A copy refers to the same rows, so one layer can read what another wrote.
class KvCache {
 public:
  KvCache(const Binder& binder, const AttentionShape& shape);

  void append(Value keys, Value values) const;
  Value attend(Value queries, float scale) const;

 private:
  PagedState keys_;
  PagedState values_;
  int head_dim_;
  bool bidirectional_;
};

// Where queries and keys are normalized, ahead of RoPE.
enum class QueryKeyNorm { kNone, kEachHead, kWholeRow };

struct AttentionConfig {
  AttentionShape shape;
  Rotary rotary;
  Bias bias = Bias::kOptional;  // of queries, keys and values
  QueryKeyNorm query_key_norm = QueryKeyNorm::kNone;
  NormStyle norm;
  // Each head's queries are followed by a gate, which scales that head's output.
  bool gated = false;
  std::optional<float> scale;  // of the scores; 1 / sqrt(head_dim) if absent
};

class Attention {
 public:
  Attention(const Binder& binder, const AttentionConfig& config);

  Value operator()(Value x) const;

 private:
  AttentionConfig config_;
  Dense query_;
  Dense key_;
  Dense value_;
  Dense output_;
  Layer query_norm_ = std::identity();
  Layer key_norm_ = std::identity();
  KvCache cache_;
};

}  // namespace hf2q
