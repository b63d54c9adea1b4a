// What holds for every family on every back end. On the reference and the CPU, two runs
// are "equal" only if they have the same bits.
#include "backends/devices.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

constexpr int kVocabulary = 320;

class ModelTest : public DeviceTest {
 protected:
  // DeepSeek's FP8 and FP4 cache rounding turns an f16 cache's noise into whole steps, so single
  // rows can be compared only without it. The op tests hold the rounding itself to the last bit,
  // and test_families.py holds the median error with it.
  static Graph graph() {
    const bool rounds = subject() != "deepseek4" || device() == "reference";
    return tiny_model(subject(), DType::kF32, {.cache_rounding = rounds}).graph;
  }

  static testing::AssertionResult match(const LogitRows& found, const LogitRows& expected) {
    const bool routes = tiny_model(subject(), DType::kF32).facts.experts > 0;
    return logits_match(found, expected, routes ? kRoutedRowError : kDenseRowError);
  }

  static testing::AssertionResult equal(const LogitRows& found, const LogitRows& expected) {
    return is_gpu() ? match(found, expected) : rows_are_close(found, expected, 0);
  }

  static void extend(LogitRows& rows, const LogitRows& more, size_t left_out = 0) {
    rows.insert(rows.end(), more.begin(), more.end() - static_cast<int>(left_out));
  }
};

TEST_P(ModelTest, ChunkedEqualsWholeAndMatchesTheReference) {
  const std::vector<Token> tokens = random_tokens(270, kVocabulary, 1);
  Runner tested = runner(graph());
  const LogitRows expected = tested.run(tokens);
  if (device() != "reference") {
    EXPECT_TRUE(match(expected, run_on_reference(graph(), tokens)));
  }
  // Cuts at every offset mod 4, then at 126 to 130, and on each side of 256.
  EXPECT_TRUE(
      equal(tested.run(tokens, {1, 1, 5, 5, 5, 6, 7, 96, 1, 1, 1, 1, 125, 2, 1}), expected));
}

TEST_P(ModelTest, BatchedEqualsAlone) {
  Runner tested = runner(graph());
  constexpr int kCount = 5;
  std::vector<std::vector<Token>> prompts;
  std::vector<SequenceId> sequences;
  for (int i = 0; i < kCount; ++i) {
    prompts.push_back(random_tokens(i == 0 ? 140 : 30, kVocabulary, i));
    sequences.push_back(tested.state().create());
  }
  // Sequences join one by one, so that prefills and decodes share steps.
  std::vector<LogitRows> found(kCount);
  for (int round = 0; round < 30; ++round) {
    std::vector<Runner::Feed> feeds;
    std::vector<int> owners;
    for (int i = std::min(round, kCount - 1); i >= 0; --i) {
      const std::span<const Token> left = std::span(prompts[i]).subspan(found[i].size());
      const size_t size = i == 0 ? 23 : found[i].empty() ? 5 + i : 1;
      if (left.empty()) continue;
      feeds.push_back({sequences[i], left.first(std::min(size, left.size()))});
      owners.push_back(i);
    }
    if (feeds.empty()) break;
    const std::vector<LogitRows> rows = tested.step(feeds);
    for (size_t i = 0; i < owners.size(); ++i) extend(found[owners[i]], rows[i]);
  }
  LogitRows batched;
  LogitRows alone;
  for (int i = 0; i < kCount; ++i) {
    extend(batched, found[i]);
    extend(alone, tested.run(prompts[i]));
  }
  EXPECT_TRUE(equal(batched, alone));
}

TEST_P(ModelTest, ARolledBackDraftLeavesNoTrace) {
  const std::vector<Token> tokens = random_tokens(150, kVocabulary, 2);
  Runner tested = runner(graph());
  const SequenceId sequence = tested.state().create();
  tested.step({{.sequence = sequence, .tokens = std::span(tokens).first(110), .outputs = 0}});
  LogitRows found;
  for (int round = 0, at = 110; at < 146; ++round) {
    const int accepted = round % 4;
    std::vector<Token> step = random_tokens(5, kVocabulary, 100 + round);
    std::copy_n(tokens.begin() + at, 1 + accepted, step.begin());
    extend(found, tested.step({{sequence, step, 4, 4 - accepted}})[0], 4 - accepted);
    at += 1 + accepted;
  }
  const LogitRows plain = tested.run(std::span(tokens).first(110 + found.size()));
  EXPECT_TRUE(equal(found, {plain.begin() + 110, plain.end()}));
}

TEST_P(ModelTest, ARestoredSnapshotEqualsAColdRun) {
  const std::vector<Token> tokens = random_tokens(150, kVocabulary, 3);
  const std::vector<Token> detour = random_tokens(40, kVocabulary, 4);
  Runner tested = runner(graph());
  const SequenceId first = tested.state().create();
  tested.step({{.sequence = first, .tokens = std::span(tokens).first(101), .outputs = 1}});
  const Snapshot snapshot = tested.state().snapshot(first);
  const SequenceId second = tested.state().restore(snapshot);
  const LogitRows found = tested.step(
      {{.sequence = first, .tokens = detour, .outputs = 1},
       {.sequence = second, .tokens = std::span(tokens).subspan(101), .outputs = 40}})[1];
  const LogitRows cold = tested.run(tokens);
  EXPECT_TRUE(equal(found, {cold.end() - 40, cold.end()}));
}

TEST_P(ModelTest, ASnapshotFromWithinAChunkEqualsAColdRun) {
  const std::vector<Token> tokens = random_tokens(150, kVocabulary, 3);
  std::vector<Token> detour = random_tokens(290, kVocabulary, 4);
  std::copy_n(tokens.begin(), 101, detour.begin());
  Runner tested = runner(graph());
  tested.step({{.sequence = tested.state().create(),
                .tokens = detour,
                .outputs = 0,
                .snapshot_points = {38, 101}}});
  std::vector<Runner::Feed> feeds;
  for (const Snapshot& snapshot : tested.snapshots()[0]) {
    feeds.push_back({.sequence = tested.state().restore(snapshot),
                     .tokens = std::span(tokens).subspan(snapshot.length())});
  }
  const std::vector<LogitRows> found = tested.step(feeds);
  const LogitRows cold = tested.run(tokens);
  EXPECT_TRUE(equal(found.at(0), {cold.begin() + 38, cold.end()}));
  EXPECT_TRUE(equal(found.at(1), {cold.begin() + 101, cold.end()}));
}

TEST_P(ModelTest, ManySequencesDecodeAsOneDoes) {
  Runner tested = runner(graph());
  const std::vector<Token> tokens = random_tokens(6, kVocabulary, 5);
  const LogitRows alone = tested.run(tokens);
  std::vector<Runner::Feed> feeds(35);
  for (Runner::Feed& feed : feeds) feed.sequence = tested.state().create();
  LogitRows found;
  LogitRows expected;
  for (size_t at = 0; at < tokens.size(); ++at) {
    for (Runner::Feed& feed : feeds) feed.tokens = std::span(tokens).subspan(at, 1);
    for (const LogitRows& rows : tested.step(feeds)) extend(found, rows);
    expected.insert(expected.end(), feeds.size(), alone[at]);
    feeds.resize(feeds.size() - 5);
  }
  EXPECT_TRUE(equal(found, expected));
}

INSTANTIATE_TEST_SUITE_P(, ModelTest,
                         testing::Combine(with_gpus({"reference", "cpu"}),
                                          testing::ValuesIn(tiny_model_names())),
                         DeviceTest::name);
INSTANTIATE_TEST_SUITE_P(Placed, ModelTest,
                         testing::Combine(testing::Values("cpu_then_cpu", "cuda_offloaded",
                                                          "cuda_small", "cuda_then_vulkan",
                                                          "cpu_then_cuda"),
                                          testing::ValuesIn(tiny_model_names())),
                         DeviceTest::name);
INSTANTIATE_TEST_SUITE_P(Split, ModelTest,
                         testing::Combine(gpus_with("_with_host_experts",
                                                    {"metal_offloaded", "vulkan_offloaded"}),
                                          testing::Values("qwen35_moe", "gemma4_moe", "deepseek4")),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q
