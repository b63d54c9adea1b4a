// Models whose queries, keys, values and weights lie far outside the range of f16.
#include "graph/kv_scaling.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "backends/devices.h"
#include "backends/op_graph.h"
#include "backends/random_adapters.h"
#include "graph/kv_compression.h"
#include "graph/value_bounds.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

constexpr AttentionRange kAllHalves = {kLargestF16, kLargestF16, kLargestF16, kLargestF16};

// Multiplies the tensors that have `raised` in their names by 2^exponent, and divides those that
// have `lowered`.
struct Stretch {
  std::string model;
  std::vector<std::string> raised;
  std::string lowered;
  int exponent = 0;
};

class StretchedWeights final : public WeightProvider {
 public:
  StretchedWeights(RandomWeights weights, Stretch stretch)
      : weights_(std::move(weights)), stretch_(std::move(stretch)) {}

  bool has(const WeightSpec& spec) override { return weights_.has(spec); }
  void ignore(const WeightSpec& /*spec*/) override {}

  Tensor provide(const WeightSpec& spec) override {
    Tensor tensor = weights_.provide(spec);
    const auto is_named = [&](const std::string& part) {
      return tensor.name.find(part) != std::string::npos;
    };
    const int sign = std::ranges::any_of(stretch_.raised, is_named) - is_named(stretch_.lowered);
    if (sign == 0) return tensor;
    std::vector<float> values(element_count(tensor.shape));
    decode(tensor.type, tensor.bytes(), values);
    for (float& value : values) value = std::ldexp(value, sign * stretch_.exponent);
    std::vector<std::byte> bytes(tensor.byte_size());
    encode(tensor.type, values, bytes);
    return tensor_in_memory(tensor.name, tensor.type, tensor.shape, std::move(bytes));
  }

 private:
  RandomWeights weights_;
  Stretch stretch_;
};

Graph graph_of(const Stretch& stretch, DType type, int kv_bits) {
  const Description description = tiny_description(stretch.model);
  StretchedWeights weights(tiny_weights(description, type), stretch);
  const ModelOptions options = {.cache_rounding = stretch.model != "deepseek4"};
  Graph graph = record_model(description.metadata, weights, options).graph;
  compress_kv(graph, kv_bits);
  return graph;
}

class KvScalingTest : public DeviceTest {
 protected:
  LogitRows run_scaled(Graph graph) {
    scale_kv(graph, backend_->attention_range(), threads_);
    return runner(graph).run(tokens_, {is_gpu() ? 70 : 20, 1, 4, 1});
  }

  ThreadPool threads_{1};
  std::vector<Token> tokens_ = random_tokens(is_gpu() ? 80 : 28, 320, 1);
};

// Each of these leaves the model's function as it was.
const std::map<std::string, Stretch> kStretches = {
    {"values", {"llama", {"attn_v."}, "attn_output."}},
    {"keys", {"llama", {"attn_k."}, "attn_q."}},
    {"biased_values", {"qwen2", {"attn_v."}, "attn_output."}},
    {"biased_keys", {"qwen2", {"attn_k."}, "attn_q."}},
    {"normed_keys", {"qwen3_moe", {"attn_k_norm."}, "attn_q_norm."}},
    {"gated_values", {"qwen35", {"attn_v."}, "attn_output."}},
    {"shared_keys", {"gemma4_e2b", {"attn_k_norm."}, "attn_q_norm."}},
};

TEST_P(KvScalingTest, GivesTheLogitsOfTheModelThatIsInRange) {
  Stretch stretch = kStretches.at(subject());
  for (const auto& [type, kv_bits] :
       {std::pair(DType::kF32, 16), {DType::kBF16, 16}, {DType::kF32, 8}}) {
    if (device() == "reference" && kv_bits == 16) continue;  // it holds those as f32
    stretch.exponent = 0;
    const Graph plain = graph_of(stretch, type, kv_bits);
    const LogitRows expected = kv_bits == 16 ? run_on_reference(plain, tokens_) : run_scaled(plain);
    for (const int exponent : {-24, 17, 30}) {
      stretch.exponent = exponent;
      EXPECT_TRUE(logits_match(run_scaled(graph_of(stretch, type, kv_bits)), expected))
          << info(type).name << ", " << kv_bits << " bits, 2^" << exponent;
    }
  }
}

TEST_P(KvScalingTest, AllowsForAnAdapter) {
  Stretch stretch = kStretches.at(subject());
  const auto adapted = [&](int exponent) {
    stretch.exponent = exponent;
    Graph graph = graph_of(stretch, DType::kF32, 16);
    const Adapter adapter = random_adapter(graph, 4, 1);
    apply_adapters(graph, {&adapter, 1});
    scale_kv(graph, backend_->attention_range(), threads_);
    Runner tested = runner(graph);
    choose_adapter(tested, 1);
    return tested.run(tokens_);
  };
  EXPECT_TRUE(logits_match(adapted(30), adapted(0)));
}

INSTANTIATE_TEST_SUITE_P(, KvScalingTest,
                         testing::Combine(with_gpus({"reference", "cpu"}),
                                          testing::Values("values", "keys", "biased_values",
                                                          "biased_keys", "normed_keys",
                                                          "gated_values", "shared_keys")),
                         DeviceTest::name);

using LatentScalingTest = KvScalingTest;

TEST_P(LatentScalingTest, ScalesKeysThatAreAlsoValuesAlikeInBothSources) {
  const Stretch stretch = {
      subject(), {"attn_kv_a_norm.", "attn_compressor_norm."}, "attn_output_a.", -24};
  const Graph graph = graph_of(stretch, DType::kF32, 16);
  EXPECT_TRUE(logits_match(run_scaled(graph), run_on_reference(graph, tokens_)));
}

INSTANTIATE_TEST_SUITE_P(, LatentScalingTest,
                         testing::Combine(with_gpus({"cpu"}), testing::Values("deepseek4")),
                         DeviceTest::name);

TEST(KvScaling, BoundsEveryFamilyAndLeavesOrdinaryWeightsAlone) {
  ThreadPool threads(1);
  for (const std::string& name : tiny_model_names()) {
    Graph graph = tiny_model(name).graph;
    if (name != "mistral") compress_kv(graph, 4);
    const size_t nodes = graph.nodes.size();
    const ValueBounds bounds(graph, threads);
    for (const Node& node : graph.nodes) {
      const auto* store = std::get_if<Store>(&node.op);
      const auto* attend = std::get_if<Attend>(&node.op);
      EXPECT_TRUE(!store || store->rows.spec.type == DType::kF32 || bounds.peak(store->x)) << name;
      EXPECT_TRUE(!attend || bounds.peak(attend->queries)) << name;
    }
    EXPECT_EQ(scale_kv(graph, kAllHalves, threads), std::vector(graph.state.rows.size(), 1.0F));
    EXPECT_EQ(graph.nodes.size(), nodes) << name;
  }
}

// With so few channels, some of the random tokens come close to the worst.
TEST(ValueBounds, HoldForEveryTokenAndAreNearlyReached) {
  ThreadPool threads(1);
  const std::vector<Token> tokens = random_tokens(300, OpGraph::kVocabulary, 1);
  for (const bool is_centred : {false, true}) {
    OpGraph g;
    const Value x = g.input(3, 50);
    const Value normed = is_centred ? layer_norm({x, g.vector(3, 0, 9), g.vector(3), 1e-6F})
                                    : rms_norm({.x = x, .weight = g.vector(3, 0, 9), .width = 3});
    const Value y = linear({normed, g.matrix(DType::kF32, {8, 3}), g.vector(8)});
    const Value turned = rope({.x = y, .head_dim = 8, .frequencies = g.vector(4)});
    const Value last = hadamard(turned, 8);
    const Graph graph = g.finish(concatenate(y, last));
    float peaks[2] = {};
    for (const std::vector<float>& row : run_on_reference(graph, tokens)) {
      for (int i = 0; i < 16; ++i) peaks[i / 8] = std::max(peaks[i / 8], std::abs(row[i]));
    }
    const ValueBounds bounds(graph, threads);
    EXPECT_LE(peaks[0], bounds.peak(y).value());
    EXPECT_GT(peaks[0], bounds.peak(y).value() / 2);
    EXPECT_LE(peaks[1], bounds.peak(last).value());
    EXPECT_FALSE(bounds.peak(x));
  }
}

}  // namespace
}  // namespace hf2q
