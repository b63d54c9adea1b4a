// The frame of a decoder: the two ends, and the pre-norm stack that most families put between them.
#pragma once

#include <vector>

#include "layers/basic.h"

namespace hf2q {

struct TransformerConfig {
  int vocabulary = 0;
  int width = 0;
  int layers = 0;
  NormStyle norm;
  bool has_head = true;  // false in a decoder that embeds
  // An image's row has a part to take the place of a token's embedding, and then one to add after
  // each of the first `deepstack_layers`.
  bool takes_images = false;
  int deepstack_layers = 0;

  int padding_rows = 0;  // at the end of the vocabulary, which get no logits
  float embedding_scale = 1;
  bool normalizes_embedding = false;      // with no weight
  std::string last_norm = "output_norm";  // its name in a GGUF; empty if there is none
  bool averages = false;  // without a head, the result is the mean of a text's normalized states
  float logit_scale = 1;
  float logit_cap = 0;  // of the soft cap, or 0 for none
};

// From tokens to the residual stream, and from there to logits. With no head of its own, a model
// uses its embedding for both.
class TokenEnds {
 public:
  TokenEnds(const Binder& binder, const TransformerConfig& config);

  Value embed(GraphBuilder& graph) const;

  // For the step's outputs only. Without a head, it is the normalized state.
  Value logits(Value x) const;

  // The logits of a state that is normalized already.
  Value project(Value state) const;

 private:
  TransformerConfig config_;
  Matrix embedding_;
  Layer norm_ = std::identity();
  Matrix head_;
};

// Runs x through blocks, telling the graph which layer each op is in.
template <typename Block, typename... Extra>
Value run_blocks(const std::vector<Block>& blocks, Value x, const Extra&... extra) {
  std::vector<Value>& states = x.builder->taps().states;
  states = {x};
  for (int layer = 0; layer < std::ssize(blocks); ++layer) {
    x.builder->enter_layer(layer);
    x = states.emplace_back(blocks[layer](x, extra...));
  }
  x.builder->enter_layer(-1);
  return x;
}

struct PreNormBlock {
  Norm attention_norm;
  Layer attention;
  Norm mlp_norm;
  Layer mlp;

  Value operator()(Value x) const {
    x = x + attention(attention_norm(x));
    return x + mlp(mlp_norm(x));
  }
};

// Gemma's block, which also normalizes what each half gives.
PreNormBlock sandwich_block(const Binder& layer, const TransformerConfig& config, Layer attention,
                            Layer mlp, const NormStyle& post_norm);

class Transformer {
 public:
  using BlockMaker = std::function<PreNormBlock(const Binder& binder, int layer)>;

  Transformer(const Binder& binder, const TransformerConfig& config, const BlockMaker& make_block);

  Value operator()(GraphBuilder& graph) const {
    return ends_.logits(run_blocks(blocks_, ends_.embed(graph)));
  }

 private:
  TokenEnds ends_;
  std::vector<PreNormBlock> blocks_;
};

}  // namespace hf2q
