// What the drafters that have files of their own share.
#pragma once

#include <span>

#include "models/family.h"

namespace hf2q {

// Which of the model's hidden states it reads: 0 is the embedding, and n the result of n layers.
constexpr std::string_view kTargetLayersKey = "target_layers";

// For a head that covers only some tokens: row i of it is for token i + entry i.
constexpr std::string_view kTokenOffsetsKey = "d2t";

// Those states. The model must have them.
std::vector<Value> tap_states(const Taps& model, std::span<const int> layers);

Value side_by_side(std::span<const Value> values);

// A drafter's embedding and head. Where its file lacks one, it uses the model's.
class DrafterEnds {
 public:
  DrafterEnds(const Settings& settings, const Binder& binder);

  Value embed(GraphBuilder& graph) const;

  // The logits of a normalized state, for the tokens that the head covers.
  Value project(Value state) const;
  int covered_tokens() const { return covered_tokens_; }

  // The same logits, for the whole vocabulary.
  Value spread(Value logits) const;

 private:
  Matrix embedding_;
  Matrix head_;
  Vector row_of_token_;  // absent if the head covers all
  int covered_tokens_;
  float embedding_scale_;
  float logit_scale_;
  float logit_cap_;
};

// The sizes of Llama's or Qwen's layers, their RoPE, and the ends that the checkpoint has.
void describe_drafter(Describer& describer, Renames renames = {});

// Whether `architectures` has a name with that in it.
bool names_architecture(const HfConfig& config, std::string_view part);

// llama.cpp's files hold the tokens of a head as a tensor, and give a Markov head's rank only by
// its shape. Both become keys.
void adopt_drafter_layout(Metadata& metadata, std::vector<Tensor>& tensors);

}  // namespace hf2q
