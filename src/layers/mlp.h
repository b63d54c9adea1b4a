// The feed-forward network.
#pragma once

#include "layers/basic.h"

namespace hf2q {

enum class MlpForm {
  kGated,
  kFused,    // the gate's rows are the first half of the up matrix
  kUngated,  // the activation applies to the up projection
};

struct MlpConfig {
  int width = 0;
  int hidden = 0;
  Gating gating;
  MlpForm form = MlpForm::kGated;
};

// A shared expert is an MLP with names and roles of its own.
enum class MlpUse { kDense, kSharedExpert };

class Mlp {
 public:
  Mlp(const Binder& binder, const MlpConfig& config, MlpUse use = MlpUse::kDense);

  Value operator()(Value x) const;

 private:
  MlpConfig config_;
  std::optional<Dense> gate_;
  Dense up_;
  Dense down_;
};

}  // namespace hf2q
