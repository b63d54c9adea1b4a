// Inkling's attention. It has no RoPE: each token mixes a bank of profiles into a bias for every
// distance, and sets its own sinks. Keys and values pass through short convolutions.
#pragma once

#include "models/config/settings.h"
#include "models/inkling2/short_convolution.h"

namespace hf2q::inkling2 {

constexpr Bounds kTaps = {2, 64};  // of a short convolution

// What the queries, the keys and the values are each made from.
struct AttentionInputs {
  Value query;
  Value key;
  Value value;
};

class RelativeAttention {
 public:
  struct State {
    KvCache cache;
    PagedState key_history;
    PagedState value_history;
  };

  RelativeAttention(const Settings& settings, const Binder& layer, int index);

  bool is_global() const { return shape_.window == kUnbounded; }

  State new_state(const Binder& binder) const;

  Value operator()(const AttentionInputs& x, const State& state) const;

 private:
  // A projection, whose heads are scaled and clipped.
  struct ClippedHeads {
    Dense project;
    L2Clip clip;

    Value operator()(Value x) const;
  };

  AttentionShape shape_;
  int rank_;  // of the bias
  float epsilon_;
  ClippedHeads queries_;
  ClippedHeads bias_states_;
  Vector bias_profiles_;
  Dense sinks_;
  Dense keys_;
  ShortConvolution key_convolution_;
  Dense values_;
  ShortConvolution value_convolution_;
  Dense gate_;
  Dense output_;
};

}  // namespace hf2q::inkling2
