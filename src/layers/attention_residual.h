// Attention residuals. Sublayers add to the sum of their own block of layers only, and each reads
// a mix of that sum and the finished blocks, under queries of its own.
#pragma once

#include "layers/basic.h"

namespace hf2q {

struct BlockResidual {
  Value finished;  // side by side; the first is the embedding
  Value current;

  // The current block is finished, and x starts the next.
  void start_block(Value x) {
    finished = finished ? concatenate(finished, current) : current;
    current = x;
  }

  void add(Value x) { current = current + x; }

  // Without its first `count` finished blocks.
  BlockResidual after(int count) const;

  int finished_count() const { return finished.width / current.width; }

  // A mix for each query.
  std::vector<Value> read(const Vector& queries) const;
};

}  // namespace hf2q
