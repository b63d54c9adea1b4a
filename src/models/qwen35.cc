// Qwen3-Next, and Qwen 3.5, 3.6 and 3.8. Most layers are Gated DeltaNet, and every few one is gated
// attention. The MoE models add a gated shared expert to their routed ones.
#include "models/qwen35.h"

#include <algorithm>

#include "layers/carried_state.h"
#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace qwen35 {
namespace {

constexpr std::string_view kNext = "qwen3next";

class SharedAndRoutedExperts {
 public:
  SharedAndRoutedExperts(const Binder& binder, const MoeConfig& config, int shared_hidden)
      : routed_(binder, config),
        shared_(binder.within("shared_expert."), {config.expert.width, shared_hidden},
                MlpUse::kSharedExpert),
        shared_gate_(binder, {.gguf = "ffn_gate_inp_shexp",
                              .hf = "shared_expert_gate",
                              .shape = {config.expert.width},
                              .role = Role::kRouter}) {}

  Value operator()(Value x) const {
    const Value gate = shared_gate_(x);
    const Value shared = gated_activate(gate, shared_(x), {Activation::kSigmoid});
    return routed_(x) + shared;
  }

 private:
  Moe routed_;
  Mlp shared_;
  Dense shared_gate_;
};

PreNormBlock make_block(const Settings& settings, const Binder& layer, Layer attention) {
  const TransformerConfig trunk = trunk_config(settings);
  return {Norm(layer, "attn_norm", "input_layernorm", trunk.width, trunk.norm),
          std::move(attention),
          Norm(layer, "post_attention_norm", "post_attention_layernorm", trunk.width, trunk.norm),
          bind_mlp(settings, layer)};
}

// The multi-token prediction (MTP) head, which follows the trunk in the file. It maps a token's
// embedding and the state before it to a state that predicts the next token. That is the trunk's
// last state, or zeros for the first token, and within a draft its own.
class MtpHead {
 public:
  MtpHead(const Settings& settings, const Binder& binder)
      : MtpHead(settings, trunk_config(settings),
                binder.layer(trunk_config(settings).layers, "mtp.")) {}

  DraftFacts operator()(GraphBuilder& graph) const {
    const Taps& model = graph.taps();
    const Value before = state_.shift(model.last_norm(model.states.back()));
    attention_.remember(block_.attention_norm(mix(graph.embed(model.embedding), before)));

    graph.begin_pass();
    const Value embedding = graph.embed(model.embedding);
    const Value state = last_norm_(block_(mix(embedding, state_.recall(embedding))));
    state_.keep(state);
    graph.end_pass(linear({gather_outputs(state), model.head}));
    // It was trained to guess one token, and each further one rests on its own states.
    return {.name = "the model's MTP head", .reach = 3, .has_token_pass = true};
  }

 private:
  MtpHead(const Settings& settings, const TransformerConfig& trunk, const Binder& head)
      : attention_(head.within("layers.0."), attention_config(settings)),
        block_(make_block(settings, head.within("layers.0."), attention_)),
        mix_(head, {"nextn.eh_proj", "fc", {trunk.width, 2 * trunk.width}, Role::kOther}),
        embedding_norm_(head, "nextn.enorm", "pre_fc_norm_embedding", trunk.width, trunk.norm),
        state_norm_(head, "nextn.hnorm", "pre_fc_norm_hidden", trunk.width, trunk.norm),
        last_norm_(head, "nextn.shared_head_norm", "norm", trunk.width, trunk.norm),
        state_(head, trunk.width) {}

  Value mix(Value embedding, Value state) const {
    const Value right = state_norm_(state);
    return mix_(concatenate(embedding_norm_(embedding), right));
  }

  Attention attention_;
  PreNormBlock block_;
  Dense mix_;
  Norm embedding_norm_;
  Norm state_norm_;
  Norm last_norm_;
  CarriedState state_;
};

DrafterForward build_mtp_head(const Settings& settings, const Binder& binder) {
  return MtpHead(settings, binder);
}

Forward build(const Settings& settings, const Binder& binder, const ModelOptions& /*options*/) {
  const TransformerConfig trunk = trunk_config(settings);
  const AttentionConfig attention = attention_config(settings);
  const Transformer model(binder, trunk, [&](const Binder& layer, int index) {
    if (is_attention_layer(settings, index))
      return make_block(settings, layer, Attention(layer, attention));
    return make_block(settings, layer,
                      DeltaNet(layer.within("linear_attn."), delta_net_config(settings)));
  });
  // Its weights belong to the file whether or not it runs.
  if (settings.mtp_layers() > 0) {
    StateLayout unused;
    build_mtp_head(settings, binder.with_state(unused));
  }
  return model;
}

int full_attention_interval(const Describer& describer) {
  const HfConfig& config = describer.config();
  const std::vector<int64_t> attends = describer.layers_of_kind(
      "layer_types", {"full_attention", "qwen_sparse_attention", "indexed_attention"},
      {"linear_attention"});
  if (attends.empty()) return config.integer("full_attention_interval", 4);
  const auto interval = std::ranges::find(attends, 1) - attends.begin() + 1;
  for (int layer = 0; layer < std::ssize(attends); ++layer) {
    if ((attends[layer] == 1) != ((layer + 1) % interval == 0)) {
      config.refuse("layer_types", "a GGUF needs full attention at an even interval");
    }
  }
  return static_cast<int>(interval);
}

void describe_shared(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.describe_decoder();
  describer.require("hidden_act", "silu");
  describer.name_sources({"visual."});
  describer.description().end_markers = {"<|im_end|>", "<|endoftext|>"};

  const HfRope rope(config, 10000, "", /*default_share=*/0.25);
  describe_rope(describer, rope);
  if (config.string("model_type", "") != "qwen3_next")
    describe_rope_sections(describer, rope, {11, 11, 10});

  describer.set_integer("full_attention_interval", full_attention_interval(describer));
  describer.copy_integer("ssm.conv_kernel", "linear_conv_kernel_dim");
  describer.copy_integer("ssm.state_size", "linear_key_head_dim");
  describer.copy_integer("ssm.group_count", "linear_num_key_heads");
  describer.copy_integer("ssm.time_step_rank", "linear_num_value_heads");

  describer.set_integer("ssm.inner_size", int64_t{config.integer("linear_num_value_heads")} *
                                              config.integer("linear_value_head_dim"));
}

void describe_mtp_head(Describer& describer) {
  // A re-saved config may still declare the MTP block after its tensors are gone.
  if (describer.has_tensor_with("mtp.")) {
    describer.set_integer("block_count", describer.layers() + 1);
    describer.set_integer("nextn_predict_layers", 1);
  }
}

void describe_dense(Describer& describer) {
  describe_shared(describer);
  describe_mtp_head(describer);
  describer.copy_integer("feed_forward_length", "intermediate_size");
}

void describe_moe(Describer& describer) {
  describe_moe_trunk(describer);
  describe_mtp_head(describer);
}

void describe_next(Describer& describer) {
  describe_moe(describer);
  describer.copy_integer("feed_forward_length", "intermediate_size");
  describer.set_boolean("expert_weights_norm", describer.config().boolean("norm_topk_prob", true));
  require_experts_in_every_layer(describer.config());
}

}  // namespace

TransformerConfig trunk_config(const Settings& settings) {
  TransformerConfig config = settings.transformer();
  config.layers -= settings.mtp_layers();
  config.norm.map = ValueMap::kAddOne;
  return config;
}

DeltaNetConfig delta_net_config(const Settings& settings) {
  const TransformerConfig trunk = settings.transformer();
  const int value_heads = settings.integer("ssm.time_step_rank", kCount);
  const int value_width = settings.integer("ssm.inner_size", {value_heads, kSize.maximum});
  return {.width = trunk.width,
          .key_heads = settings.integer("ssm.group_count", kCount),
          .value_heads = value_heads,
          .key_dim = settings.integer("ssm.state_size", kCount),
          .value_dim = value_width / value_heads,
          .taps = settings.integer("ssm.conv_kernel", {1, 64}),
          .epsilon = trunk.norm.epsilon,
          .grouped = settings.architecture() == kNext};
}

AttentionConfig attention_config(const Settings& settings) {
  return {.shape = settings.attention(),
          .rotary = Rotary(settings.rotary()),
          .query_key_norm = QueryKeyNorm::kEachHead,
          .norm = trunk_config(settings).norm,
          .gate = OutputGate::kBesideQueries};
}

bool is_attention_layer(const Settings& settings, int layer) {
  return (layer + 1) % settings.integer("full_attention_interval", kCount, 4) == 0;
}

Layer bind_mlp(const Settings& settings, const Binder& layer) {
  const Binder mlp = layer.within("mlp.");
  if (!settings.has("expert_count")) return Mlp(mlp, settings.mlp());
  return SharedAndRoutedExperts(mlp, settings.moe(),
                                settings.integer("expert_shared_feed_forward_length", kSize));
}

void describe_moe_trunk(Describer& describer) {
  describe_shared(describer);
  describer.copy_integer("expert_count", "num_experts");
  describer.copy_integer("expert_used_count", "num_experts_per_tok");
  describer.copy_integer("expert_feed_forward_length", "moe_intermediate_size");
  describer.copy_integer("expert_shared_feed_forward_length", "shared_expert_intermediate_size");
}

}  // namespace qwen35

std::vector<Family> qwen35_families() {
  using namespace qwen35;
  std::vector<Family> families = {
      {"qwen35", {"qwen3_5", "qwen3_5_text"}, describe_dense, build},
      {"qwen35moe", {"qwen3_5_moe", "qwen3_5_moe_text"}, describe_moe, build},
      {kNext, {"qwen3_next"}, describe_next, build}};
  for (Family& family : families) family.build_mtp_head = build_mtp_head;
  return families;
}

}  // namespace hf2q
