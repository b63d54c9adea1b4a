// Settings that would be computed wrongly are refused by name.
#include "support/errors.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

void record(const Description& description) {
  RandomWeights weights = tiny_weights(description);
  record_model(description.metadata, weights);
}

testing::AssertionResult refuses(const std::string& model, const std::string& changes,
                                 std::string_view words) {
  return throws([&] { record(tiny_description(model, changes)); }, words);
}

TEST(Config, NamesAnUnknownArchitectureAndTheKnownOnes) {
  EXPECT_TRUE(refuses("llama", R"({"model_type": "mamba"})", "\"mamba\""));
  EXPECT_TRUE(refuses("llama", R"({"model_type": "mamba"})", "qwen3_5_moe"));
  EXPECT_TRUE(refuses("llama", R"({"model_type": "gemma2"})", "the nearest is \"gemma3\""));
  EXPECT_TRUE(refuses("llama", R"({"model_type": "deepseek_v32"})", "nearest is \"deepseek_v3\""));
  EXPECT_FALSE(refuses("llama", R"({"model_type": "mamba"})", "nearest"));
}

TEST(Config, NamesTheKeyAndTheTypeFound) {
  EXPECT_TRUE(refuses("llama", R"({"hidden_size": "96"})",
                      "config.json: hidden_size must be an integer, but is a string (\"96\")"));
  EXPECT_TRUE(refuses("llama", R"({"rope_scaling": [1]})", "rope_scaling must be an object"));
  EXPECT_TRUE(refuses("qwen2", R"({"rope_scaling": {"factor": true}})", "rope_scaling.factor"));
  EXPECT_TRUE(refuses("llama", R"({"vocab_size": null})", "vocab_size is required"));
}

TEST(Config, RefusesWhatItCannotCompute) {
  EXPECT_TRUE(refuses("llama", R"({"rope_scaling": {"rope_type": "longrope"}})", "longrope"));
  EXPECT_TRUE(refuses("llama", R"({"hidden_act": "relu"})", "hidden_act"));
  EXPECT_TRUE(refuses("llama", R"({"num_key_value_heads": 3})", "KV head count is 3"));
  EXPECT_TRUE(refuses("qwen2", R"({"use_sliding_window": true})", "use_sliding_window"));
  EXPECT_TRUE(refuses("qwen3", R"({"partial_rotary_factor": 0.5})", "whole heads"));
  EXPECT_TRUE(refuses("qwen3_moe", R"({"mlp_only_layers": [0]})", "mlp_only_layers"));
  EXPECT_TRUE(refuses("qwen3_moe", R"({"num_experts_per_tok": 9})", "expert_used_count is 9"));
  EXPECT_TRUE(refuses("qwen35", R"({"linear_num_value_heads": 5})", "5 value heads"));
  EXPECT_TRUE(
      refuses("qwen35",
              R"({"num_hidden_layers": 2, "layer_types": ["full_attention", "linear_attention"]})",
              "even interval"));
  EXPECT_TRUE(refuses("gemma4", R"({"use_bidirectional_attention": "all"})", "bidirectional"));
  EXPECT_TRUE(refuses("gemma4_e2b", R"({"num_kv_shared_layers": 3})", "no earlier layer"));
  EXPECT_TRUE(refuses("deepseek4", R"({"compress_ratios": [0, 8, 128]})", "is 8 for layer 1"));
  EXPECT_TRUE(refuses("deepseek4", R"({"compress_ratios": [0, 4]})", "every layer"));
  EXPECT_TRUE(refuses("smollm3", R"({"no_rope_layers": [1, 0, 1, 0]})", "no_rope_layers"));
  EXPECT_TRUE(refuses("granite_hybrid", R"({"mamba_n_groups": 2})", "mamba_n_groups"));
  EXPECT_TRUE(refuses("granite_hybrid", R"({"time_step_limit": [0.1, 5]})", "time_step_limit"));
  EXPECT_TRUE(refuses("nemotron_h", R"({"hybrid_override_pattern": "ME*-"})", "either an MLP"));
  EXPECT_TRUE(refuses("phi3", R"({"rope_scaling": {"long_factor": [1]}})", "4 entries"));
  EXPECT_TRUE(refuses("gpt_oss", R"({"swiglu_limit": 5})", "swiglu_limit"));
  EXPECT_TRUE(refuses("deepseek3", R"({"rope_scaling": {"mscale": 0.7}})", "mscale_all_dim"));
  EXPECT_TRUE(refuses("deepseek3", R"({"topk_method": "greedy"})", "topk_method"));
  EXPECT_TRUE(refuses("muse_glimmer", R"({"layer_rope_theta": [1, 1]})", "layer_rope_theta"));
  EXPECT_TRUE(refuses("lfm2_moe", R"({"layer_types": ["conv", "conv"]})", "every layer"));
}

TEST(Config, ReadsARopeThatIsGivenForAKindOfLayer) {
  const std::string per_kind = R"({"rope_theta": null, "rope_scaling": null, "rope_parameters": {
      "full_attention": {"rope_type": "linear", "factor": 2.0, "rope_theta": 10000.0}}})";
  EXPECT_EQ(tiny_description("mistral", per_kind).metadata.entries(),
            tiny_description("mistral").metadata.entries());
}

TEST(Config, LooksPastAnEmptyRopeScaling) {
  EXPECT_EQ(tiny_description("qwen35", R"({"rope_scaling": {}})").metadata.entries(),
            tiny_description("qwen35").metadata.entries());
}

TEST(Config, TurnsAnEighthOfDeepSeeksHeadsByDefault) {
  const std::string unstated = R"({"head_dim": 512, "qk_rope_head_dim": null})";
  const Metadata metadata = tiny_description("deepseek4", unstated).metadata;
  EXPECT_EQ(metadata.integer("deepseek4.rope.dimension_count"), 64);
}

TEST(Config, GoesByTheTensorsForTheMtpBlock) {
  const Description description = tiny_description("qwen35", R"({"mtp_num_hidden_layers": 1})");
  EXPECT_EQ(description.metadata.integer("qwen35.block_count"), 4);
}

TEST(Settings, TakeBothDialectsOfDeepSeek) {
  const Description ours = tiny_description("deepseek4");
  Description theirs = ours;
  theirs.metadata = {};
  for (const MetadataEntry& entry : ours.metadata.entries()) {
    if (entry.key != "deepseek4.swiglu_clamp_shexp") theirs.metadata.set(entry);
  }
  theirs.metadata.set_integers("deepseek4.attention.compress_ratios", {0, 4, 128, 0, 0, 0});
  theirs.metadata.set_integer("deepseek4.nextn_predict_layers", 1);
  RandomWeights weights = tiny_weights(theirs);
  const Graph graph = record_model(theirs.metadata, weights).graph;
  EXPECT_EQ(graph.nodes.size(), tiny_model("deepseek4").graph.nodes.size());
  for (const Node& node : graph.nodes) {
    if (const auto* gated = std::get_if<GatedActivate>(&node.op)) {
      EXPECT_EQ(gated->gating.limit, 1);
    }
  }
}

// Gives a file's tensors, whatever the settings now say.
class FixedWeights final : public WeightProvider {
 public:
  explicit FixedWeights(const std::vector<Tensor>& tensors) : tensors_(tensors) {}

  bool has(const WeightSpec& spec) override { return find(spec) != nullptr; }
  void ignore(const WeightSpec& /*spec*/) override {}
  Tensor provide(const WeightSpec& spec) override {
    if (!has(spec) || find(spec)->shape != spec.shape) throw InputError("no {}", spec.name);
    return *find(spec);
  }

 private:
  const Tensor* find(const WeightSpec& spec) const {
    for (const Tensor& tensor : tensors_) {
      if (tensor.name == spec.name) return &tensor;
    }
    return nullptr;
  }

  const std::vector<Tensor>& tensors_;
};

TEST(Settings, OfAnyValueLoadOrAreRefusedButNeverCrash) {
  int refused = 0;
  for (const std::string& name : tiny_model_names()) {
    const TinyFile file = tiny_file(name);
    FixedWeights weights(file.tensors);
    for (MetadataEntry entry : file.metadata.entries()) {
      for (const int64_t value : {0U, 1U, 3U, 4096U, 1U << 24, ~0U}) {
        entry.integers.assign(entry.integers.size(), value);
        entry.reals.assign(entry.reals.size(), static_cast<double>(value));
        Metadata changed = file.metadata;
        changed.set(entry);
        try {
          record_model(changed, weights);
        } catch (const InputError&) {
          ++refused;
        }
      }
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace hf2q
