// Multi-head latent attention. A token's keys and values are all linear in one small latent vector,
// so only that is cached, beside one RoPE key that the heads share. The key matrices are absorbed
// into the queries, and the value matrices apply to each head's sum of latents.
#pragma once

#include "layers/basic.h"
#include "layers/rotary.h"

namespace hf2q {

struct MlaConfig {
  int width = 0;
  int heads = 0;
  int query_rank = 0;  // 0 if the queries have a single matrix
  int kv_rank = 0;
  int nope_dim = 0;  // the channels of a head that RoPE does not turn; those that it does follow
  int value_dim = 0;
  std::optional<Rotary> rotary;  // of a head's last channels; absent without positions
  float scale = 1;               // of the scores
  NormStyle norm;

  int rope_dim() const { return rotary ? rotary->channels() : 0; }
  int query_dim() const { return nope_dim + rope_dim(); }
};

class Mla {
 public:
  // From a layer's input and its queries' latent, lists the tokens that each token attends to.
  using Indexer = std::function<Value(Value x, Value query_latent)>;

  Mla(const Binder& binder, const MlaConfig& config, Indexer indexer = nullptr);

  Value operator()(Value x) const;

 private:
  MlaConfig config_;
  Indexer indexer_;
  Layer query_latent_;
  Dense query_;
  Dense latent_;  // and the RoPE key
  Norm latent_norm_;
  Matrix key_up_;    // transposed: [heads * kv_rank, nope_dim]
  Matrix value_up_;  // [heads * value_dim, kv_rank]
  Dense output_;
  PagedState cache_;
};

}  // namespace hf2q
