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
  Rotary rotary;
  float scale = 1;  // of the scores
  NormStyle norm;

  int rope_dim() const { return rotary.channels(); }
  int query_dim() const { return nope_dim + rope_dim(); }
};

class Mla {
 public:
  Mla(const Binder& binder, const MlaConfig& config);

  Value operator()(Value x) const;

 private:
  MlaConfig config_;
  Layer query_;
  Dense latent_;  // and the RoPE key
  Norm latent_norm_;
  Matrix key_up_;    // transposed: [heads * kv_rank, nope_dim]
  Matrix value_up_;  // [heads * value_dim, kv_rank]
  Dense output_;
  PagedState cache_;
};

}  // namespace hf2q
