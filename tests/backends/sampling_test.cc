// What a back end makes of a step's logits, and how it passes tokens on to the next step.
#include <random>

#include "backends/devices.h"
#include "backends/op_graph.h"
#include "base/arithmetic.h"
#include "engine/fake_model.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

constexpr int kWidth = 5003;

SampleRequest random_request(std::mt19937& random) {
  SampleRequest request = {.params = {.temperature = 0.4F * static_cast<float>(random() % 5),
                                      .top_k = std::array{0, 1, 40, 9000}[random() % 4],
                                      .top_p = std::array{1.0F, 0.9F, 0.01F}[random() % 3],
                                      .min_p = random() % 7 == 0 ? 0.3F : 0,
                                      .key = random()},
                           .top_logprobs = std::array{kNoLogprobs, 0, 3, 20}[random() % 4]};
  if (random() % 8 == 0) request.forced = random() % kWidth;
  const int stride = std::array{1, 2, 700, kWidth + 1}[random() % 4];
  for (Token token = stride - 1; token < kWidth; token += stride) {
    request.adjustments.push_back({token, static_cast<float>(random() % 5) - 2,
                                   random() % 2 == 0 ? 1 : 1.5F, 0.25F * (random() % 9)});
  }
  if (const int kind = random() % 4; kind < 2) {
    request.mask.resize(ceil_div(kWidth, 32));
    for (uint32_t& word : request.mask) word = kind == 0 || random() % 50 == 0 ? random() : 0;
  }
  return request;
}

void expect_same(const Sample& found, const Sample& expected, int top_logprobs) {
  EXPECT_EQ(found.token, expected.token);
  if (top_logprobs == kNoLogprobs || expected.token < 0) return;
  EXPECT_NEAR(found.logprob, expected.logprob, 2e-5);
  for (int rank = 0; rank < top_logprobs; ++rank) {
    EXPECT_EQ(found.top[rank].token, expected.top[rank].token) << rank;
    if (expected.top[rank].token == kNoToken) continue;
    EXPECT_NEAR(found.top[rank].logprob, expected.top[rank].logprob, 2e-5) << rank;
  }
}

class SamplingTest : public DeviceTest {
 protected:
  void expect_the_definition(const Graph& graph, const std::vector<SampleRequest>& requests) {
    Runner tested = runner(graph);
    const Tokens tokens = random_tokens(static_cast<int>(requests.size()), OpGraph::kVocabulary, 2);
    const LogitRows logits = tested.run(tokens);
    const std::vector<Sample> samples = tested.sample(tokens, requests);
    for (size_t i = 0; i < tokens.size(); ++i) {
      SCOPED_TRACE(i);
      expect_same(samples[i], sample_output(logits[i], graph.suppressed_tokens, requests[i]),
                  requests[i].top_logprobs);
      const Sample later = tested.program().sample_kept(logits[i], requests[i]);
      EXPECT_EQ(later.token, samples[i].token);
      if (later.token >= 0 && requests[i].top_logprobs != kNoLogprobs) {
        EXPECT_EQ(later.logprob, samples[i].logprob);
      }
    }
  }

  static std::vector<SampleRequest> random_requests(int count) {
    std::mt19937 random(count);
    std::vector<SampleRequest> requests;
    while (std::ssize(requests) < count) requests.push_back(random_request(random));
    return requests;
  }
};

TEST_P(SamplingTest, AnswersAsTheDefinitionDoes) {
  OpGraph g;
  expect_the_definition(g.finish(g.input(kWidth, 8)), random_requests(300));
}

TEST_P(SamplingTest, RanksEqualLogitsByTheirIds) {
  OpGraph g;
  std::vector<SampleRequest> requests(12, {.top_logprobs = 20});
  expect_the_definition(g.finish(g.whole_numbers(kWidth, 2)), requests);
  OpGraph few;
  expect_the_definition(few.finish(few.whole_numbers(7, 2)), requests);
}

// A GPU reads long rows in whole batches, which short ones never fill.
TEST_P(SamplingTest, ReadsALongRowToItsEnd) {
  constexpr int kLong = 33'004;
  std::vector<SampleRequest> requests(6, {.top_logprobs = 3});
  for (int i = 0; i < 3; ++i) requests[i].params = {.temperature = 1, .top_k = 40 * i, .key = 5};
  OpGraph g;
  expect_the_definition(g.finish(g.input(kLong, 8)), requests);
}

TEST_P(SamplingTest, NeverSamplesASuppressedTokenAndKeepsItsLogit) {
  OpGraph g;
  Graph graph = g.finish(g.input(kWidth, 8));
  const Tokens tokens = random_tokens(60, OpGraph::kVocabulary, 2);
  const LogitRows logits = run_on_reference(graph, tokens);
  for (Token token = 0; token < kWidth; token += 2) graph.suppressed_tokens.push_back(token);
  EXPECT_TRUE(runner(graph).run(tokens, {1, 4, 55}) == logits);
  expect_the_definition(graph, random_requests(100));
  for (const Sample& sample : runner(graph).sample(tokens, std::vector<SampleRequest>(60))) {
    EXPECT_EQ(sample.token % 2, 1);
  }
}

TEST_P(SamplingTest, TellsLogitsThatAreNotFiniteFromARequestThatAllowsNothing) {
  const std::vector<SampleRequest> requests = {
      {}, {.params = {.temperature = 1}}, {.mask = {0, 0}}};
  OpGraph g;
  for (const Sample& sample :
       runner(g.finish(g.input(64) * 1e30F * 1e30F)).sample(Tokens{1, 2, 3}, requests)) {
    EXPECT_EQ(sample.token, kNoToken);
  }
  OpGraph sound;
  EXPECT_EQ(runner(sound.finish(sound.input(64))).sample(Tokens{1, 2, 3}, requests)[2].token,
            kNoTokenAllowed);
}

TEST_P(SamplingTest, KeepsTheLogitsOfJustTheOutputsThatAsk) {
  OpGraph g;
  Runner tested = runner(g.finish(g.input(64)));
  const Tokens tokens = {1, 2, 3, 4, 5};
  const LogitRows logits = tested.run(tokens);
  tested.run(Tokens(5, 9));
  const Append append = {.sequence = tested.state().create(), .tokens = tokens};
  Plan plan = tested.state().plan({&append, 1}).value();
  plan.step.output_rows = {0, 1, 2, 3, 4};
  std::vector<SampleRequest> requests(5,
                                      {.adjustments = {{.token = 3, .bias = 5}}, .mask = {9, 9}});
  for (const int kept : {1, 2, 4}) requests[kept].keep_logits = true;
  const std::span<const float> found = tested.program().run(plan.step, requests).logits;
  for (const int kept : {1, 2, 4}) {
    EXPECT_TRUE(std::ranges::equal(found.subspan(64 * kept, 64), logits[kept])) << kept;
  }
}

INSTANTIATE_TEST_SUITE_P(, SamplingTest,
                         testing::Combine(with_gpus({"reference", "cpu"}),
                                          testing::Values("device")),
                         DeviceTest::name);

class OneStepAtATime final : public ProgramWrapper {
 public:
  using ProgramWrapper::ProgramWrapper;
  bool is_asynchronous() const override { return false; }
};

using OverlapTest = DeviceTest;

// No request ends on a stop token, so both runs have the same batches.
TEST_P(OverlapTest, LaunchingAheadChangesNoBit) {
  Graph graph = tiny_model(subject(), DType::kQ8_0).graph;
  place_as_named(graph, device());
  const auto replies = [&](bool overlaps) {
    const Limits limits = {32, 4, 12, 400, capacity_for(graph.state, kRoomy)};
    std::unique_ptr<Program> program = backend_->compile(graph, limits);
    EXPECT_TRUE(program->is_asynchronous());
    if (!overlaps) program = std::make_unique<OneStepAtATime>(std::move(program));
    Driver driver({.program = std::move(program),
                   .state = graph.state,
                   .limits = limits,
                   .vocabulary = graph.logits.width});
    for (int i = 0; i < 3; ++i) {
      GenerationRequest request = request_for(some_tokens(5 + 40 * i, i, 300), 150, 1);
      request.sampling.repetition_penalty = 1 + 0.2F * static_cast<float>(i);
      request.top_logprobs = 2;
      driver.add(request);
    }
    driver.finish();
    std::vector<std::pair<Token, float>> all;
    for (const Heard& heard : driver.heard) {
      for (const ScoredToken& one : heard.scores) all.emplace_back(one.token, one.logprob);
    }
    return all;
  };
  const auto expected = replies(false);
  EXPECT_EQ(expected.size(), 450);
  EXPECT_EQ(replies(true), expected);
}

const auto kRoutedModels = testing::Values("qwen35_moe", "gemma4_moe", "deepseek4");
INSTANTIATE_TEST_SUITE_P(, OverlapTest, testing::Combine(with_gpus(), kRoutedModels),
                         DeviceTest::name);
INSTANTIATE_TEST_SUITE_P(Split, OverlapTest,
                         testing::Combine(gpus_with("_with_host_experts",
                                                    {"cpu_then_cpu", "cuda_then_cuda"}),
                                          kRoutedModels),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q
