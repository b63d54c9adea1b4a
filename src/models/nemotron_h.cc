// Nemotron-H and Nemotron 3. A layer is just one of Mamba-2, attention without positions, an MLP or
// experts. The last two have no gate, and square their ReLU.
#include <fmt/format.h>

#include <algorithm>

#include "models/config/hf_mamba.h"
#include "models/deepseek_moe.h"

namespace hf2q {
namespace {

MlpConfig squared_relu(int width, int hidden) {
  return {width, hidden, {Activation::kReluSquared}, MlpForm::kUngated};
}

// In the larger models the routed experts work in a narrower, latent space.
Layer bind_latent_moe(const Settings& settings, const Binder& binder) {
  MoeConfig config =
      bind_balanced_routing(settings, binder, {.scoring = Scoring::kSigmoid, .normalize = false});
  const Router router(binder, config);
  const int width = config.expert.width;
  Layer narrow = std::identity();
  Layer widen = std::identity();
  const int latent = settings.integer("moe_latent_size", {0, kSize.maximum}, 0);
  if (latent > 0) {
    narrow = Dense(binder, {"ffn_latent_down", "fc1_latent_proj", {latent, width}, Role::kOther});
    widen = Dense(binder, {"ffn_latent_up", "fc2_latent_proj", {width, latent}, Role::kOther});
  }
  config.expert = squared_relu(latent > 0 ? latent : width, config.expert.hidden);
  const auto routed = [=, bank = ExpertBank(binder, config)](Value x) {
    const ChosenExperts chosen = router(x);
    return widen(bank(narrow(x), chosen));
  };
  return with_shared_expert(
      routed, binder,
      squared_relu(width, settings.integer("expert_shared_feed_forward_length", kSize)));
}

// A GGUF gives a layer's kind by which of its sizes are not 0.
Layer bind_mixer(const Settings& settings, const Binder& layer, int index) {
  const Binder mixer = layer.within("mixer.");
  if (const int hidden =
          settings.integer_of_layer("feed_forward_length", {0, kSize.maximum}, index)) {
    if (settings.integer("expert_count", kCountOrZero, 0) > 0)
      return bind_latent_moe(settings, mixer);
    return Mlp(mixer, squared_relu(settings.transformer().width, hidden));
  }
  if (settings.kv_heads(index) > 0) return Attention(layer, {.shape = settings.attention()});
  return Mamba2(mixer, settings.mamba());
}

Forward build_nemotron_h(const Settings& settings, const Binder& binder,
                         const ModelOptions& /*options*/) {
  TransformerConfig trunk = settings.transformer();
  trunk.layers -= settings.mtp_layers();
  const TokenEnds ends(binder, trunk);
  std::vector<Layer> blocks;
  for (int index = 0; index < trunk.layers; ++index) {
    const Binder layer = binder.layer(index);
    const Norm norm(layer, "attn_norm", "norm", trunk.width, trunk.norm);
    blocks.emplace_back(
        [norm, mixer = bind_mixer(settings, layer, index)](Value x) { return x + mixer(norm(x)); });
  }
  if (settings.mtp_layers() > 0) {
    ignore_mtp_block(
        trunk, binder,
        {[&](const Binder& layer, int /*index*/) {
           return Attention(layer, {.shape = settings.attention()});
         },
         [&](const Binder& mlp, int /*index*/) { return bind_latent_moe(settings, mlp); },
         "post_attention_norm"});
  }
  return [=](GraphBuilder& graph) { return ends.logits(run_blocks(blocks, ends.embed(graph))); };
}

// A letter for each layer: M for Mamba-2, * for attention, - for an MLP and E for experts.
std::string layer_pattern(const Describer& describer) {
  const HfConfig& config = describer.config();
  const char* const key =
      config.has("layers_block_type") ? "layers_block_type" : "hybrid_override_pattern";
  std::string pattern;
  for (const std::string& kind : config.strings("layers_block_type")) {
    pattern += kind == "mamba" || kind == "linear_attention"     ? 'M'
               : kind == "attention" || kind == "full_attention" ? '*'
               : kind == "mlp"                                   ? '-'
               : kind == "moe"                                   ? 'E'
                                                                 : '?';
  }
  if (pattern.empty()) pattern = config.string(key);
  const bool is_mixed = pattern.find_first_not_of("M*-") != std::string::npos &&
                        pattern.find_first_not_of("M*E") != std::string::npos;
  if (is_mixed || std::ssize(pattern) != describer.layers()) {
    config.refuse(key, "it must give each layer Mamba, attention, and either an MLP or experts");
  }
  return pattern;
}

std::vector<int64_t> size_where(const std::string& pattern, char kind, int size) {
  std::vector<int64_t> sizes;
  for (const char letter : pattern) sizes.push_back(letter == kind ? size : 0);
  return sizes;
}

void describe_nemotron_mamba(Describer& describer) {
  const HfConfig& config = describer.config();
  const auto either = [&](const char* key, const char* old_key) {
    return config.has(old_key) ? old_key : key;
  };
  describer.require("mamba_hidden_act", "silu");
  const int heads = config.integer("mamba_num_heads");
  describe_mamba(describer, {.inner = int64_t{heads} * config.integer("mamba_head_dim"),
                             .heads = heads,
                             .groups = config.integer(either("n_groups", "mamba_n_groups")),
                             .state_size = config.integer("ssm_state_size"),
                             .taps = config.integer(either("conv_kernel", "mamba_d_conv")),
                             .has_convolution_bias =
                                 config.boolean(either("use_conv_bias", "mamba_conv_bias"), true)});
}

Renames nemotron_h_renames(bool /*has_experts*/) {
  Renames renames = {
      {".backbone.", "."}, {".embeddings.", ".embed_tokens."}, {".norm_f.", ".norm."}};
  for (const std::string matrix : {"q_proj.", "k_proj.", "v_proj.", "o_proj."}) {
    renames.emplace_back(".mixer." + matrix, ".self_attn." + matrix);
  }
  return renames;
}

void describe_nemotron_h(Describer& describer) {
  const HfConfig& config = describer.config();
  const std::string pattern = layer_pattern(describer);
  const bool has_experts = std::ranges::count(pattern, 'E') > 0;
  if (has_experts) describer.choose_architecture("nemotron_h_moe");

  const double epsilon = config.real("layer_norm_epsilon", 1e-5);
  describer.assume(fmt::format(R"({{"rms_norm_eps": {}, "head_dim": {}}})", epsilon,
                               config.integer("attention_head_dim", 128)));
  describer.describe_decoder();
  describer.set_real("attention.layer_norm_rms_epsilon", epsilon);
  describer.set_real("attention.layer_norm_epsilon", epsilon);
  describer.describe_attention_layers(size_where(pattern, '*', 1));
  describe_nemotron_mamba(describer);
  describer.require("mlp_hidden_act", "relu2");
  for (const char* key : {"attention_bias", "mlp_bias", "use_bias"}) describer.require_false(key);

  const int hidden = config.integer(has_experts ? "moe_intermediate_size" : "intermediate_size");
  describer.set_integers("feed_forward_length",
                         size_where(pattern, has_experts ? 'E' : '-', hidden));
  if (has_experts) {
    describe_balanced_routing(describer);
    describer.copy_integer("expert_shared_feed_forward_length",
                           "moe_shared_expert_intermediate_size");
    if (config.has("moe_latent_size")) describer.copy_integer("moe_latent_size", "moe_latent_size");
  }

  describer.name_sources({"mtp."}, nemotron_h_renames(has_experts));
}

}  // namespace

std::vector<Family> nemotron_h_families() {
  return with_renames({{"nemotron_h", {"nemotron_h"}, describe_nemotron_h, build_nemotron_h},
                       {"nemotron_h_moe", {}, describe_nemotron_h, build_nemotron_h}},
                      nemotron_h_renames);
}

}  // namespace hf2q
