// Every family with its keys and values in 8 and 4 bits.
#include "graph/kv_compression.h"

#include "backends/devices.h"
#include "support/errors.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

Graph graph_with_bits(const std::string& name, int bits, const std::string& changes) {
  const Description description = tiny_description(name, changes);
  RandomWeights weights = tiny_weights(description, DType::kF32);
  Graph graph =
      record_model(description.metadata, weights, {.cache_rounding = name != "deepseek4"}).graph;
  compress_kv(graph, bits);
  return graph;
}

// The tiny Mistral's own heads are narrower than a block.
Graph graph_with_bits(const std::string& name, int bits) {
  return graph_with_bits(name, bits, name == "mistral" ? R"({"head_dim": 32})" : "{}");
}

float median_error(const LogitRows& found, const LogitRows& expected) {
  std::vector<float> errors;
  for (size_t row = 0; row < found.size(); ++row) {
    for (size_t i = 0; i < found[row].size(); ++i) {
      errors.push_back(std::abs(found[row][i] - expected[row][i]));
    }
  }
  const auto middle = errors.begin() + std::ssize(errors) / 2;
  std::nth_element(errors.begin(), middle, errors.end());
  return *middle;
}

using KvCompressionTest = DeviceTest;

// Rounding to codes turns last bits into whole steps, so this compares losses, and not rows.
TEST_P(KvCompressionTest, LosesWhatTheReferenceDoesAndOnlyByRounding) {
  const std::vector<Token> tokens = random_tokens(40, 320, 6);
  const LogitRows exact = run_on_reference(graph_with_bits(subject(), 16), tokens);
  const auto loss = [&](int bits) {
    const Graph graph = graph_with_bits(subject(), bits);
    const float defined = median_error(run_on_reference(graph, tokens), exact);
    EXPECT_NEAR(median_error(runner(graph).run(tokens, {1, 2, 1, 20, 1, 15}), exact), defined,
                defined / 3)
        << bits;
    return defined;
  };
  // Steps of 4 bits are 16 times as large. A rotation that was not undone would swamp both.
  EXPECT_GT(loss(4), 8 * loss(8));
}

INSTANTIATE_TEST_SUITE_P(, KvCompressionTest,
                         testing::Combine(with_gpus({"cpu", "cuda_small"}),
                                          testing::ValuesIn(tiny_model_names())),
                         DeviceTest::name);

TEST(KvCompression, EightBitsTakeAtMost55PercentOfEveryPageOfKeysAndValues) {
  for (const std::string& name : tiny_model_names()) {
    const StateLayout plain = graph_with_bits(name, 16).state;
    const StateLayout compressed = graph_with_bits(name, 8).state;
    for (int group = 0; group < std::ssize(plain.groups); ++group) {
      if (plain.groups[group].history_only) continue;
      EXPECT_LE(100 * compressed.page_bytes(group), 55 * plain.page_bytes(group)) << name;
    }
  }
}

TEST(KvCompression, RefusesHeadsThatAreNotWholeBlocks) {
  EXPECT_TRUE(throws([] { graph_with_bits("llama", 4, R"({"head_dim": 80})"); },
                     "multiple of 32, and this model's is 80"));
}

}  // namespace
}  // namespace hf2q
