#include <cmath>
#include <future>
#include <random>

#include "engine/engine.h"
#include "engine/fake_model.h"

namespace hf2q {
namespace {

const StateLayout kEveryKind = layout_with_every_kind();

GenerationRequest random_request(std::mt19937& random) {
  GenerationRequest request = request_for(
      some_tokens(random() % 120, random() % 2) + some_tokens(1 + random() % 60, random()),
      random() % 100, random() % 2 ? 0 : 0.7F);
  request.sampling.seed = random();
  if (random() % 4 == 0) request.sampling.frequency_penalty = 0.05F;
  if (random() % 4 == 0) request.sampling.repetition_penalty = 1.1F;
  if (random() % 2 == 0) request.sampling.repetition_window = random() % 9;
  if (random() % 4 == 0) request.top_logprobs = 2;
  if (random() % 4 == 0) request.stop_tokens = {10};
  if (random() % 3 == 0) request.likely_prefixes = {int(random() % 200)};
  request.prompt_logprobs = random() % 8 == 0;
  if (random() % 2 == 0) request.group = 1;
  if (random() % 4 != 0) return request;
  const auto allows = [](const Tokens& reply, Token next) {
    return (next + reply.size()) % 9 != 0;
  };
  return constrained(request, allows, random() % 20);
}

// Requests come and go at random, and every reply must be what it would have been alone.
EngineStatistics run_random_traffic(const StateLayout& layout, const StateCapacity& capacity,
                                    SchedulerOptions options, int seed) {
  std::mt19937 random(seed);
  options.closing_tokens = {11};
  Driver driver(timed(kTimings[seed % 3], fake_model(layout, kRoomy, capacity)),
                std::move(options));
  std::vector<GenerationRequest> requests;
  std::vector<Tokens> replies;
  while (requests.size() < 12) {
    replies.push_back(expected_reply(layout, requests.emplace_back(random_request(random))));
    driver.add(requests.back());
    for (int steps = random() % 12; steps > 0; --steps) driver.scheduler.step();
    if (random() % 5 == 0) driver.scheduler.cancel(1 + random() % requests.size());
  }
  driver.finish();
  driver.scheduler.drain();
  for (size_t i = 0; i < requests.size(); ++i) {
    const Heard& heard = driver.heard[i];
    Tokens expected = replies[i];
    if (heard.end->reason == FinishReason::kCancelled) {
      expected.resize(heard.tokens.size());
    } else if (requests[i].prompt_logprobs) {
      EXPECT_EQ(heard.prompt_scores.size(), requests[i].prompt.size() - 1);
    }
    EXPECT_EQ(heard.tokens, expected) << "request " << i << ", seed " << seed;
  }
  return driver.scheduler.statistics();
}

TEST(Scheduler, RepliesDoNotDependOnBatchOrPreemptionAndLeaveNothingBehind) {
  int seed = 0;
  for (const StateLayout& layout : test_layouts()) {
    for (const auto& capacity : {capacity_for(layout, kRoomy), min_capacity(layout, kRoomy)}) {
      for (int timing = 0; timing < 3; ++timing) {
        EXPECT_EQ(run_random_traffic(layout, capacity, {}, ++seed).state_bytes_used, 0);
      }
    }
  }
}

TEST(Scheduler, RepliesDoNotDependOnTheCacheOrOnDrafts) {
  int seed = 0;
  for (const StateLayout& layout : test_layouts()) {
    uint64_t cached_tokens = 0;
    for (int timing = 0; timing < 3; ++timing) {
      const EngineStatistics roomy = run_random_traffic(
          layout, capacity_for(layout, kRoomy), with_drafts(make_ngram_drafter(), true), ++seed);
      cached_tokens += roomy.cached_tokens;
      EXPECT_GT(roomy.accepted_tokens, 0);
      EXPECT_GT(roomy.drafted_tokens, roomy.accepted_tokens);
      run_random_traffic(layout, min_capacity(layout, kRoomy),
                         with_drafts(make_ngram_drafter(), true), ++seed);
      run_random_traffic(layout, capacity_for(layout, kRoomy), {.prefix_cache = true}, seed);
    }
    EXPECT_GT(cached_tokens, 0);
  }
}

TEST(Scheduler, APreemptedRequestIsComputedAgainAndRepeatsNoToken) {
  const StateLayout layout = test_layouts().front();
  Driver driver(fake_model(layout, kRoomy, min_capacity(layout, kRoomy)));
  const auto request = [](int seed) { return request_for(some_tokens(20, seed), 300, 1); };
  for (int seed = 0; seed < 3; ++seed) driver.add(request(seed));
  driver.finish();
  EXPECT_GT(driver.scheduler.statistics().preemptions, 0);
  for (int seed = 0; seed < 3; ++seed) {
    EXPECT_EQ(driver.heard[seed].tokens, expected_reply(layout, request(seed)));
  }
}

TEST(Scheduler, ALongPromptHoldsUpNeitherADecodeNorAShortPrompt) {
  Driver driver;
  const Heard& decoding = driver.add(request_for({1, 2}, 100));
  driver.scheduler.step();
  const Heard& long_one = driver.add(request_for(some_tokens(300, 1), 1));
  const Heard& short_one = driver.add(request_for({3, 4}, 1));
  for (int i = 0; i < 5; ++i) driver.scheduler.step();
  EXPECT_EQ(decoding.tokens.size(), 6);
  EXPECT_TRUE(short_one.end);
  EXPECT_FALSE(long_one.end);
}

TEST(Scheduler, StopsAtAStopTokenAtMaxTokensAndAtTheEndOfTheContext) {
  Driver driver;
  GenerationRequest request = request_for({1, 2, 3}, 30);
  const Tokens whole = driver.run(request).tokens;
  request.stop_tokens = {whole[2]};
  const Heard& stopped = driver.run(request);
  EXPECT_EQ(stopped.end->reason, FinishReason::kStopToken);
  EXPECT_EQ(stopped.tokens,
            Tokens(whole.begin(), std::find(whole.begin(), whole.end(), whole[2]) + 1));

  EXPECT_TRUE(driver.run(request_for({1, 2}, 0)).tokens.empty());
  const Heard& clamped = driver.run(request_for(some_tokens(397, 1), INT32_MAX));
  EXPECT_EQ(clamped.tokens.size(), 3);
  EXPECT_EQ(clamped.end->reason, FinishReason::kLength);
}

TEST(Scheduler, ScoresAreTheModelsOwn) {
  Driver driver;
  GenerationRequest request = request_for(some_tokens(50, 1), 5, 2);
  request.sampling.logit_bias = {{3, 2}};
  request.prompt_logprobs = true;
  request.top_logprobs = 3;
  const Heard& heard = driver.run(request);
  std::vector<ScoredToken> scores = heard.prompt_scores;
  scores.insert(scores.end(), heard.scores.begin(), heard.scores.end());
  const Tokens all = request.prompt + heard.tokens;
  ASSERT_EQ(scores.size(), 54);
  for (size_t i = 0; i < scores.size(); ++i) {
    auto logits = fake_logits(expected_digest(kEveryKind, std::span(all).first(i + 1)), all[i]);
    double sum = 0;
    for (const float logit : logits) sum += std::exp(logit);
    EXPECT_EQ(scores[i].token, all[i + 1]);
    EXPECT_NEAR(scores[i].logprob, logits[all[i + 1]] - std::log(sum), 1e-5);
    std::sort(logits.rbegin(), logits.rend());
    ASSERT_EQ(scores[i].alternatives.size(), 3);
    for (int rank = 0; rank < 3; ++rank) {
      EXPECT_NEAR(scores[i].alternatives[rank].second, logits[rank] - std::log(sum), 1e-5);
    }
  }
}

TEST(Scheduler, SamplingLeavesTheLogitsOnTheDeviceAndRunsNoRowTwice) {
  for (const Timing timing : kTimings) {
    Driver driver(timed(timing));
    GenerationRequest request = request_for(some_tokens(40, 1), 30, 0.8F);
    request.sampling.top_k = 5;
    request.sampling.presence_penalty = 1;
    request.sampling.logit_bias = {{3, 2}};
    request.top_logprobs = 3;
    request.prompt_logprobs = true;
    driver.run(request);
    EXPECT_EQ(program_of(driver.model).steps_with_logits, 0);
    // Its mask may be late, and only then are logits kept.
    driver.run(constrained(
        request, [](const Tokens&, Token) { return true; }, 10));
    EXPECT_EQ(program_of(driver.model).rows_computed, 2 * (40 + 29));
  }
}

TEST(Scheduler, LaunchesEachStepBeforeTheLastHasCompleted) {
  for (const StateLayout& layout : test_layouts()) {
    Driver driver(timed(Timing::kLazy, fake_model(layout)), {.prefix_cache = true});
    GenerationRequest request = request_for(some_tokens(100, 1), 50, 1);
    request.sampling.repetition_penalty = 1.3F;
    driver.cached_for(request);
    EXPECT_EQ(program_of(driver.model).steps_ahead, driver.scheduler.statistics().steps - 1);
  }
}

TEST(Scheduler, StepsStillOverlapOnceCachedPrefixesHoldEverySlot) {
  Driver driver(timed(Timing::kLazy), {.prefix_cache = true});
  for (int seed = 0; seed < 60; ++seed) driver.cached_for(request_for(some_tokens(30, seed), 1));
  const int before = program_of(driver.model).steps_ahead;
  driver.cached_for(request_for({1, 2}, 50));
  EXPECT_EQ(program_of(driver.model).steps_ahead - before, 49);
}

TEST(Scheduler, ARowThatRanPastAStopTokenLeavesNoTrace) {
  for (const Timing timing : kTimings) {
    for (const StateLayout& layout : test_layouts()) {
      Driver driver(timed(timing, fake_model(layout)), {.prefix_cache = true});
      GenerationRequest request = request_for(some_tokens(40, 1), 200, 1);
      request.stop_tokens = {10};
      const Tokens so_far = request.prompt + driver.run(request).tokens;
      ASSERT_EQ(so_far.back(), 10);
      Tokens other = so_far;
      other.back() = 9;
      for (const Tokens& next : {other, so_far}) {
        EXPECT_GE(driver.cached_for(request_for(next + Tokens{1, 2}, 5)), so_far.size() - 1);
      }
    }
  }
}

TEST(Scheduler, LogitsThatAreNotFiniteFailOnlyTheirRequest) {
  for (const bool masked : {false, true}) {
    Driver driver;
    program_of(driver.model).change_logits = [](Token last, std::vector<float>& logits) {
      if (last == 11) logits[4] = NAN;
    };
    const GenerationRequest bad = request_for({1, 11}, 5);
    const Heard& failed = driver.add(
        masked ? constrained(bad, [](const Tokens&, Token next) { return next == 0; }) : bad);
    const Heard& other = driver.run(request_for({11, 1}, 1));
    EXPECT_EQ(failed.end->reason, FinishReason::kFailed);
    EXPECT_NE(failed.end->error.find("not finite"), std::string::npos);
    EXPECT_TRUE(failed.tokens.empty());
    EXPECT_EQ(other.tokens.size(), 1);
  }
}

// Fails each step in which a sequence has this token at this index.
void fail_router_at(const CompiledModel& model, Token token, int index) {
  program_of(model).after_step = [=](const Step& step) {
    for (int row = 0; row < step.row_count(); ++row) {
      if (step.tokens[row] == token && step.index(row) == index) throw RoutingFailure("layer 3");
    }
  };
}

TEST(Scheduler, ARoutingFailureEndsOnlyTheRequestsWhoseRowsCausedIt) {
  for (const StateLayout& layout : test_layouts()) {
    for (unsigned bad = 1; bad < 16; ++bad) {
      Driver driver(timed(kTimings[bad % 3], fake_model(layout)), {.prefix_cache = bad % 2 == 0});
      fail_router_at(driver.model, 11, 2);
      const auto is_bad = [&](int i) { return (bad >> i & 1) != 0; };
      const auto request = [&](int i) { return request_for({i, 1, is_bad(i) ? 11 : 2, 3}, 8); };
      for (int i = 0; i < 4; ++i) {
        driver.add(request(i));
        if (i == 0) driver.scheduler.step();  // so that the step has a decode too
      }
      driver.finish();
      driver.scheduler.drain();
      for (int i = 0; i < 4; ++i) {
        EXPECT_EQ(driver.heard[i].end->error, is_bad(i) ? "layer 3" : "");
        EXPECT_EQ(driver.heard[i].tokens,
                  is_bad(i) ? Tokens() : expected_reply(layout, request(i)));
      }
      if (bad % 2 == 1) {
        EXPECT_EQ(driver.scheduler.statistics().state_bytes_used, 0);
      }
    }
  }
}

TEST(Scheduler, NothingOfAFailedStepOrOfTheNextBecomesVisible) {
  for (const Timing timing : kTimings) {
    for (const StateLayout& layout : test_layouts()) {
      Driver driver(timed(timing, fake_model(layout)), {.prefix_cache = true});
      const GenerationRequest good = request_for({3, 4}, 30, 1);
      const GenerationRequest bad = request_for(some_tokens(40, 1), 30, 1);
      Tokens reply = expected_reply(layout, bad);
      fail_router_at(driver.model, reply[5], 45);
      const Heard& other = driver.add(good);
      const Heard& failed = driver.run(bad);
      reply.resize(6);
      EXPECT_EQ(failed.tokens, reply);
      EXPECT_EQ(failed.end->error, "layer 3");
      EXPECT_EQ(other.tokens, expected_reply(layout, good));
      program_of(driver.model).after_step = {};
      EXPECT_LE(driver.cached_for(request_for(bad.prompt + expected_reply(layout, bad), 5)), 45);
    }
  }
}

TEST(Scheduler, ARowThatRanPastAStopTokenFailsNobody) {
  Driver driver(timed(Timing::kEager));
  GenerationRequest stopping = request_for(some_tokens(20, 1), 200, 1);
  stopping.stop_tokens = {10};
  const Tokens reply = expected_reply(kEveryKind, stopping);
  fail_router_at(driver.model, 10, 20 + static_cast<int>(reply.size()) - 1);
  GenerationRequest other = request_for({1}, 250);
  other.sampling.logit_bias = {{10, -100}};
  const Heard& stopped = driver.add(stopping);
  driver.cached_for(other);
  EXPECT_EQ(stopped.tokens, reply);
  EXPECT_EQ(stopped.end->reason, FinishReason::kStopToken);
}

TEST(Scheduler, AWrongDraftThatFailsARouterEndsNothing) {
  struct WrongDrafter final : Drafter {
    int reach() const override { return 1; }
    std::vector<Tokens> propose(std::span<const DraftRequest> requests, const Step&) override {
      return std::vector<Tokens>(requests.size(), {11});
    }
  };
  Driver driver(fake_model(), with_drafts(std::make_unique<WrongDrafter>()));
  fail_router_at(driver.model, 11, 5);
  GenerationRequest request = request_for({1, 2}, 8);
  request.sampling.logit_bias = {{11, -100}};
  EXPECT_EQ(driver.run(request).tokens, expected_reply(kEveryKind, request));
  EXPECT_EQ(driver.scheduler.statistics().steps, 8 + 1);
}

TEST(Scheduler, ACancelFreesItsSlotAtOnceAndKeepsWhatWasComputed) {
  const GenerationRequest request = request_for(some_tokens(100, 1), 50);
  for (const int steps : {0, 1, 2, 3, 10, 11, 12}) {  // queued, in prefill, in decode
    Driver driver(timed(kTimings[steps % 3]), {.prefix_cache = true});
    const Heard& cancelled = driver.add(request);
    for (int i = 0; i < steps; ++i) driver.scheduler.step();
    driver.scheduler.cancel(cancelled.id);
    const int computed = program_of(driver.model).rows_computed;
    EXPECT_EQ(cancelled.end->reason, FinishReason::kCancelled);
    EXPECT_FALSE(driver.scheduler.step());
    const Heard& again = driver.run(request);
    EXPECT_EQ(again.end->cached_tokens, std::min(computed, 99));
    EXPECT_EQ(again.tokens, expected_reply(kEveryKind, request));
  }
}

TEST(Constraints, HoldFromTheTokenAtWhichTheyBegin) {
  Driver driver;
  const GenerationRequest request = request_for({1}, 20, 1);
  const auto odd = [](const Tokens&, Token next) { return next % 2 == 1; };
  const Tokens tokens = driver.run(constrained(request, odd, 6)).tokens;
  const Tokens unconstrained = expected_reply(kEveryKind, request);
  ASSERT_EQ(tokens.size(), 20);
  for (int i = 0; i < 6; ++i) EXPECT_EQ(tokens[i], unconstrained[i]);
  for (int i = 6; i < 20; ++i) EXPECT_EQ(tokens[i] % 2, 1);
}

TEST(Constraints, ASlowMaskWithinADraftHoldsUpNoMaskBeforeIt) {
  std::promise<void> reached;
  std::promise<void> gate;
  MaskWorkers workers({});
  const auto allows = [&, open = gate.get_future().share()](const Tokens& reply, Token next) {
    if (reply.size() == 2 && next == 0) {
      reached.set_value();
      open.wait();
    }
    return next > std::ssize(reply);
  };
  MaskFeed masks(constrained({}, allows).constraint, workers, kFakeVocabulary);
  const Tokens draft = {5, 6, 7};
  masks.begin(draft);
  reached.get_future().wait();
  EXPECT_FALSE(masks.wait_until({}));
  EXPECT_EQ(masks.take(draft), (std::vector<Mask>{{0xFFE}, {0xFFC}}));
  gate.set_value();
}

TEST(Constraints, ADeadEndOrAnErrorEndsTheRequest) {
  Driver driver;
  const GenerationRequest request = request_for({1}, 20);
  const Heard& stuck =
      driver.run(constrained(request, [](const Tokens& reply, Token) { return reply.size() < 3; }));
  EXPECT_EQ(stuck.end->reason, FinishReason::kBadConstraint);
  EXPECT_EQ(stuck.tokens.size(), 3);
  const Heard& thrown = driver.run(
      constrained(request, [](const Tokens&, Token) -> bool { throw InputError("too deep"); }));
  EXPECT_EQ(thrown.end->reason, FinishReason::kBadConstraint);
  EXPECT_EQ(thrown.end->error, "too deep");
}

// An engine on its own thread, whose listeners can be awaited.
struct Threaded {
  explicit Threaded(CompiledModel model = fake_model(), int queue = 100)
      : engine(std::in_place, std::move(model), SchedulerOptions(), queue) {}

  std::shared_future<Heard> submit(GenerationRequest request) {
    const auto heard = std::make_shared<Heard>();
    const auto promise = std::make_shared<std::promise<Heard>>();
    GenerationListener listener = heard->listener();
    listener.on_end = [heard, promise](const GenerationEnd& end) {
      heard->end = end;
      promise->set_value(*heard);
    };
    last = engine->submit(std::move(request), listener);
    return promise->get_future().share();
  }

  std::optional<Refusal::Kind> refusal_of(GenerationRequest request) {
    submit(std::move(request));
    return last.refusal ? std::optional(last.refusal->kind) : std::nullopt;
  }

  Submission last;
  std::optional<Engine> engine;
};

// A model whose steps wait until `gate` is set, and then call `then`.
CompiledModel gated_model(
    std::promise<void>& gate, std::function<void()> then = [] {}) {
  CompiledModel model = timed(Timing::kLazy);
  program_of(model).after_step = [open = gate.get_future().share(), then](const Step&) {
    open.wait();
    then();
  };
  return model;
}

TEST(Engine, OneSlowGrammarStallsNobodyElse) {
  Threaded threaded(timed(Timing::kLazy));
  std::promise<void> gate;
  const GenerationRequest request = request_for({1, 2}, 20, 1);
  const auto slow = threaded.submit(
      constrained(request, [open = gate.get_future().share()](const Tokens&, Token) {
        open.wait();
        return true;
      }));
  const Tokens expected = expected_reply(kEveryKind, request);
  EXPECT_EQ(threaded.submit(request).get().tokens, expected);
  const auto any = [](const Tokens&, Token) { return true; };
  EXPECT_EQ(threaded.submit(constrained(request, any)).get().tokens, expected);
  gate.set_value();
  EXPECT_EQ(slow.get().tokens, expected);
}

TEST(Engine, RefusesWhatCanNeverSucceed) {
  Threaded threaded;
  EXPECT_EQ(threaded.refusal_of(request_for(some_tokens(450, 1), 1)),
            Refusal::Kind::kContextExceeded);
  for (const char* words : {"450", "400", "maximum context length"}) {
    EXPECT_NE(threaded.last.refusal->message.find(words), std::string::npos);
  }
  EXPECT_EQ(threaded.refusal_of(request_for(some_tokens(400, 1), 1)),
            Refusal::Kind::kContextExceeded);

  const std::vector<GenerationRequest> invalid = {
      {.prompt = {}},
      {.prompt = {-1}},
      {.prompt = {kFakeVocabulary}},
      {.prompt = {1}, .sampling = {.temperature = -1}},
      {.prompt = {1}, .sampling = {.temperature = NAN}},
      {.prompt = {1}, .sampling = {.top_k = -1}},
      {.prompt = {1}, .sampling = {.top_p = 1.5F}},
      {.prompt = {1}, .sampling = {.min_p = -0.1F}},
      {.prompt = {1}, .sampling = {.presence_penalty = INFINITY}},
      {.prompt = {1}, .sampling = {.repetition_penalty = 0}},
      {.prompt = {1}, .sampling = {.logit_bias = {{kFakeVocabulary, 1}}}},
      {.prompt = {1}, .sampling = {.logit_bias = {{1, NAN}}}},
      {.prompt = {1}, .max_tokens = -1},
      {.prompt = {1}, .top_logprobs = -1},
      {.prompt = {1}, .top_logprobs = kMaxTopLogprobs + 1},
  };
  for (const auto& request : invalid) {
    EXPECT_EQ(threaded.refusal_of(request), Refusal::Kind::kInvalid);
  }
  EXPECT_EQ(threaded.submit(request_for(some_tokens(399, 1), 9)).get().tokens.size(), 1);
}

TEST(Engine, TheQueueIsBoundedAndStatisticsNeverWaitForAStep) {
  std::promise<void> gate;
  Threaded threaded(gated_model(gate), 2);
  std::vector<std::shared_future<Heard>> taken;
  for (int i = 0; i < 6; ++i) taken.push_back(threaded.submit(request_for({1}, 50)));
  const RequestId queued = threaded.last.id;
  EXPECT_EQ(threaded.refusal_of(request_for({1}, 1)), Refusal::Kind::kQueueFull);
  const EngineStatistics statistics = threaded.engine->statistics();
  EXPECT_EQ(statistics.running + statistics.waiting, 6);
  threaded.engine->cancel(queued);
  gate.set_value();
  EXPECT_EQ(taken.back().get().end->reason, FinishReason::kCancelled);
  EXPECT_TRUE(taken.back().get().tokens.empty());
  EXPECT_EQ(threaded.submit(request_for({1}, 3)).get().tokens.size(), 3);
}

TEST(Engine, ADeviceFailureEndsEveryRequestOnceAndForGood) {
  std::promise<void> gate;
  Threaded threaded(gated_model(gate, [] { throw DeviceFailure("fell off the bus"); }));
  std::vector<std::shared_future<Heard>> taken;
  for (int i = 0; i < 9; ++i) taken.push_back(threaded.submit(request_for({1}, 5)));
  gate.set_value();
  for (const auto& one : taken) {
    EXPECT_EQ(one.get().end->reason, FinishReason::kFailed);
    EXPECT_EQ(one.get().end->error, "fell off the bus");
  }
  EXPECT_FALSE(threaded.engine->healthy());
  EXPECT_EQ(threaded.refusal_of(request_for({1}, 5)), Refusal::Kind::kEngineFailed);
}

TEST(Engine, ClosingEndsEveryRequest) {
  Threaded threaded;
  std::vector<std::shared_future<Heard>> taken;
  for (int i = 0; i < 40; ++i) taken.push_back(threaded.submit(request_for({1}, 399)));
  threaded.engine.reset();
  for (const auto& one : taken) {
    ASSERT_EQ(one.wait_for(std::chrono::seconds(0)), std::future_status::ready);
    EXPECT_EQ(one.get().end->reason == FinishReason::kCancelled, one.get().tokens.size() < 399);
  }
}

}  // namespace
}  // namespace hf2q
