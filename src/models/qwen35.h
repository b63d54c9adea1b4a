// The parts of Qwen 3.5 that later Qwen models keep.
#pragma once

#include "layers/delta_net.h"
#include "models/family.h"

namespace hf2q::qwen35 {

TransformerConfig trunk_config(const Settings& settings);
AttentionConfig attention_config(const Settings& settings);
DeltaNetConfig delta_net_config(const Settings& settings);

// The others are Gated DeltaNet.
bool is_attention_layer(const Settings& settings, int layer);

Layer bind_mlp(const Settings& settings, const Binder& layer);

// All of an MoE model but its MTP head.
void describe_moe_trunk(Describer& describer);

}  // namespace hf2q::qwen35
