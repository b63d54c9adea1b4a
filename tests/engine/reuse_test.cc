// The prefix cache and speculation: work that is saved, with replies that stay the same.
#include <cmath>

#include "engine/fake_model.h"

namespace hf2q {
namespace {

const StateLayout kEveryKind = layout_with_every_kind();
const Tokens kSystem = some_tokens(128, 1);
const Tokens kOpening = {11, 10, 11};  // a generation prompt, which history does not repeat

GenerationRequest turn_after(const Tokens& history) {
  GenerationRequest request = request_for(history + kOpening, 20);
  request.likely_prefixes = {int(kSystem.size()), int(history.size())};
  return request;
}

TEST(PrefixReuse, SurvivesARewrittenTurnARegenerateAndAnUnrelatedRequest) {
  for (const StateLayout& layout : test_layouts()) {
    Workload one_slot = kRoomy;
    one_slot.sequences = 1;
    Driver driver(fake_model(layout, one_slot), {.prefix_cache = true});
    Tokens history = kSystem + some_tokens(30, 2);
    EXPECT_EQ(driver.cached_for(turn_after(history)), 0);
    for (int turn = 0; turn < 3; ++turn) {
      driver.cached_for(request_for(some_tokens(25, 50 + turn), 5));
      const size_t unchanged = history.size();
      history = history + Tokens{0} + some_tokens(39, 3 + turn);
      EXPECT_EQ(driver.cached_for(turn_after(history)), unchanged);
    }
    EXPECT_GE(driver.cached_for(turn_after(history)), history.size());
    EXPECT_GE(driver.cached_for(turn_after(kSystem + some_tokens(30, 9))), kSystem.size());
  }
}

TEST(PrefixReuse, ATurnsSnapshotsCostNoFurtherStep) {
  Workload wide = kRoomy;
  wide.step_rows = 200;
  Driver driver(fake_model(kEveryKind, wide), {.prefix_cache = true});
  const Tokens history = kSystem + some_tokens(30, 2);
  const Heard& first = driver.add(turn_after(history));
  driver.scheduler.step();
  EXPECT_EQ(first.tokens.size(), 1);
  driver.finish();
  EXPECT_EQ(driver.cached_for(turn_after(history + Tokens(30, 0))), history.size());
  EXPECT_EQ(driver.cached_for(turn_after(kSystem + Tokens(30, 11))), kSystem.size());
}

TEST(PrefixReuse, ASnapshotThatFindsNoRoomIsLeftOut) {
  Driver driver(fake_model(kEveryKind, kRoomy, min_capacity(kEveryKind, kRoomy)),
                {.prefix_cache = true});
  EXPECT_EQ(driver.cached_for(turn_after(kSystem + some_tokens(30, 2))), 0);
  EXPECT_EQ(driver.scheduler.statistics().preemptions, 0);
}

TEST(PrefixReuse, AReplyThatComesBackUnchangedIsNotComputedAgain) {
  Driver driver(fake_model(), {.prefix_cache = true});
  const Tokens history = kSystem + driver.run(request_for(kSystem, 40)).tokens;
  EXPECT_EQ(driver.cached_for(request_for(history + kOpening, 5)), history.size() - 1);
}

TEST(PrefixReuse, LearnsWhereRequestsPartWithoutHints) {
  Driver driver(fake_model(), {.prefix_cache = true});
  const auto request = [](Token turn) { return request_for(kSystem + Tokens(30, turn), 2); };
  EXPECT_EQ(driver.cached_for(request(1)), 0);
  EXPECT_EQ(driver.cached_for(request(2)), 0);
  EXPECT_EQ(driver.cached_for(request(3)), kSystem.size());
}

TEST(PrefixReuse, RequestsThatArriveTogetherComputeTheirCommonPrefixOnce) {
  for (const StateLayout& layout : test_layouts()) {
    Driver driver(fake_model(layout), {.prefix_cache = true});
    const auto request = [](Token turn) { return request_for(kSystem + Tokens(10, turn), 1); };
    for (Token turn = 0; turn < 4; ++turn) driver.add(request(turn));
    driver.finish();
    EXPECT_EQ(program_of(driver.model).rows_computed, kSystem.size() + 4 * 10);
    for (Token turn = 0; turn < 4; ++turn) {
      EXPECT_EQ(driver.heard[turn].tokens, expected_reply(layout, request(turn)));
    }
  }
}

TEST(PrefixReuse, TheChoicesOfARequestComputeItsPromptOnce) {
  for (const StateLayout& layout : test_layouts()) {
    for (const int length : {100, 128, 129}) {
      Driver driver(fake_model(layout, {400, 200, 4, 24}), {.prefix_cache = true});
      for (int choice = 0; choice < 4; ++choice) driver.add(request_for(some_tokens(length, 1), 1));
      driver.finish();
      EXPECT_EQ(program_of(driver.model).rows_computed, length + 3);
    }
  }
}

TEST(PrefixReuse, ManyPromptsStayWithinTheBudgetAndGiveEveryPageBack) {
  const uint64_t budget = 3 * kEveryKind.bytes(min_capacity(kEveryKind, kRoomy));
  Driver driver(fake_model(kEveryKind, kRoomy, divide_budget(kEveryKind, kRoomy, budget)),
                {.prefix_cache = true});
  for (int i = 0; i < 200; ++i) {
    driver.run(request_for(some_tokens(20 + i % 50, i), 2));
    ASSERT_LE(driver.scheduler.statistics().state_bytes_used, budget);
  }
  EXPECT_GT(driver.scheduler.statistics().cached_prefixes, 0);
  EXPECT_GT(driver.cached_for(request_for(some_tokens(69, 199), 2)), 0);

  // A whole context in the least capacity needs every page, so it fails if any has leaked.
  const StateLayout rows = test_layouts().front();
  Driver tight(fake_model(rows, kRoomy, min_capacity(rows, kRoomy)), {.prefix_cache = true});
  for (int i = 0; i < 200; ++i) tight.add(request_for(some_tokens(20 + i % 90, i % 70), 2));
  tight.cached_for(request_for(some_tokens(398, 1000), 2));
}

Tokens ngram_draft(const Tokens& tokens, int maximum) {
  return make_ngram_drafter()
      ->propose(std::vector<DraftRequest>{{tokens, nullptr, maximum}}, {})
      .front();
}

TEST(Speculation, LookupProposesWhatFollowedTheLongestMatch) {
  EXPECT_EQ(ngram_draft({1, 2, 3, 4, 5, 6, 9, 2, 3, 4, 7, 1, 2, 3, 4}, 3), (Tokens{5, 6, 9}));
  EXPECT_EQ(ngram_draft({7, 1, 2, 1, 2, 1, 2, 1}, 4), (Tokens{2, 1, 2, 1}));
  EXPECT_EQ(ngram_draft({1, 2, 3, 9, 2, 3}, 4), Tokens());
  EXPECT_EQ(ngram_draft({1}, 4), Tokens());
}

TEST(Speculation, LookupForeseesWhetherAnyNextTokenCouldGiveADraft) {
  const std::unique_ptr<Drafter> drafter = make_ngram_drafter();
  for (int seed = 0; seed < 300; ++seed) {
    const Tokens tokens = some_tokens(1 + seed % 30, seed, 4);
    bool drafts = false;
    for (Token next = 0; next < 4; ++next) drafts |= !ngram_draft(tokens + Tokens{next}, 1).empty();
    EXPECT_EQ(drafter->may_propose(tokens), drafts) << seed;
  }
}

TEST(Speculation, APerfectDraftModelIsAlwaysRightEvenWhenSampling) {
  for (const StateLayout& layout : test_layouts()) {
    Driver driver(timed(Timing::kLazy, fake_model(layout)),
                  with_drafts(make_model_drafter(timed(Timing::kLazy, fake_model(layout)))));
    const GenerationRequest request = request_for(some_tokens(20, 1), 61, 1.5F);
    EXPECT_EQ(driver.run(request).tokens, expected_reply(layout, request));
    const EngineStatistics statistics = driver.scheduler.statistics();
    EXPECT_EQ(statistics.accepted_tokens, 50);
    EXPECT_EQ(statistics.drafted_tokens, 50);
  }
}

SchedulerOptions with_other_model() {
  return with_drafts(make_model_drafter(fake_model(test_layouts()[1])));
}

TEST(Speculation, ChangesNothingUnderAConstraintOrWithAStopToken) {
  const auto allows = [](const Tokens& reply, Token next) {
    return (next + reply.size()) % 5 != 0;
  };
  for (const int free_tokens : {0, 7, 8, 9}) {
    GenerationRequest request = request_for(some_tokens(20, free_tokens), 150);
    request.stop_tokens = {11};
    Driver plain;
    Driver drafting(fake_model(), with_other_model());
    EXPECT_EQ(drafting.run(constrained(request, allows, free_tokens)).tokens,
              plain.run(constrained(request, allows, free_tokens)).tokens);
    EXPECT_GT(drafting.scheduler.statistics().accepted_tokens, 0);
  }
}

// The second token of a reply is the first that can be drafted.
TEST(Speculation, SampledDraftsKeepTheTargetsDistribution) {
  constexpr int kSamples = 3000;
  const Tokens prompt = {3, 4};
  const auto chances = [](const Tokens& tokens) {
    std::vector<float> values = fake_logits(expected_digest(kEveryKind, tokens), tokens.back());
    for (float& value : values) value = std::exp(value / 2);
    const float sum = std::accumulate(values.begin(), values.end(), 0.0F);
    for (float& value : values) value /= sum;
    return values;
  };
  std::vector<int> counts(kFakeVocabulary);
  Driver driver(fake_model(), with_other_model());
  for (int seed = 0; seed < kSamples; ++seed) {
    GenerationRequest request = request_for(prompt, 3, 2);
    request.sampling.seed = seed;
    ++counts[driver.run(request).tokens[1]];
    driver.heard.clear();
  }
  double chi_square = 0;
  for (Token second = 0; second < kFakeVocabulary; ++second) {
    double expected = 0;
    for (Token first = 0; first < kFakeVocabulary; ++first) {
      expected += kSamples * chances(prompt)[first] * chances(prompt + Tokens{first})[second];
    }
    chi_square += std::pow(counts[second] - expected, 2) / expected;
  }
  EXPECT_LT(chi_square, 31.3);  // p = 0.001 with 11 degrees of freedom
  const EngineStatistics statistics = driver.scheduler.statistics();
  EXPECT_EQ(statistics.drafted_tokens, kSamples);
  EXPECT_GT(statistics.accepted_tokens, kSamples / 4);
  EXPECT_LT(statistics.accepted_tokens, kSamples * 9 / 10);
}

TEST(Speculation, ADraftStaysWithinTheStepsThatKeepTheirBits) {
  for (const int max_tokens : {1, 2, 5}) {
    const auto same_model = [] { return make_model_drafter(fake_model()); };
    Driver driver(fake_model(),
                  {.speculation = std::make_unique<Speculation>(same_model(), false, max_tokens)});
    int longest = 0;
    program_of(driver.model).after_step = [&](const Step& step) {
      longest = std::max(longest, step.row_count());
    };
    driver.cached_for(request_for({1}, 40));
    EXPECT_EQ(longest, max_tokens);
  }
}

TEST(Speculation, LongDraftsLeaveASmallCacheItsPrefixes) {
  const Workload workload = {
      .context = 400, .step_rows = 64, .sequences = 1, .snapshots = 6, .tentative = 4};
  CompiledModel model = fake_model(kEveryKind, workload);
  model.limits.outputs = 20;
  model.program = std::make_unique<FakeProgram>(model.state, model.limits);
  Driver driver(std::move(model), with_drafts(make_ngram_drafter(), true));
  const GenerationRequest first = request_for(some_tokens(50, 1), 1);
  driver.cached_for(first);
  GenerationRequest repeating = request_for(Tokens(40, 3), 40);
  repeating.sampling.logit_bias = {{3, 100}};
  driver.cached_for(repeating);
  EXPECT_GT(driver.scheduler.statistics().accepted_tokens, 20);
  EXPECT_EQ(driver.cached_for(first), 49);
}

TEST(Speculation, LookupFindsAnEarlierRunWhereverItLies) {
  const Tokens run = {20, 21, 22};
  const Tokens next = {30, 31, 32};
  const std::unique_ptr<Drafter> drafter = make_ngram_drafter();
  for (int before = 0; before < 200; ++before) {
    const Tokens tokens = Tokens(before, 1) + run + next + Tokens(260 - before, 2) + run;
    const DraftRequest request = {.tokens = tokens, .maximum = 8};
    EXPECT_EQ(drafter->propose({&request, 1}, {}).at(0), next) << before;
  }
}

struct Drafts {
  double price = 0;  // what each token adds to the time of a step
  bool right = false;
  int reply_steps = 2000;
  double start = 0;  // what a reply's first draft adds besides
};

// How many times faster than plain decoding `auto` is. Times are given, not measured.
double gain_of_auto(const Drafts& drafts) {
  const CompiledModel model = fake_model();
  MaskWorkers workers({});
  Jobs jobs;
  jobs.emplace_back(0, request_for(Tokens(50, 1), 300), GenerationListener(), model, workers);
  Speculation speculation(make_ngram_drafter(), true);
  Job& job = jobs.front();
  job.computed = 49;
  double seconds = 0;
  int tokens = 0;
  for (int step = 0; step < 6000; ++step) {
    if (step % drafts.reply_steps == 0) {
      job.acceptance = kHopedAcceptance;
      job.has_drafted = false;
    }
    speculation.draft(jobs, model.limits, {});
    const ScheduledRequest scheduled{.job = &job,
                                     .tokens = Tokens{1} + job.draft,
                                     .drafted = static_cast<int>(job.draft.size())};
    const int kept = drafts.right ? 1 + scheduled.drafted : 1;
    const bool starts = scheduled.drafted > 0 && !job.has_drafted;
    const double time = 1 + drafts.price * scheduled.drafted + (starts ? drafts.start : 0);
    speculation.observe({&scheduled, 1}, {&kept, 1}, time);
    job.draft.clear();
    seconds += time;
    tokens += kept;
  }
  return tokens / seconds;
}

TEST(Speculation, AutoDraftsOnlyWhileItPays) {
  EXPECT_GT(gain_of_auto({.price = 0.1, .right = true}), 4);
  for (const double price : {0.02, 0.1, 0.3, 0.6, 1.5}) {
    for (const int reply_steps : {10, 50, 2000}) {
      EXPECT_GT(gain_of_auto({.price = price, .reply_steps = reply_steps}), 0.97)
          << price << ", " << reply_steps;
    }
  }
  EXPECT_GT(gain_of_auto({.price = 1.5, .right = true}), 0.97);
}

TEST(Speculation, AutoLetsADrafterReadLongPromptsOnlyWhileItPays) {
  EXPECT_GT(gain_of_auto({.price = 0.2, .reply_steps = 50, .start = 25}), 0.97);
  EXPECT_GT(gain_of_auto({.price = 0.2, .right = true, .reply_steps = 50, .start = 25}), 2.5);
}

}  // namespace
}  // namespace hf2q
