// The gated feed-forward network.
#pragma once

#include "layers/basic.h"

namespace hf2q {

struct MlpConfig {
  int width = 0;
  int hidden = 0;
  Gating gating;
};

// A shared expert is an MLP with names and roles of its own.
enum class MlpUse { kDense, kSharedExpert };

class Mlp {
 public:
  Mlp(const Binder& binder, const MlpConfig& config, MlpUse use = MlpUse::kDense);

  Value operator()(Value x) const;

 private:
  Gating gating_;
  Dense gate_;
  Dense up_;
  Dense down_;
};

}  // namespace hf2q
