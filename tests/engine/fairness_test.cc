// No request keeps the others waiting, however much it asks for. The limits are a CPU's defaults.
#include "engine/fake_model.h"

namespace hf2q {
namespace {

// Its tokens see only a few before them, so long prompts are quick.
const StateLayout kWindow = test_layouts()[1];
constexpr Workload kDefaults{
    .context = 3200, .step_rows = 512, .sequences = 128, .snapshots = 16, .tentative = 32};

// Steps until the request has its first token.
int steps_to_start(Driver& driver, const Heard& heard) {
  int steps = 0;
  for (; heard.tokens.empty() && !heard.end; ++steps) driver.scheduler.step();
  return steps;
}

// As the server sends them: the first names no group.
std::vector<GenerationRequest> add_choices(Driver& driver, int count, GenerationRequest request) {
  std::vector<GenerationRequest> choices;
  for (int i = 0; i < count; ++i) {
    request.sampling.seed = i;
    const RequestId id = driver.add(choices.emplace_back(request)).id;
    request.group = request.group.value_or(id);
  }
  return choices;
}

TEST(Fairness, AShortPromptGetsItsShareOfEveryStepBesideAReplyAndALongPrompt) {
  for (const bool scores : {false, true}) {
    for (const auto& [length, steps] : {std::pair{100, 2}, {640, 10}}) {
      Driver driver(fake_model(kWindow, kDefaults));
      const Heard& reply = driver.add(request_for({1, 2}, 100));
      driver.scheduler.step();
      GenerationRequest longest = request_for(some_tokens(3000, 1), 1);
      longest.prompt_logprobs = scores;
      driver.add(longest);
      driver.scheduler.step();
      const int taken = steps_to_start(driver, driver.add(request_for(some_tokens(length, 2), 1)));
      EXPECT_LE(taken, steps);
      EXPECT_EQ(reply.tokens.size(), 2 + taken);
    }
  }
}

TEST(Fairness, ScoringALongPromptLeavesOutputsForTheOthers) {
  Driver driver(fake_model(kWindow, kDefaults));
  GenerationRequest scoring = request_for(some_tokens(3000, 1), 0);
  scoring.prompt_logprobs = true;
  driver.add(scoring);
  driver.scheduler.step();
  scoring.prompt.resize(50);
  const Heard& scored = driver.add(scoring);
  EXPECT_EQ(steps_to_start(driver, driver.add(request_for(some_tokens(300, 2), 1))), 1);
  EXPECT_EQ(scored.prompt_scores.size(), 49);
}

TEST(Fairness, BesideAReplyAStepScoresFewTokens) {
  Driver driver(fake_model(kWindow, kDefaults));
  driver.add(request_for({1, 2}, 100));
  driver.scheduler.step();
  GenerationRequest scoring = request_for(some_tokens(3000, 1), 0);
  scoring.prompt_logprobs = true;
  driver.add(scoring);
  driver.scheduler.step();
  EXPECT_EQ(program_of(driver.model).rows_computed, 2 + 1 + driver.model.limits.outputs / 4);
}

TEST(Fairness, ALongPromptGetsItsShareBesideAStreamOfShortOnes) {
  Driver driver(fake_model(kWindow, kDefaults));
  const Heard& longest = driver.add(request_for(some_tokens(3000, 1), 1));
  int steps = 0;
  for (; !longest.end; ++steps) {
    for (int i = 0; i < 8; ++i) driver.add(request_for(some_tokens(64, 2), 1));
    driver.scheduler.step();
  }
  EXPECT_EQ(steps, 12);  // at half a step each
}

TEST(Fairness, PromptsOfOneLengthFinishOneAfterAnother) {
  Driver driver(fake_model(kWindow, kDefaults));
  for (int i = 0; i < 8; ++i) driver.add(request_for(some_tokens(512, i), 1));
  for (const Heard& heard : driver.heard) EXPECT_EQ(steps_to_start(driver, heard), 1);
}

TEST(Fairness, ManyShortPromptsOfOneRequestCountAsALongOne) {
  Driver driver(fake_model(kWindow, kDefaults));
  add_choices(driver, 128, request_for(some_tokens(60, 1), 1));
  EXPECT_EQ(steps_to_start(driver, driver.add(request_for(some_tokens(200, 2), 1))), 1);
}

TEST(Fairness, ChoicesFillIdleSlotsAndMakeWayForALoneRequestWithoutLosingWork) {
  for (const StateLayout& layout : {kWindow, layout_with_every_kind()}) {
    Driver driver(fake_model(layout, kDefaults));
    const auto choices = add_choices(driver, 128, request_for({1, 2, 3}, 12, 1));
    for (int i = 0; i < 3; ++i) driver.scheduler.step();
    EXPECT_EQ(driver.scheduler.statistics().running, 128);

    const Heard& lone = driver.add(request_for({4, 5}, 5));
    for (int i = 0; i < 5; ++i) {
      const int before = program_of(driver.model).rows_computed;
      driver.scheduler.step();
      EXPECT_LE(program_of(driver.model).rows_computed - before, 33 + 2);
    }
    EXPECT_TRUE(lone.end);
    driver.scheduler.step();
    EXPECT_EQ(driver.scheduler.statistics().running, 128);

    driver.finish();
    for (int i = 0; i < 128; ++i)
      EXPECT_EQ(driver.heard[i].tokens, expected_reply(layout, choices[i]));
    EXPECT_EQ(program_of(driver.model).rows_computed, 128 * (3 + 11) + 2 + 4);
    EXPECT_EQ(driver.scheduler.statistics().state_bytes_used, 0);
  }
}

TEST(Fairness, TwoGroupsHalveTheSlots) {
  Driver driver(fake_model(kWindow, kDefaults));
  for (int group = 0; group < 2; ++group) {
    add_choices(driver, 128, request_for({1}, 50));
    driver.scheduler.step();
  }
  const auto has_begun = [](const Heard& heard) { return !heard.tokens.empty(); };
  EXPECT_EQ(std::count_if(driver.heard.begin() + 128, driver.heard.end(), has_begun), 64);
}

TEST(Fairness, WithOneSlotAGroupTakesTurnsWithTheOthers) {
  Driver driver(fake_model(kWindow, {.context = 99, .step_rows = 32}));
  add_choices(driver, 128, request_for({1}, 10));
  driver.scheduler.step();
  EXPECT_EQ(steps_to_start(driver, driver.add(request_for({2}, 1))), 10);
}

TEST(Fairness, ChoicesGiveUpMemoryToo) {
  const StateLayout layout = test_layouts().front();
  Driver driver(fake_model(layout, kRoomy, min_capacity(layout, kRoomy)));
  const auto choices = add_choices(driver, 3, request_for(some_tokens(70, 1), 40, 1));
  steps_to_start(driver, driver.heard[2]);
  const GenerationRequest lone = request_for(some_tokens(200, 2), 3);
  const Heard& heard = driver.add(lone);
  driver.scheduler.step();
  EXPECT_EQ(driver.scheduler.statistics().prompt_tokens, 3 * 70 + 200);
  driver.finish();
  EXPECT_EQ(heard.tokens, expected_reply(layout, lone));
  for (int i = 0; i < 3; ++i) EXPECT_EQ(driver.heard[i].tokens, expected_reply(layout, choices[i]));
}

TEST(Fairness, ADraftModelReadsALongPromptAStepAtATime) {
  for (const StateLayout& layout : test_layouts()) {
    CompiledModel draft_model = fake_model(layout);
    const FakeProgram& draft_program = program_of(draft_model);
    Driver driver(fake_model(layout), with_drafts(make_model_drafter(std::move(draft_model))));
    const GenerationRequest request = request_for(some_tokens(300, 1), 60);
    const Heard& heard = driver.add(request);
    while (!heard.end) {
      const int before = draft_program.rows_computed;
      driver.scheduler.step();
      EXPECT_LE(draft_program.rows_computed - before, kRoomy.step_rows + 4);
    }
    EXPECT_EQ(heard.tokens, expected_reply(layout, request));
    EXPECT_LE(draft_program.rows_computed, 360);
    EXPECT_GE(driver.scheduler.statistics().accepted_tokens, 40);
  }
}

}  // namespace
}  // namespace hf2q
