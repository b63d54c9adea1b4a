// DFlash, DFlash2 and DSpark. Some of the model's hidden states are fused into a context, which
// each layer projects into its KV cache. One pass over the last token and some masks then drafts a
// block.
//
// DFlash takes each position's logits as they are. The other two add a low-rank term that depends
// on the token before, so they choose their tokens one at a time.
#include "models/drafters/dflash.h"

#include "models/deepseek4/dspark.h"
#include "models/drafters/parts.h"
#include "models/llama.h"

namespace hf2q::dflash {
namespace {

// DFlash2's convolutions before and after a sublayer. Its input decides both of their filters.
class DynamicConvolutions {
 public:
  DynamicConvolutions(const Settings& settings, const Binder& binder, int width, int taps)
      : gains_(binder, {"proj",
                        "kernel_projection",
                        {2 * taps * groups(settings, width), width},
                        Role::kOther}) {
    const Vector both = binder.vector({"base", "base_kernel", {2, taps, width}});
    before_ = make_vector(both.tensor->name, both.values().first(both.size() / 2));
    after_ = make_vector(both.tensor->name, both.values().last(both.size() / 2));
  }

  Layer around(Layer sublayer) const {
    return [*this, sublayer = std::move(sublayer)](Value x) {
      const Value gains = gains_(x);
      const int half = gains.width / 2;
      x = sublayer(block_conv({x, gains.slice(0, half), before_}));
      return block_conv({x, gains.slice(half, half), after_});
    };
  }

 private:
  static int64_t groups(const Settings& settings, int width) {
    const int size = settings.integer("conv_group_size", kSize);
    if (width % size != 0) settings.refuse("conv_group_size", "does not divide the width");
    return width / size;
  }

  Dense gains_;
  Vector before_;
  Vector after_;
};

// Unless the file says otherwise, only the layers that slide are causal.
AttentionConfig attention_config(const Settings& settings, const Rotary& rotary, int layer) {
  AttentionShape shape = settings.attention();
  shape.window = settings.window(layer);
  shape.bidirectional = !settings.boolean("attention.causal", shape.window != kUnbounded);
  shape.two_sided = true;
  return {.shape = shape,
          .rotary = rotary,
          .query_key_norm = QueryKeyNorm::kEachHead,
          .norm = settings.transformer().norm};
}

Stack bind_qwen_stack(const Settings& settings, const Binder& binder) {
  for (const char* key : {"attention.scale", "attention.value_scale", "attention.rope_pattern",
                          "attention.kv_lora_rank"}) {
    if (settings.has(key)) settings.refuse(key, "is not supported in a drafter");
  }
  if (settings.string("hidden_activation", "silu") != "silu")
    settings.refuse("hidden_activation", "must be silu");
  const TransformerConfig trunk = settings.transformer();
  const Rotary rotary = llama_rotary(settings, binder, Pairing::kHalves);
  const int taps = settings.integer("conv_kernel_size", {0, 64}, 0);
  std::vector<Attention> attentions;
  std::vector<PreNormBlock> blocks;
  for (int index = 0; index < trunk.layers; ++index) {
    const Binder layer = binder.layer(index);
    PreNormBlock& block = blocks.emplace_back(
        PreNormBlock{Norm(layer, "attn_norm", "input_layernorm", trunk.width, trunk.norm),
                     attentions.emplace_back(layer, attention_config(settings, rotary, index)),
                     Norm(layer, "ffn_norm", "post_attention_layernorm", trunk.width, trunk.norm),
                     Mlp(layer.within("mlp."), settings.mlp())});
    if (taps == 0) continue;
    const auto convolutions = [&](const char* hf, const char* gguf) {
      return DynamicConvolutions(settings, layer.within(hf, gguf), trunk.width, taps);
    };
    block.attention = convolutions("attention_conv.", "attn_conv_").around(block.attention);
    block.mlp = convolutions("mlp_conv.", "ffn_conv_").around(block.mlp);
  }
  return {[=](Value context) {
            for (const Attention& attention : attentions) attention.remember(context);
          },
          [=](Value x) { return run_blocks(blocks, x); }};
}

// What a token's logits gain from the token before it: successors (predecessors[that token]). In
// DSpark that is the Markov head. DFlash2's selector also weighs the ranks by the position's state,
// and only the best few tokens compete.
struct Transition {
  Matrix predecessors;
  Matrix successors;
  std::optional<Dense> weights;
  int candidates = 0;
};

std::optional<Transition> bind_transition(const Settings& settings, const Binder& binder,
                                          int covered_tokens) {
  const auto table = [&](std::string gguf, std::string hf, int tokens, int rank) {
    return binder.matrix(
        {gguf + ".weight", hf + ".weight", {tokens, rank}, Role::kOther, {}, {{hf}}});
  };
  const int tokens = settings.vocabulary();
  if (const int rank = settings.integer("markov_rank", kCountOrZero, 0)) {
    return Transition{table("markov_w1", "markov_head.markov_w1", tokens, rank),
                      table("markov_w2", "markov_head.markov_w2", covered_tokens, rank)};
  }
  const int rank = settings.integer("selector_rank", kCountOrZero, 0);
  if (rank == 0) return std::nullopt;
  return Transition{
      table("selector_predecessor", "candidate_selector.predecessor_codebook", tokens, rank),
      table("selector_successor", "candidate_selector.successor_codebook", covered_tokens, rank),
      Dense(binder, {"selector_hidden",
                     "candidate_selector.hidden_projection",
                     {rank, settings.transformer().width},
                     Role::kOther}),
      settings.integer("selector_top_k", {1, covered_tokens})};
}

std::vector<int> target_layers(const Settings& settings) {
  std::vector<int> layers = settings.list(kTargetLayersKey, kCountOrZero);
  if (layers.empty() || layers.size() > 64)
    settings.refuse(kTargetLayersKey, "must list 1 to 64 layers");
  return layers;
}

// Of a model that has several residual streams, it reads their mean.
Value mean_of_streams(Value streams, int width) {
  const int count = streams.width / width;
  Value sum = streams.slice(0, width);
  for (int i = 1; i < count; ++i) sum = sum + streams.slice(i * width, width);
  return count > 1 ? sum * (1 / static_cast<float>(count)) : sum;
}

class BlockDrafter {
 public:
  BlockDrafter(const Settings& settings, const Binder& binder, const ModelOptions& options)
      : trunk_(settings.transformer()),
        has_streams_(settings.has("hyper_connection.count")),
        target_layers_(target_layers(settings)),
        ends_(settings, binder),
        fuse_(
            binder,
            {"fc", "fc", {trunk_.width, std::ssize(target_layers_) * trunk_.width}, Role::kOther}),
        context_norm_(binder, "enc.output_norm", "hidden_norm", trunk_.width, trunk_.norm),
        stack_(has_streams_ ? deepseek4::bind_draft_stack(settings, binder, options)
                            : bind_qwen_stack(settings, binder)),
        last_norm_(binder, "output_norm", "norm", trunk_.width, trunk_.norm),
        transition_(bind_transition(settings, binder, ends_.covered_tokens())) {
    const bool is_dspark = transition_ && !transition_->weights;
    const bool from_anchor = settings.boolean("sample_from_anchor", is_dspark);
    facts_ = {.name = is_dspark     ? "DSpark"
                      : transition_ ? "DFlash2"
                                    : "DFlash",
              .reach = settings.integer("block_size", {2, kCount.maximum}) - (from_anchor ? 0 : 1),
              .mask = settings.mask_token(),
              .drafts_from_anchor = from_anchor,
              .has_token_pass = transition_.has_value()};
    // It predicts which tokens will be accepted, which the engine measures instead.
    binder.ignore(
        {.gguf = "conf_proj.weight", .hf = "confidence_head.proj.weight", .role = Role::kOther});
    binder.ignore({"conf_proj.bias", "confidence_head.proj.bias"});
  }

  DraftFacts operator()(GraphBuilder& graph) const {
    std::vector<Value> states = tap_states(graph.taps(), target_layers_);
    for (Value& state : states) state = has_streams_ ? mean_of_streams(state, trunk_.width) : state;
    stack_.remember(context_norm_(fuse_(side_by_side(states))));

    graph.begin_pass();
    const Value x = stack_.run(ends_.embed(graph));
    if (transition_) {
      choose_in_turn(graph, last_norm_(x), *transition_);
    } else {
      graph.end_pass(ends_.spread(ends_.project(last_norm_(gather_outputs(x)))));
    }
    return facts_;
  }

 private:
  void choose_in_turn(GraphBuilder& graph, Value state, const Transition& transition) const {
    const Value weights = transition.weights ? (*transition.weights)(state) : Value();
    Value logits = ends_.project(state);
    if (transition.candidates > 0) logits = keep_largest(logits, transition.candidates);

    graph.begin_pass();
    logits = gather_outputs(logits);
    Value ranks = gather_outputs(graph.embed(transition.predecessors));
    if (weights) ranks = gated_activate(gather_outputs(weights), ranks, {Activation::kIdentity});
    graph.end_pass(ends_.spread(linear({ranks, transition.successors}) + logits));
  }

  TransformerConfig trunk_;
  bool has_streams_;
  std::vector<int> target_layers_;
  DrafterEnds ends_;
  Dense fuse_;
  Norm context_norm_;
  Stack stack_;
  Norm last_norm_;
  std::optional<Transition> transition_;
  DraftFacts facts_;
};

DrafterForward build(const Settings& settings, const Binder& binder, const ModelOptions& options) {
  return BlockDrafter(settings, binder, options);
}

}  // namespace
}  // namespace hf2q::dflash

hf2q::DrafterFamily hf2q::dflash_family() {
  return {dflash::kArchitecture, dflash::recognizes, dflash::describe, dflash::build};
}
