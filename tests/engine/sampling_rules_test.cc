// Tokens that a reply must not have: an early stop, and those that the model's file suppresses.
#include "engine/fake_model.h"

namespace hf2q {
namespace {

// The fake model leans towards a cycle of tokens below 7, so left alone it soon stops.
GenerationRequest stopping_request(int min_tokens, float temperature) {
  GenerationRequest request = request_for({1, 2, 3, 1, 2, 3, 1, 2}, 200, temperature);
  request.stop_tokens = {5, 6, 1000};
  request.min_tokens = min_tokens;
  return request;
}

TEST(MinTokens, AReplyIsSampledWithoutItsStopTokensUntilThen) {
  for (const float temperature : {0.0F, 1.0F}) {
    for (const int min_tokens : {1, 2, 17, 60}) {
      GenerationRequest request = stopping_request(min_tokens, temperature);
      request.sampling.top_k = 3;
      GenerationRequest early = request;
      early.sampling.logit_bias = {{5, -INFINITY}, {6, -INFINITY}};
      early.max_tokens = min_tokens;
      const Tokens start = expected_reply(layout_with_every_kind(), early);
      GenerationRequest late = request;
      late.prompt = request.prompt + start;
      late.min_tokens = 0;
      const Tokens expected = start + Driver().run(late).tokens;

      EXPECT_EQ(Driver().run(request).tokens, expected);
      Driver drafting(fake_model(), with_drafts(make_ngram_drafter()));
      const Heard& heard = drafting.run(request);
      EXPECT_EQ(heard.tokens, expected);
      EXPECT_EQ(heard.end->reason, FinishReason::kStopToken);
    }
  }
}

TEST(MinTokens, AConstraintThatAllowsNothingElseStillEnds) {
  Driver driver;
  const Heard& heard =
      driver.run(constrained(stopping_request(50, 1), [](const Tokens& reply, Token next) {
        return reply.size() < 9 || next == 6;
      }));
  EXPECT_EQ(heard.end->reason, FinishReason::kStopToken);
  EXPECT_EQ(heard.tokens.size(), 10);
}

TEST(MinTokens, LeaveTheLogitsOnTheDevice) {
  Driver driver;
  GenerationRequest request = request_for({1}, 30);
  request.stop_tokens = {1000};
  request.min_tokens = 4;
  driver.run(request);
  EXPECT_EQ(program_of(driver.model).steps_with_logits, 0);
}

TEST(Penalties, ADraftThatIsRetractedLeavesThemAsTheyWere) {
  const auto adjusted = [](const Sampler& sampler) {
    std::vector<float> logits(kFakeVocabulary, 2);
    for (const LogitAdjustment& one : sampler.request().adjustments) {
      logits[one.token] = one.applied_to(logits[one.token]);
    }
    return std::pair(logits, sampler.request().params.key);
  };
  for (int seed = 0; seed < 60; ++seed) {
    SamplingOptions options = {.frequency_penalty = 0.5F,
                               .presence_penalty = 0.25F,
                               .repetition_penalty = seed % 2 == 0 ? 1 : 1.5F,
                               .seed = 1};
    if (seed % 3 > 0) options.repetition_window = seed % 11;
    Sampler sampler(options, some_tokens(1 + seed % 7, seed));
    for (const Token token : some_tokens(12, seed + 100)) {
      const auto before = adjusted(sampler);
      for (const Token drafted : some_tokens(5, token)) sampler.accept(drafted);
      for (int i = 0; i < 5; ++i) sampler.retract();
      ASSERT_EQ(adjusted(sampler), before) << seed;
      sampler.accept(token);
    }
  }
}

TEST(SuppressedTokens, NoPathSamplesOneEvenIfItIsTheLikeliest) {
  const auto any = [](const Tokens&, Token) { return true; };
  for (const float temperature : {0.0F, 1.0F}) {
    GenerationRequest request = request_for({1}, 120, temperature);
    request.sampling.top_k = 3;  // a suppressed token must not take one of these places
    request.sampling.logit_bias = {{3, -INFINITY}};
    const Tokens expected = expected_reply(layout_with_every_kind(), request);
    request.sampling.logit_bias = {};
    GenerationRequest biased = request;
    biased.sampling.logit_bias = {{3, 100}};
    for (const GenerationRequest& each : {request, biased, constrained(request, any)}) {
      Driver driver(fake_model(), with_drafts(make_ngram_drafter()));
      driver.model.suppressed_tokens = program_of(driver.model).suppressed = {3};
      EXPECT_EQ(driver.run(each).tokens, expected);
    }
  }
}

TEST(SuppressedTokens, LeaveTheLogitsOnTheDevice) {
  Driver driver;
  driver.model.suppressed_tokens = program_of(driver.model).suppressed = {3};
  driver.run(request_for({1}, 50, 1));
  EXPECT_EQ(program_of(driver.model).steps_with_logits, 0);
}

}  // namespace
}  // namespace hf2q
