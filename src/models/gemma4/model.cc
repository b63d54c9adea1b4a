// Gemma 4. Each sublayer has a norm on both sides. The MoE model runs experts beside its dense MLP,
// and the small models feed every layer an embedding of its own.
#include <cmath>

#include "models/family.h"
#include "models/gemma4/attention.h"
#include "models/gemma4/describe.h"

namespace hf2q::gemma4 {
namespace {

constexpr Gating kGelu = {Activation::kGeluTanh};

float root(int value) { return std::sqrt(static_cast<float>(value)); }

int layer_input_width(const Settings& settings) {
  return settings.integer("embedding_length_per_layer_input", kCountOrZero);
}

// Joins the dense MLP's result with that of the experts, which read the residual stream themselves.
class ExpertBranch {
 public:
  ExpertBranch(const Binder& binder, const TransformerConfig& trunk, const MoeConfig& moe)
      : epsilon_(trunk.norm.epsilon),
        router_scale_(scaled(binder.vector({"ffn_gate_inp.scale", "router.scale", {trunk.width}}),
                             1 / root(trunk.width))),
        router_(binder, moe, "router.proj"),
        norm_(binder, "pre_ffw_norm_2", "pre_feedforward_layernorm_2", trunk.width, trunk.norm),
        bank_(binder, moe),
        dense_post_norm_(binder, "post_ffw_norm_1", "post_feedforward_layernorm_1", trunk.width,
                         trunk.norm),
        post_norm_(binder, "post_ffw_norm_2", "post_feedforward_layernorm_2", trunk.width,
                   trunk.norm) {}

  Value operator()(Value x, Value dense) const {
    const ChosenExperts chosen =
        router_(rms_norm({.x = x, .weight = router_scale_, .width = x.width, .epsilon = epsilon_}));
    dense = dense_post_norm_(dense);
    return dense + post_norm_(bank_(norm_(x), chosen));
  }

 private:
  float epsilon_;
  Vector router_scale_;
  Router router_;
  Norm norm_;
  ExpertBank bank_;
  Norm dense_post_norm_;
  Norm post_norm_;
};

// Makes the input of every layer, side by side, from a table and from the token's embedding.
class LayerInputs {
 public:
  LayerInputs(const Binder& binder, const TransformerConfig& trunk, int width)
      : width_(width),
        table_(binder.matrix({.gguf = "per_layer_token_embd.weight",
                              .hf = "embed_tokens_per_layer.weight",
                              .shape = {trunk.vocabulary, trunk.layers * width},
                              .role = Role::kLayerEmbedding})),
        projection_(binder, {.gguf = "per_layer_model_proj",
                             .hf = "per_layer_model_projection",
                             .shape = {trunk.layers * width, trunk.width},
                             .role = Role::kRouter}),  // llama.cpp never quantizes it
        norm_(binder, "per_layer_proj_norm", "per_layer_projection_norm", width, trunk.norm) {}

  Value operator()(GraphBuilder& graph, Value embedding) const {
    const Value looked_up = graph.embed(table_, root(width_));
    const Value projected = norm_(projection_(embedding) * (1 / root(embedding.width)));
    return (looked_up + projected) * (1 / root(2));
  }

 private:
  int width_;
  Matrix table_;
  Dense projection_;
  Norm norm_;
};

// Lets the residual stream gate one layer's input, and widens the result.
class LayerInputBranch {
 public:
  LayerInputBranch(const Binder& binder, const TransformerConfig& trunk, int width, int layer)
      : offset_(layer * width),
        gate_(binder, {"inp_gate", "per_layer_input_gate", {width, trunk.width}, Role::kOther}),
        projection_(binder, {"proj", "per_layer_projection", {trunk.width, width}, Role::kOther}),
        norm_(binder, "post_norm", "post_per_layer_input_norm", trunk.width, trunk.norm) {}

  Value operator()(Value x, Value layer_inputs) const {
    const Value gate = gate_(x);
    return norm_(projection_(gated_activate(gate, layer_inputs.slice(offset_, gate.width), kGelu)));
  }

 private:
  int offset_;
  Dense gate_;
  Dense projection_;
  Norm norm_;
};

struct Block {
  Norm attention_norm;
  Layer attention;
  Norm attention_post_norm;
  Norm mlp_norm;
  Mlp mlp;
  Norm mlp_post_norm;
  float output_scale;
  std::optional<ExpertBranch> experts;
  std::optional<LayerInputBranch> layer_input;

  Value operator()(Value x, Value layer_inputs) const {
    x = x + attention_post_norm(attention(attention_norm(x)));
    const Value dense = mlp(mlp_norm(x));
    x = x + mlp_post_norm(experts ? (*experts)(x, dense) : dense);
    if (layer_input) x = x + (*layer_input)(x, layer_inputs);
    return x * output_scale;
  }
};

Block make_block(const Settings& settings, const Binder& binder, int layer, Layer attention) {
  const TransformerConfig trunk = settings.transformer();
  const auto norm = [&](const std::string& gguf, const std::string& hf) {
    return Norm(binder, gguf, hf, trunk.width, trunk.norm);
  };
  const int hidden = settings.integer_of_layer("feed_forward_length", kSize, layer);
  Block block = {
      norm("attn_norm", "input_layernorm"),
      std::move(attention),
      norm("post_attention_norm", "post_attention_layernorm"),
      norm("ffn_norm", "pre_feedforward_layernorm"),
      Mlp(binder.within("mlp."), {trunk.width, hidden, kGelu}),
      norm("post_ffw_norm", "post_feedforward_layernorm"),
      binder.vector({"layer_output_scale.weight", "layer_scalar", {1}}).values()[0],
  };
  if (settings.integer("expert_count", kCountOrZero, 0) > 0) {
    MoeConfig moe = settings.moe();
    moe.expert.gating = kGelu;
    moe.routing.expert_scales =
        binder.vector({"ffn_down_exps.scale", "router.per_expert_scale", {moe.count}});
    block.experts.emplace(binder, trunk, moe);
  }
  if (const int width = layer_input_width(settings)) {
    block.layer_input.emplace(binder, trunk, width, layer);
  }
  return block;
}

TransformerConfig trunk_of(const Settings& settings) {
  TransformerConfig trunk = settings.transformer();
  trunk.embedding_scale = root(trunk.width);
  trunk.logit_cap = settings.positive("final_logit_softcapping", 0);
  return trunk;
}

class Model {
 public:
  Model(const Settings& settings, const Binder& binder)
      : trunk_(trunk_of(settings)), ends_(binder, trunk_) {
    if (const int width = layer_input_width(settings)) layer_inputs_.emplace(binder, trunk_, width);
    AttentionMaker make_attention(settings, binder);
    for (int index = 0; index < trunk_.layers; ++index) {
      const Binder layer = binder.layer(index);
      blocks_.push_back(
          make_block(settings, layer, index, make_attention(layer.within("self_attn."), index)));
    }
  }

  Value operator()(GraphBuilder& graph) const {
    const Value x = ends_.embed(graph);
    const Value layer_inputs = layer_inputs_ ? (*layer_inputs_)(graph, x) : Value();
    return ends_.logits(run_blocks(blocks_, x, layer_inputs));
  }

 private:
  TransformerConfig trunk_;
  TokenEnds ends_;
  std::optional<LayerInputs> layer_inputs_;
  std::vector<Block> blocks_;
};

Forward build(const Settings& settings, const Binder& binder, const ModelOptions& /*options*/) {
  return Model(settings, binder);
}

}  // namespace
}  // namespace hf2q::gemma4

std::vector<hf2q::Family> hf2q::gemma4_families() {
  return {{"gemma4",
           {"gemma4", "gemma4_text", "gemma4_unified", "gemma4_unified_text"},
           gemma4::describe,
           gemma4::build}};
}
