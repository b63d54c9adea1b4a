// The seam between a block drafter and its layers, which are Qwen's or DeepSeek-V4's.
#pragma once

#include "models/family.h"

namespace hf2q::dflash {

constexpr std::string_view kArchitecture = "dflash";

struct Stack {
  // Stores each layer's keys and values for the context of the model's tokens.
  std::function<void(Value context)> remember;
  // From a block's embeddings to its states, before the last norm.
  Layer run;
};

// The keys that do not depend on the kind of layer.
void describe_block(Describer& describer, int block_size, int mask_token,
                    const std::vector<int>& target_layers);

bool recognizes(const HfConfig& config);
void describe(Describer& describer);

}  // namespace hf2q::dflash
