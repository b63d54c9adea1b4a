// The decoder that Llama made usual, which most families vary only in attention and MLP.
#pragma once

#include "models/family.h"

namespace hf2q {

struct DecoderLayers {
  std::function<Layer(const Binder& layer, int index)> attention;
  std::function<Layer(const Binder& mlp, int index)> mlp;  // given a binder for its "mlp." module
  std::string mlp_norm = "ffn_norm";                       // its name in a GGUF
};

PreNormBlock bind_plain_block(const TransformerConfig& trunk, const Binder& layer, int index,
                              const DecoderLayers& layers);

Forward build_decoder(const TransformerConfig& trunk, const Binder& binder,
                      const DecoderLayers& layers);

// For layers that are all alike.
using MlpMaker = std::function<Layer(const Binder&)>;
Forward build_plain_decoder(const Settings& settings, const Binder& binder,
                            const AttentionConfig& attention, const MlpMaker& make_mlp);

// With one dense MLP in each layer.
Forward build_plain_decoder(const Settings& settings, const Binder& binder,
                            const AttentionConfig& attention);

// Ignores a file's MTP head, a block at the end of the trunk that is made like the others.
void ignore_mtp_block(const TransformerConfig& trunk, const Binder& binder,
                      const DecoderLayers& layers);

// Llama's RoPE, which pairs neighbouring channels.
RotaryConfig adjacent_rotary(const Settings& settings);

// The sizes, the activation, and the biases that `attention_bias` and `mlp_bias` call for.
void describe_plain_decoder(Describer& describer, bool tied_by_default = false);
void describe_attention_biases(Describer& describer);

// Refuses Qwen's ways of leaving some layers dense.
void require_experts_in_every_layer(const HfConfig& config);

}  // namespace hf2q
