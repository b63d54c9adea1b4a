// Shapes large enough to reach the ways in which GPU kernels share out work: tall blocks,
// split sums, long streams of weights and long contexts.
#include <cmath>
#include <numeric>

#include "backends/devices.h"
#include "backends/op_graph.h"
#include "support/errors.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

const std::vector<int> kSteps = {1, 2, 4, 7, 13, 32, 61, 1, 600};

double mean_kl_divergence(const LogitRows& expected, const LogitRows& found) {
  const auto log_total = [](const std::vector<float>& logits) {
    double total = 0;
    for (const float logit : logits) total += std::exp(logit);
    return std::log(total);
  };
  double sum = 0;
  for (size_t row = 0; row < expected.size(); ++row) {
    const double expected_total = log_total(expected[row]);
    const double found_total = log_total(found[row]);
    for (size_t i = 0; i < expected[row].size(); ++i) {
      const double log_share = expected[row][i] - expected_total;
      sum += std::exp(log_share) * (log_share - (found[row][i] - found_total));
    }
  }
  return sum / static_cast<double>(expected.size());
}

class LargeShapeTest : public DeviceTest {
 protected:
  static constexpr double kF16Error = 3e-3;

  static DType type() { return dtype_from_name(subject()).value(); }

  // For graphs without state, so the reference needs each token only once.
  void expect_reference_rows(const Graph& graph, int vocabulary = 12) {
    std::vector<Token> each(vocabulary);
    std::iota(each.begin(), each.end(), 0);
    const LogitRows by_token = run_on_reference(graph, each);
    const std::vector<Token> tokens = random_tokens(721, vocabulary, 1);
    LogitRows expected;
    for (const Token token : tokens) expected.push_back(by_token[token]);

    Runner tested = runner(graph, 800);
    const LogitRows found = tested.run(tokens, kSteps);
    EXPECT_TRUE(rows_are_close(found, expected, kF16Error));
    EXPECT_TRUE(found == tested.run(tokens, kSteps)) << "a second run gave other bits";
  }
};

TEST_P(LargeShapeTest, MultipliesAWideGatedLayer) {
  OpGraph g;
  const Value x = rms_norm({.x = g.input(2304), .weight = g.vector(2304, 1), .width = 2304});
  const Value gate = linear({x, g.matrix(type(), {7168, 2304})});
  const Value up = linear({x, g.matrix(type(), {7168, 2304})});
  const Value residual = g.input(203, 0.1F);
  const Value down = linear({gated_activate(gate, up, {}), g.matrix(type(), {203, 7168})});
  expect_reference_rows(g.finish(residual + down));
}

TEST_P(LargeShapeTest, MultipliesManyShortRowsAndFewLongOnes) {
  OpGraph g;
  const Value tall = linear({g.input(256), g.matrix(type(), {16384, 256})});
  expect_reference_rows(g.finish(linear({tall, g.matrix(type(), {24, 16384})})));
}

TEST_P(LargeShapeTest, MultipliesAFewLongRowsByANormedInput) {
  const int width = 17'152 + (info(type()).block_size <= 32 ? 32 : 0);
  for (const int rows : {3, 32}) {
    OpGraph g;
    const Value x = rms_norm({.x = g.input(width, 50), .width = width});
    expect_reference_rows(g.finish(linear({x, g.matrix(type(), {rows, width})})));
  }
}

TEST_P(LargeShapeTest, KeepsActivationsFarOutsideTheRangeOfF16) {
  for (const float spread : {1e9F, 1e-9F}) {
    OpGraph g;
    expect_reference_rows(g.finish(linear({g.input(512, spread), g.matrix(type(), {48, 512})})));
  }
}

TEST_P(LargeShapeTest, MultipliesBlocksOfVeryDifferentSizes) {
  OpGraph g;
  expect_reference_rows(g.finish(linear({g.input(768), g.uneven_matrix(type(), {24, 768})})));

  // No blocks share an expert's columns, so one sum meets all the sizes.
  OpGraph moe;
  const auto [ids, weights] = route({.logits = moe.input(6, 3), .top_k = 2});
  const Value sum = experts({.x = moe.input(1024, 0.01F),
                             .ids = ids,
                             .weights = weights,
                             .gate = moe.uneven_matrix(type(), {6, 256, 1024}),
                             .up = moe.uneven_matrix(type(), {6, 256, 1024}),
                             .down = moe.matrix(type(), {6, 32, 256})});
  expect_reference_rows(moe.finish(sum));
}

// A block's jobs then differ in their type, their gating and the warps that they employ.
TEST_P(LargeShapeTest, MultipliesUnlikeMatricesInOneLaunch) {
  constexpr int kWidth = 1280;
  OpGraph g;
  const Value x = g.input(kWidth);
  const auto project = [&](DType own, int rows) {
    return linear({x, g.matrix(own, {rows, kWidth})});
  };
  const Value gate = project(type(), 2000);
  const Value gated = gated_activate(gate, project(DType::kQ8_0, 2000), {});
  const Value plain = concatenate(project(DType::kF32, 300), project(type(), 72));
  expect_reference_rows(g.finish(concatenate(gated, plain)));
}

TEST_P(LargeShapeTest, MultipliesManyExperts) {
  constexpr int kCount = 40;
  const int hidden = info(type()).block_size == 256 ? 512 : 704;
  OpGraph g;
  const auto [ids, weights] = route({.logits = g.input(kCount, 3), .top_k = 6});
  const Value sum = experts({.x = g.input(256, 2),
                             .ids = ids,
                             .weights = weights,
                             .gate = g.matrix(type(), {kCount, hidden, 256}),
                             .up = g.matrix(type(), {kCount, hidden, 256}),
                             .down = g.matrix(type(), {kCount, 256, hidden})});
  expect_reference_rows(g.finish(sum), 40);
}

INSTANTIATE_TEST_SUITE_P(, LargeShapeTest,
                         testing::Combine(with_gpus({"cuda_small"}),
                                          testing::Values("Q2_K", "Q4_K", "Q6_K", "Q5_0", "Q8_0",
                                                          "MXFP4", "BF16")),
                         DeviceTest::name);

// The other types that have a path of their own in CUDA's matmuls.
INSTANTIATE_TEST_SUITE_P(More, LargeShapeTest,
                         testing::Combine(testing::Values("cuda", "cuda_small"),
                                          testing::Values("Q3_K", "Q5_K", "F32", "IQ3_S")),
                         DeviceTest::name);

using LongContextTest = DeviceTest;

TEST_P(LongContextTest, AttendsAsTheReferenceDoes) {
  const int head_dim = std::stoi(subject());
  OpGraph g;
  const PagedState keys = g.state.add({.width = head_dim});
  const PagedState values = g.state.add({.width = head_dim});
  const PagedState blocks = g.state.add({.width = head_dim, .retention = {.tokens_per_row = 2}});
  const PagedState index = g.state.add({.width = 64, .retention = {.tokens_per_row = 2}});
  const PagedState bytes = g.state.add({head_dim, DType::kQ8_0});
  const PagedState nibbles = g.state.add({head_dim, DType::kQ4_0, {.window = 555}});
  for (const PagedState& rows : {keys, values, blocks, bytes, nibbles})
    store(g.input(head_dim), rows);
  store(g.whole_numbers(64, 2), index);
  const Value selected =
      select_rows({g.whole_numbers(3 * 64, 2), g.whole_numbers(3, 3), index, 530});
  const Value queries = g.input(2 * head_dim);
  const float scale = 6 / std::sqrt(static_cast<float>(head_dim));
  const Value plain = attend({queries, head_dim, scale, {{keys, values}}});
  const Value sparse =
      attend({queries, head_dim, scale, {{keys, values}, {blocks, blocks, selected}}});
  // With wide heads, several blocks share the joining of so many splits.
  const Value many = attend({g.input(5 * head_dim), head_dim, scale, {{bytes, bytes}}});
  const Value coded = attend({queries, head_dim, scale, {{nibbles, nibbles}}});
  const Graph graph = g.finish(concatenate(plain + sparse + coded, many));

  const std::vector<Token> tokens = random_tokens(1400, OpGraph::kVocabulary, 1);
  const std::vector<int> steps = {700, 1, 3, 640, 1, 40, 1};
  Runner tested = runner(graph, 1400);
  const LogitRows found = tested.run(tokens, steps);
  EXPECT_TRUE(rows_are_close(found, run_on_reference(graph, tokens), 3e-3));
  EXPECT_TRUE(found == tested.run(tokens, steps)) << "a second run gave other bits";
}

INSTANTIATE_TEST_SUITE_P(, LongContextTest,
                         testing::Combine(with_gpus({"cuda_small"}),
                                          testing::Values("64", "128", "256", "512")),
                         DeviceTest::name);

using QuantizedModelTest = DeviceTest;

TEST_P(QuantizedModelTest, BarelyDivergesFromTheReference) {
  const Description description = tiny_description(subject(), R"({"hidden_size": 1024})");
  RandomWeights weights = tiny_weights(description, DType::kQ4_K);
  // Rounding a cache to 8 and 4 bits would magnify the last bits' differences.
  const ModelOptions options = {.cache_rounding = subject() != "deepseek4"};
  const Graph graph = record_model(description.metadata, weights, options).graph;
  const std::vector<Token> tokens = random_tokens(200, 320, 1);
  const double divergence = mean_kl_divergence(run_on_reference(graph, tokens),
                                               runner(graph).run(tokens, {150, 20, 4, 1}));
  RecordProperty("mean_kl_divergence", fmt::format("{:.1e}", divergence));
  EXPECT_LT(divergence, 0.002);
}

INSTANTIATE_TEST_SUITE_P(, QuantizedModelTest,
                         testing::Combine(with_gpus(), testing::Values("llama", "qwen35_moe",
                                                                       "gemma4_moe", "deepseek4")),
                         DeviceTest::name);

using RefusalTest = DeviceTest;

TEST_P(RefusalTest, NamesAHeadThatIsTooLarge) {
  OpGraph g;
  const PagedState rows = g.state.add({.width = 1024});
  store(g.input(1024), rows);
  const Graph graph = g.finish(attend({g.input(1024), 1024, 1, {{rows, rows}}}));
  EXPECT_TRUE(throws<InputError>([&] { runner(graph); }, "the size of a head is 1024"));
}

INSTANTIATE_TEST_SUITE_P(, RefusalTest, testing::Combine(with_gpus(), testing::Values("device")),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q
