// Qwen's gated residual: several residual streams, which a sublayer reads through a gate for each
// channel, and writes through a gate for each stream. It takes the place of the sublayer's norm.
#pragma once

#include <optional>

#include "layers/basic.h"

namespace hf2q {

struct GatedResidualConfig {
  int width = 0;  // of one stream
  int streams = 0;
  int rank = 0;  // of the two matrices that give the reading gates
  NormStyle norm;
};

class GatedResidual {
 public:
  enum class Use { kAroundSublayer, kLastRead };

  GatedResidual(const Binder& binder, const GatedResidualConfig& config, Use use);

  Value operator()(Value streams, const Layer& sublayer) const;
  Value read(Value streams) const { return read_shares(shares(streams)); }

 private:
  // The normed streams over their count, by which everything that is made of them is divided.
  Value shares(Value streams) const;
  Value read_shares(Value shares) const;

  int count_;
  Norm norm_;
  Dense up_;
  std::optional<Dense> down_;
  std::optional<Dense> write_gates_;
};

}  // namespace hf2q
