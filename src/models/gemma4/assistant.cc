// Gemma 4's assistants: a few narrow layers that have only queries, and attend to the model's own
// KV cache. They take a token's embedding beside the model's last state for the token before it,
// and within a draft beside their own.
#include "layers/carried_state.h"
#include "models/family.h"
#include "models/gemma4/attention.h"
#include "models/gemma4/describe.h"

namespace hf2q::gemma4::assistant {
namespace {

Layer bind_block(const Settings& settings, const Binder& layer, int index, Layer attention) {
  const TransformerConfig trunk = settings.transformer();
  const int hidden = settings.integer_of_layer("feed_forward_length", kSize, index);
  const PreNormBlock block = sandwich_block(
      layer, trunk, std::move(attention),
      Mlp(layer.within("mlp."), {trunk.width, hidden, {Activation::kGeluTanh}}), trunk.norm);
  const float scale = layer.vector({"layer_output_scale.weight", "layer_scalar", {1}}).values()[0];
  return [=](Value x) { return block(x) * scale; };
}

DrafterForward build(const Settings& settings, const Binder& binder,
                     const ModelOptions& /*options*/) {
  TransformerConfig trunk = settings.transformer();
  trunk.last_norm.clear();
  const int model_width = settings.integer("embedding_length_out", kSize);
  const TokenEnds ends(binder, trunk);
  const Dense narrow(
      binder,
      {"nextn.pre_projection", "pre_projection", {trunk.width, 2 * model_width}, Role::kOther});
  AttentionMaker attention(settings, binder);
  std::vector<Layer> blocks;
  for (int index = 0; index < trunk.layers; ++index) {
    const Binder layer = binder.layer(index);
    blocks.push_back(bind_block(settings, layer, index,
                                attention.over_the_model(layer.within("self_attn."), index)));
  }
  const Norm last_norm(binder, "output_norm", "norm", trunk.width, trunk.norm);
  const Dense widen(
      binder,
      {"nextn.post_projection", "post_projection", {model_width, trunk.width}, Role::kOther});
  const CarriedState state(binder, model_width);
  // The small assistants can score only the clusters of tokens that seem likely. Here all are
  // scored.
  binder.ignore({.gguf = "masked_embd_centroids.weight", .role = Role::kOther});
  binder.ignore({"masked_embd_ordering"});

  return [=](GraphBuilder& graph) -> DraftFacts {
    const Taps& model = graph.taps();
    state.keep(model.last_norm(model.states.back()));

    graph.begin_pass();
    const Value embedding = graph.embed(model.embedding, model.embedding_scale);
    const Value x =
        last_norm(run_blocks(blocks, narrow(concatenate(embedding, state.recall(embedding)))));
    state.keep(widen(x));
    graph.end_pass(ends.project(gather_outputs(x)));
    return {
        .name = "Gemma's assistant", .reach = 5, .has_token_pass = true, .reads_model_cache = true};
  };
}

bool recognizes(const HfConfig& config) {
  const std::string type = config.string("model_type", "");
  return type == "gemma4_assistant" || type == "gemma4_unified_assistant";
}

void describe_assistant(Describer& describer) {
  describe(describer);
  describer.name_sources({"masked_embedding."});
  describer.set_integer("embedding_length_out",
                        describer.whole_config().integer("backbone_hidden_size"));
}

}  // namespace
}  // namespace hf2q::gemma4::assistant

hf2q::DrafterFamily hf2q::gemma4_assistant_family() {
  using namespace gemma4::assistant;
  return {"gemma4-assistant", recognizes, describe_assistant, build};
}
