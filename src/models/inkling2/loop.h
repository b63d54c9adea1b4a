// The looped core of layers. Each pass starts again from the core's input, and takes messages from
// the pass before it.
#pragma once

#include "layers/attention_residual.h"
#include "models/config/settings.h"

namespace hf2q::inkling2 {

// Layers from `start` up to `end`. A model without a loop has none.
struct Loop {
  int start = 0;
  int end = 0;
  int passes = 1;

  bool contains(int layer) const { return layer >= start && layer < end; }
};

Loop loop_of(const Settings& settings);

// The inputs of a layer that take a message.
enum Addressee { kToQuery, kToKey, kToValue, kToMlp, kAddressees };

// A layer's messages are mixes of the blocks that the core made in the pass before.
class Messages {
 public:
  Messages(const Settings& settings, const Binder& root, int layer);

  // One for each addressee.
  std::vector<Value> read(const BlockResidual& last_pass) const { return last_pass.read(queries_); }

  // Both decide, channel by channel, how much of x to forget and how much of the message to add.
  Value deliver(Addressee addressee, Value x, Value message) const;

 private:
  struct Gate {
    Dense down;
    Dense gain;
    Dense forget;
  };

  float epsilon_;
  Vector queries_;
  std::vector<Gate> gates_;
};

}  // namespace hf2q::inkling2
