// A hidden state that passes from each token to the next, as a drafter's does. It is paged like a
// convolution's history, so it is cached and rolled back with its sequence.
#pragma once

#include "layers/basic.h"

namespace hf2q {

class CarriedState {
 public:
  CarriedState(const Binder& binder, int width);

  // Keeps each token's state, and gives that of the token before it, or zeros for the first.
  Value shift(Value states) const {
    return causal_conv({states, history_, filter_, {}, Activation::kIdentity});
  }

  void keep(Value states) const { store(states, history_); }

  // For chunks of one token, whose own state is yet to be computed and kept: the state before it.
  // `like` is any finite value of that width.
  Value recall(Value like) const { return shift(like); }

 private:
  PagedState history_;
  Vector filter_;
};

}  // namespace hf2q
