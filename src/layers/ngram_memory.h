// A per-layer embedding (PLE) of hashed n-grams. What the last few tokens look up gives a value,
// and a key for each residual stream. A stream takes the value as far as it agrees with its key.
#pragma once

#include "layers/convolution.h"

namespace hf2q {

struct NgramMemoryConfig {
  int width = 0;  // of one stream
  int streams = 0;
  int taps = 0;
  NormStyle norm;
  NgramHash hash;

  int longest_ngram() const { return static_cast<int>(hash.multipliers.size()); }
};

class NgramMemory {
 public:
  NgramMemory(const Binder& binder, const NgramMemoryConfig& config, const Matrix& table);

  // What to add to the streams.
  Value operator()(Value streams) const;

 private:
  Value look_up(GraphBuilder& graph) const;

  NgramMemoryConfig config_;
  Matrix table_;
  PagedState recent_tokens_;
  Dense key_;
  Dense value_;
  Norm key_norm_;
  Norm query_norm_;
  Norm convolution_norm_;
  Convolution convolution_;
};

}  // namespace hf2q
