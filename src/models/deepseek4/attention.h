// DeepSeek-V4's attention. One vector for each token is both key and value, for all heads. A query
// sees a short window of them and, in most layers, rows that each stand for a block of tokens:
// every block of 128, or those blocks of 4 that an indexer picks.
#pragma once

#include <optional>

#include "layers/compressor.h"
#include "models/config/settings.h"

namespace hf2q::deepseek4 {

struct LatentConfig {
  LatentConfig(const Settings& settings, bool rounds_cache);

  // A layer's positions turn in one of two ways, by whether it has compressed rows.
  struct Turning {
    Rotary forward;
    Rotary back;
  };

  AttentionShape shape;
  NormStyle norm;
  int query_rank;
  int output_groups;
  int output_rank;  // of each group
  int index_heads;
  int index_dim;
  int index_top_k;
  Turning window_turning;
  Turning compressed_turning;
  bool rounds_cache;
};

// Scores the compressed rows with small heads and keys of its own, and lists the best.
class Indexer {
 public:
  Indexer(const Binder& binder, const LatentConfig& config, int ratio);

  Value operator()(Value x, Value query_latent) const;

 private:
  int head_dim_;
  int top_k_;
  Rotary rotary_;
  Layer rounding_;
  Dense query_;
  Dense head_weights_;
  Compressor keys_;
};

class LatentAttention {
 public:
  // `ratio` is the number of tokens in a compressed row: 4, 128, or 0 for no such rows.
  LatentAttention(const Binder& binder, const LatentConfig& config, int ratio);

  Value operator()(Value x) const;

  // Only stores the window's rows for x.
  void remember(Value x) const;

 private:
  LatentConfig config_;
  LatentConfig::Turning turning_;
  Layer rounding_;
  Dense query_down_;
  Norm query_norm_;
  Dense query_up_;
  Dense key_value_;
  Norm key_value_norm_;
  Vector sinks_;
  Dense output_down_;
  Dense output_up_;
  PagedState window_;
  std::optional<Compressor> compressor_;
  std::optional<Indexer> indexer_;
};

}  // namespace hf2q::deepseek4
