// The profiles of a dynamic bias, laid out so that a block of keys reads consecutive values.
#pragma once

#include <vector>

#include "backends/cpu/kernels/kernels.h"
#include "graph/ops.h"

namespace hf2q::cpu {

class BiasProfiles {
 public:
  explicit BiasProfiles(const DynamicBias& bias)
      : rank_(bias ? bias.rank() : 0),
        extent_(bias ? bias.extent() : 0),
        stride_(extent_ + 2 * kBlockRows),
        by_key_(static_cast<size_t>(rank_) * stride_) {
    for (int i = 0; i < rank_ * extent_; ++i) {
      by_key_[i % rank_ * stride_ + place_of(i / rank_)] = bias.profiles.values()[i];
    }
  }

  // Adds `factor` times a head's bias to the scores of a block, whose first key is `back` tokens
  // before the query.
  void add(const Kernels& kernels, const float* state, float factor, int back,
           float* scores) const {
    if (back < 0 || back >= extent_ + kBlockRows) return;
    for (int r = 0; r < rank_; ++r) {
      kernels.scale_add(&by_key_[r * stride_ + place_of(back)], state[r] * factor, scores, scores,
                        kBlockRows);
    }
  }

 private:
  int place_of(int back) const { return kBlockRows + extent_ - 1 - back; }

  int rank_;
  int extent_;
  int stride_;
  std::vector<float> by_key_;  // [rank, stride], with a block of zeros at each end
};

}  // namespace hf2q::cpu
