// DeepSeek-V3's feed-forward layers, which other families took over. After a few dense layers, a
// router chooses experts by sigmoid scores plus a balancing bias, beside shared experts.
#pragma once

#include "models/plain_decoder.h"

namespace hf2q {

// With the bias, if the file has one. `usual` is as for `Settings::moe`.
MoeConfig bind_balanced_routing(const Settings& settings, const Binder& mlp, const Route& usual);

Layer bind_deepseek_mlp(const Settings& settings, const Binder& mlp, int layer, const Route& usual);

// A decoder of those layers and this attention. Any MTP head in the file is ignored.
Forward build_deepseek_decoder(const Settings& settings, const Binder& binder,
                               DecoderLayers layers);

void describe_balanced_routing(Describer& describer);

// That, with the dense layers and the shared experts. The MTP head's tensors are left out.
void describe_deepseek_mlp(Describer& describer);

// Two settings that came with DeepSeek-V4.
void describe_swiglu_limit(Describer& describer);
void describe_hyper_connections(Describer& describer);

}  // namespace hf2q
