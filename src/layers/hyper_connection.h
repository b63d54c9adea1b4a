// Manifold-constrained hyper-connections. The residual is several streams side by side. A sublayer
// reads a learned blend of them, and its result is dealt back while the streams are mixed.
#pragma once

#include "layers/basic.h"

namespace hf2q {

struct HyperConnectionConfig {
  int width = 0;  // of one stream
  int streams = 0;
  int sinkhorn_iterations = 0;
  float epsilon = 0;
  float norm_epsilon = 0;
};

class HyperConnection {
 public:
  // After the last layer, the streams are only read.
  enum class Use { kAroundSublayer, kReadOnly };

  HyperConnection(const Binder& binder, const std::string& gguf, const std::string& hf,
                  const HyperConnectionConfig& config, Use use = Use::kAroundSublayer);

  SplitStreams read(Value streams) const;

  // The streams after `sublayer`.
  Value operator()(Value streams, const Layer& sublayer) const;

 private:
  HyperConnectionConfig config_;
  Matrix logits_;
  Vector base_;
  Vector scale_;
};

}  // namespace hf2q
