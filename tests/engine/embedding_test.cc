#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <map>
#include <random>

#include "engine/embedding/embedding_engine.h"
#include "support/fake_pools.h"

namespace hf2q {
namespace {

using Kind = EmbeddingEnd::Kind;

constexpr Token kPoison = 11;  // an input that ends with it has a result that is not finite
constexpr Token kUnroutable = 99;
constexpr Workload kWorkload = {.context = 40, .step_rows = 16, .sequences = 4};

float value_of(uint64_t digest) { return static_cast<float>(digest % 1000003); }

// An output is a digest of all the state that its token sees.
class DigestProgram final : public Program {
 public:
  DigestProgram(const StateLayout& layout, const Limits& limits, std::function<void()> on_step)
      : pools_(layout, limits.state), on_step_(std::move(on_step)) {}

  void launch(const Step& step) override { step_ = &step; }
  void sample(std::span<const SampleRequest> /*requests*/) override {}

  StepResult complete() override {
    EXPECT_LE(step_->row_count(), kWorkload.step_rows);
    EXPECT_LE(std::ssize(step_->chunks), kWorkload.sequences);
    const std::vector<uint64_t> digests = pools_.run(*step_);
    if (on_step_) on_step_();
    if (std::ranges::count(step_->tokens, kUnroutable) > 0) throw RoutingFailure("a bad router");
    features_.clear();
    for (const int row : step_->output_rows) {
      features_.push_back(step_->tokens[row] == kPoison ? NAN : value_of(digests[row]));
    }
    return {.features = features_};
  }

  Sample sample_kept(std::span<const float>, const SampleRequest&) override { return {}; }
  std::vector<StageTime> profile(const Step& /*step*/) override { return {}; }
  std::vector<Residence> residences() const override { return {}; }
  StateMemory state_memory() override { throw Error("an embedder keeps no state"); }

 private:
  FakePools pools_;
  std::function<void()> on_step_;
  const Step* step_ = nullptr;
  std::vector<float> features_;
};

CompiledModel digest_model(const StateLayout& layout, std::function<void()> on_step = {}) {
  const Limits limits = encoder_limits({.state = layout}, kWorkload, kWorkload.sequences);
  return {.program = std::make_unique<DigestProgram>(layout, limits, std::move(on_step)),
          .state = layout,
          .limits = limits};
}

EmbeddingInput repeated(Token token, size_t count) { return {std::vector<Token>(count, token)}; }

struct Batching {
  explicit Batching(CompiledModel model) : batcher(std::move(model), {.width = 1}) {}

  void add(RequestId id, std::vector<EmbeddingInput> inputs) {
    const auto keep = [this, id](EmbeddingEnd end) {
      EXPECT_TRUE(ends.emplace(id, std::move(end)).second);
    };
    batcher.add({{id, std::move(inputs), keep}});
  }

  void finish() {
    while (!batcher.idle()) batcher.step();
  }

  EmbeddingBatcher batcher;
  std::map<RequestId, EmbeddingEnd> ends;
};

TEST(EmbeddingBatcher, EachInputSeesOnlyItselfWhateverComesOrIsCancelled) {
  std::mt19937 random(1);
  for (const StateLayout& layout : test_layouts()) {
    Batching batching(digest_model(layout));
    std::vector<std::vector<float>> expected(60);
    for (RequestId id = 0; id < expected.size(); ++id) {
      std::vector<EmbeddingInput> inputs(1 + random() % 5);
      for (EmbeddingInput& input : inputs) {
        input.tokens.resize(1 + random() % (random() % 2 ? 4 : kWorkload.context));
        for (Token& token : input.tokens) token = static_cast<Token>(random() % kPoison);
        expected[id].push_back(value_of(expected_digest(layout, input.tokens)));
      }
      batching.add(id, std::move(inputs));
      for (auto steps = random() % 5; steps > 0 && !batching.batcher.idle(); --steps) {
        batching.batcher.step();
      }
      if (id % 4 == 0) batching.batcher.cancel(id);
    }
    batching.finish();
    ASSERT_EQ(batching.ends.size(), expected.size());
    for (const auto& [id, end] : batching.ends) {
      if (id % 4 == 0 && end.kind == Kind::kCancelled) continue;
      EXPECT_EQ(end.values, expected[id]) << id;
    }
  }
}

TEST(EmbeddingBatcher, StepsAreFullAndAQueryOvertakesACorpus) {
  Batching batching(digest_model(layout_with_every_kind()));
  batching.add(1, std::vector(100, repeated(1, 5)));
  batching.batcher.step();
  batching.add(2, {repeated(2, 3)});
  batching.batcher.step();
  EXPECT_EQ(batching.batcher.tokens(), 2 * kWorkload.step_rows);
  EXPECT_TRUE(batching.ends.contains(2));
  EXPECT_FALSE(batching.ends.contains(1));
}

TEST(EmbeddingBatcher, AResultThatIsNotFiniteFailsOnlyItsRequest) {
  Batching batching(digest_model(layout_with_every_kind()));
  batching.add(1, {repeated(1, 2), repeated(kPoison, 2), repeated(1, 30)});
  batching.add(2, {repeated(1, 2), repeated(1, 30)});
  batching.finish();
  EXPECT_EQ(batching.ends[1].error, "the result for item 1 is not finite");
  EXPECT_TRUE(batching.ends[1].values.empty());
  EXPECT_EQ(batching.ends[2].values.size(), 2U);
}

// The bad input shares a step with one that resumes, one that is whole and one that is cut.
TEST(EmbeddingBatcher, ARoutingFailureEndsOnlyTheRequestWhoseRowCausedIt) {
  const StateLayout layout = layout_with_every_kind();
  const std::vector<EmbeddingInput> inputs = {repeated(1, 20), repeated(kUnroutable, 2),
                                              repeated(2, 3), repeated(3, 30)};
  Batching batching(digest_model(layout));
  for (size_t i = 0; i < inputs.size(); ++i) batching.add(i, {inputs[i]});
  batching.finish();
  EXPECT_EQ(batching.ends[1].error, "a bad router");
  for (const int i : {0, 2, 3}) {
    EXPECT_EQ(batching.ends[i].values,
              std::vector{value_of(expected_digest(layout, inputs[i].tokens))});
  }
}

TEST(EmbeddingEngine, TheQueueIsBoundedAndADeviceFailureEndsEverythingForGood) {
  std::promise<void> go;
  const auto fail_later = [&] {
    go.get_future().wait();
    throw DeviceFailure("the device is lost");
  };
  std::array<std::promise<EmbeddingEnd>, kWorkload.sequences + 1> ends;
  EmbeddingEngine engine(digest_model(layout_with_every_kind(), fail_later),
                         {.vocabulary = 12, .embedding = {.width = 1}}, 1);
  for (std::promise<EmbeddingEnd>& end : ends) {
    const auto keep = [&end](EmbeddingEnd how) { end.set_value(std::move(how)); };
    EXPECT_FALSE(engine.submit({repeated(1, 20)}, keep).refusal);
  }
  const auto refusal = [&](const EmbeddingInput& input) {
    return engine.submit({input}, {}).refusal.value().kind;
  };
  EXPECT_EQ(refusal(repeated(1, 1)), Refusal::Kind::kQueueFull);
  EXPECT_EQ(refusal(repeated(12, 1)), Refusal::Kind::kInvalid);
  EXPECT_EQ(refusal(repeated(1, 0)), Refusal::Kind::kInvalid);
  EXPECT_EQ(refusal(repeated(1, 41)), Refusal::Kind::kContextExceeded);
  go.set_value();
  for (std::promise<EmbeddingEnd>& end : ends) {
    EXPECT_EQ(end.get_future().get().error, "the device is lost");
  }
  EXPECT_FALSE(engine.healthy());
  EXPECT_EQ(refusal(repeated(1, 1)), Refusal::Kind::kEngineFailed);
}

}  // namespace
}  // namespace hf2q
