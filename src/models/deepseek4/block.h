// A layer of DeepSeek-V4, or of its drafter.
#pragma once

#include "layers/hyper_connection.h"
#include "models/deepseek4/attention.h"

namespace hf2q::deepseek4 {

struct Block {
  HyperConnection around_attention;
  Norm attention_norm;
  LatentAttention attention;
  HyperConnection around_experts;
  Norm experts_norm;
  Mlp shared;
  Moe routed;

  Value operator()(Value streams) const {
    streams = around_attention(streams, [&](Value x) { return attention(attention_norm(x)); });
    return around_experts(streams, [&](Value x) {
      x = experts_norm(x);
      const Value common = shared(x);
      return routed(x) + common;
    });
  }
};

Block make_block(const Settings& settings, const Binder& binder, int index,
                 const LatentConfig& latent);

}  // namespace hf2q::deepseek4
