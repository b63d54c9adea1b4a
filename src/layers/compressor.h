// Pools blocks of tokens into single cache rows, so that attention can reach far back cheaply.
#pragma once

#include "layers/basic.h"
#include "layers/rotary.h"

namespace hf2q {

struct CompressorConfig {
  std::string gguf;  // what its tensors' names start with
  int width = 0;
  int row_width = 0;
  int ratio = 0;          // tokens per row
  bool overlaps = false;  // a row draws on the block before its own too
  NormStyle norm;
  Rotary rotary;
  Layer rounding;  // the last thing done to a row
};

class Compressor {
 public:
  Compressor(const Binder& binder, const CompressorConfig& config);

  // Appends a row for each block that x completes, and returns all the rows.
  PagedState operator()(Value x) const;

 private:
  int span() const { return config_.overlaps ? 2 : 1; }
  int input_width() const { return span() * config_.row_width; }

  CompressorConfig config_;
  Dense value_;
  Dense score_;
  Vector position_bias_;
  Norm norm_;
  PagedState value_history_;
  PagedState score_history_;
  PagedState rows_;
};

}  // namespace hf2q
