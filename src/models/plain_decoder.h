// The decoder that Llama made usual, which several families vary only in attention and MLP.
#pragma once

#include "models/family.h"

namespace hf2q {

// Makes a layer's feed-forward half, given a binder for its "mlp." module.
using MlpMaker = std::function<Layer(const Binder&)>;

Forward build_plain_decoder(const Settings& settings, const Binder& binder,
                            const AttentionConfig& attention, const MlpMaker& make_mlp);

// With one dense MLP in each layer.
Forward build_plain_decoder(const Settings& settings, const Binder& binder,
                            const AttentionConfig& attention);

// The sizes, the activation, and the biases that `attention_bias` and `mlp_bias` call for.
void describe_plain_decoder(Describer& describer);

}  // namespace hf2q
