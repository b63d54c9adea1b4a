// EAGLE-3. Three of the model's hidden states are fused into one. A single layer takes a token's
// embedding beside that state for the token before it, and within a draft beside its own last
// state.
#include <cmath>

#include <fmt/format.h>

#include "layers/carried_state.h"
#include "models/drafters/parts.h"
#include "models/llama.h"

namespace hf2q::eagle3 {
namespace {

// A sequence's first token has no state before it, so the layer was never trained with a row for
// it. It has one in the cache all the same. To hide that, each head of the keys has further
// channels, which are 0 in that row and 1 in the others, and raise the others' scores by the same
// large amount.
constexpr int kMarkChannels = 32;  // a block of a quantized cache
constexpr float kMarkScore = 128;

Value marks_of_one(GraphBuilder& graph) {
  return clamp(repeat(graph.token_number(), kMarkChannels), 1, 1);
}

// Its input is twice as wide as its result.
class MarkedAttention {
 public:
  MarkedAttention(const Binder& binder, const AttentionConfig& config)
      : shape_(config.shape),
        rotary_(config.rotary.value()),
        query_(projection(binder, config, {"attn_q", "q_proj", {}, Role::kQuery}, shape_.heads)),
        key_(projection(binder, config, {"attn_k", "k_proj", {}, Role::kKey}, shape_.kv_heads)),
        value_(projection(binder, config, {"attn_v", "v_proj", {}, Role::kValue}, shape_.kv_heads)),
        output_(
            binder,
            {"attn_output", "o_proj", {shape_.width, shape_.query_width()}, Role::kAttentionOutput},
            Bias::kOptional),
        keys_(binder.rows({.width = shape_.kv_heads * (shape_.head_dim + kMarkChannels),
                           .retention = {.window = shape_.window}})),
        values_(binder.rows({.width = shape_.kv_width(), .retention = keys_.spec.retention})) {
    if (config.query_key_norm == QueryKeyNorm::kNone) return;
    query_norm_ = Norm(binder, "attn_q_norm", "q_norm", shape_.head_dim, config.norm);
    key_norm_ = Norm(binder, "attn_k_norm", "k_norm", shape_.head_dim, config.norm);
  }

  void remember(Value x, Value marks) const {
    store(marked(key_norm_(key_(x)), marks), keys_);
    store(value_(x), values_);
  }

  Value operator()(Value x) const {
    const float scale = 1 / std::sqrt(static_cast<float>(shape_.head_dim));
    const Value marks = marks_of_one(*x.builder);
    remember(x, marks);
    const Value queries =
        marked(query_norm_(query_(x)), marks * (kMarkScore / kMarkChannels / scale));
    return output_(attend({queries, shape_.head_dim + kMarkChannels, scale, {{keys_, values_}}}));
  }

 private:
  static Dense projection(const Binder& binder, const AttentionConfig& config, Declaration weight,
                          int heads) {
    weight.shape = {heads * config.shape.head_dim, 2 * config.shape.width};
    if (weight.role != Role::kValue) weight.transform = match_pairing(config, heads);
    return {binder, std::move(weight), Bias::kOptional};
  }

  Value marked(Value heads, Value marks) const {
    const int count = heads.width / shape_.head_dim;
    marks = repeat(marks, count);
    return concatenate(rotary_(heads, shape_.head_dim), marks, count);
  }

  AttentionShape shape_;
  Rotary rotary_;
  Dense query_;
  Dense key_;
  Dense value_;
  Dense output_;
  Layer query_norm_ = std::identity();
  Layer key_norm_ = std::identity();
  PagedState keys_;
  PagedState values_;
};

// The layer is Llama's, or with norms of its heads, Qwen's.
AttentionConfig attention_config(const Settings& settings, const Binder& binder) {
  const bool has_norms = binder.layer(0).has({"attn_q_norm.weight"});
  AttentionShape shape = settings.attention();
  shape.window = settings.window(0);
  return {
      .shape = shape,
      .rotary = llama_rotary(settings, binder, has_norms ? Pairing::kHalves : Pairing::kAdjacent),
      .query_key_norm = has_norms ? QueryKeyNorm::kEachHead : QueryKeyNorm::kNone,
      .norm = settings.transformer().norm};
}

using Fusion = std::function<Value(std::vector<Value>)>;

// The states may be normalized first, one by one or together.
Fusion bind_fusion(const Settings& settings, const Binder& binder, size_t count) {
  if (count > 64) settings.refuse(kTargetLayersKey, "lists more than 64 layers");
  const TransformerConfig trunk = settings.transformer();
  const int width = settings.integer("target_hidden_size", kSize, trunk.width);
  const int whole = static_cast<int>(count) * width;
  std::vector<Norm> norms;
  while (settings.boolean("fc_norm", false) && norms.size() < count) {
    const std::string name = fmt::format("fc_norm.{}", norms.size());
    norms.emplace_back(binder, name, name, width, trunk.norm);
  }
  Layer fuse = Dense(binder, {"fc", "fc", {trunk.width, whole}, Role::kOther});
  if (settings.boolean("norm_before_fc", false))
    fuse = followed_by(Norm(binder, "enc.output_norm", "input_norm", whole, trunk.norm), fuse);
  return [=](std::vector<Value> states) {
    for (size_t i = 0; i < norms.size(); ++i) states[i] = norms[i](states[i]);
    return fuse(side_by_side(states));
  };
}

class Eagle {
 public:
  Eagle(const Settings& settings, const Binder& binder)
      : trunk_(settings.transformer()),
        target_layers_(settings.list(kTargetLayersKey, kCountOrZero)),
        normalizes_residual_(settings.boolean("norm_before_residual", false)),
        normalizes_state_(settings.boolean("norm_output", false)),
        ends_(settings, binder),
        fuse_(bind_fusion(settings, binder, target_layers_.empty() ? 3 : target_layers_.size())),
        embedding_norm_(norm(binder.layer(0), "attn_norm", "input_layernorm")),
        state_norm_(norm(binder.layer(0), "attn_norm_2", "hidden_norm")),
        attention_(binder.layer(0).within("self_attn."), attention_config(settings, binder)),
        mlp_norm_(norm(binder.layer(0), "ffn_norm", "post_attention_layernorm")),
        mlp_(binder.layer(0).within("mlp."), settings.mlp()),
        last_norm_(norm(binder, "output_norm", "norm")),
        state_(binder, trunk_.width),
        marks_(binder, kMarkChannels) {}

  DraftFacts operator()(GraphBuilder& graph) const {
    const int depth = static_cast<int>(graph.taps().states.size()) - 1;
    const std::vector<int> layers =
        target_layers_.empty() ? std::vector{2, depth / 2, depth - 3} : target_layers_;
    const Value before = state_norm_(state_.shift(fuse_(tap_states(graph.taps(), layers))));
    const Value marks = marks_.shift(marks_of_one(graph));
    attention_.remember(concatenate(embedding_norm_(ends_.embed(graph)), before), marks);

    graph.begin_pass();
    const Value embedding = ends_.embed(graph);
    Value x = state_.recall(embedding);
    const Value normed = state_norm_(x);
    x = (normalizes_residual_ ? normed : x) +
        attention_(concatenate(embedding_norm_(embedding), normed));
    x = x + mlp_(mlp_norm_(x));
    const Value last = last_norm_(x);
    state_.keep(normalizes_state_ ? last : x);
    graph.end_pass(ends_.spread(ends_.project(gather_outputs(last))));
    return {.name = "EAGLE-3", .reach = 5, .has_token_pass = true};
  }

 private:
  Norm norm(const Binder& binder, const char* gguf, const char* hf) const {
    return {binder, gguf, hf, trunk_.width, trunk_.norm};
  }

  TransformerConfig trunk_;
  std::vector<int> target_layers_;  // empty for the usual ones
  bool normalizes_residual_;
  bool normalizes_state_;
  DrafterEnds ends_;
  Fusion fuse_;
  Norm embedding_norm_;
  Norm state_norm_;
  MarkedAttention attention_;
  Norm mlp_norm_;
  Mlp mlp_;
  Norm last_norm_;
  CarriedState state_;
  CarriedState marks_;
};

DrafterForward build(const Settings& settings, const Binder& binder,
                     const ModelOptions& /*options*/) {
  if (settings.transformer().layers != 1) settings.refuse("block_count", "must be 1");
  return Eagle(settings, binder);
}

// The first checkpoints differ from Llama's only by the size of their head.
bool recognizes(const HfConfig& config) {
  const std::string kind = config.string("speculators_model_type", "");
  if (!kind.empty()) return kind == "eagle3";
  return config.has("draft_vocab_size") || names_architecture(config, "Eagle3");
}

void describe(Describer& describer) {
  const HfConfig& whole = describer.whole_config();
  describe_drafter(describer, {{".midlayer.", ".layers.0."}});
  if (describer.has_tensor_with(".q_norm.")) describer.call_for("attn_q_norm.weight");
  for (const HfConfig& home : {whole, whole.child("eagle_config")}) {
    const std::vector<int> layers = home.integers("eagle_aux_hidden_state_layer_ids");
    if (!layers.empty()) describer.set_integers(kTargetLayersKey, {layers.begin(), layers.end()});
  }
  describer.set_integer(
      "target_hidden_size",
      whole.integer("target_hidden_size", describer.config().integer("hidden_size")));
  for (const char* key : {"norm_before_residual", "norm_before_fc", "fc_norm", "norm_output"})
    describer.set_boolean(key, whole.boolean(key, false));
}

}  // namespace
}  // namespace hf2q::eagle3

hf2q::DrafterFamily hf2q::eagle3_family() {
  return {"eagle3", eagle3::recognizes, eagle3::describe, eagle3::build};
}
