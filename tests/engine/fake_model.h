// A model whose logits are a hash of all the state that a token sees, so that one wrong page or
// slot changes its reply. It leans towards a cycle of tokens, so that drafts are often right.
#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <functional>
#include <numeric>
#include <thread>

#include "engine/scheduler/scheduler.h"
#include "graph/suppression.h"
#include "state/capacity.h"
#include "support/fake_pools.h"

namespace hf2q {

using Tokens = std::vector<Token>;

constexpr int kFakeVocabulary = 12;

inline std::vector<float> fake_logits(uint64_t digest, Token last) {
  std::vector<float> logits;
  for (Token token = 0; token < kFakeVocabulary; ++token) {
    logits.push_back(static_cast<float>(fold(digest, token) % 4096) / 1024);
  }
  logits[(last + 1) % 7] += 3;
  return logits;
}

class FakeProgram final : public Program {
 public:
  FakeProgram(const StateLayout& layout, const Limits& limits)
      : pools_(layout, limits.state), limits_(limits) {}

  void submit(const Step& step) override { step_ = &step; }

  StepResult drain() override {
    const Step& step = *step_;
    EXPECT_LE(step.row_count(), limits_.rows);
    EXPECT_LE(step.output_count(), limits_.outputs);
    EXPECT_LE(std::ssize(step.chunks), limits_.chunks);
    const std::vector<uint64_t> digests = pools_.run(step);
    rows_computed += step.row_count();
    steps_with_logits += step.keep_logits;
    if (after_step) after_step(step);
    tokens_.clear();
    logits_.clear();
    for (int i = 0; i < step.output_count(); ++i) {
      const int row = step.output_rows[i];
      std::vector<float> logits = fake_logits(digests[row], step.tokens[row]);
      if (change_logits) change_logits(step.tokens[row], logits);
      tokens_.push_back(sample_token_except(suppressed, logits, step.sample_params[i]));
      if (step.keep_logits) logits_.insert(logits_.end(), logits.begin(), logits.end());
    }
    return {tokens_, logits_};
  }

  std::vector<StageTime> profile(const Step&) override { return {{"all", 1}}; }
  std::vector<Residence> residences() const override { return {}; }
  StateMemory state_memory() override { return pools_.memory(); }

  Tokens suppressed;
  int rows_computed = 0;
  int steps_with_logits = 0;
  std::function<void(const Step&)> after_step;
  std::function<void(Token last, std::vector<float>&)> change_logits;

 private:
  FakePools pools_;
  Limits limits_;
  const Step* step_ = nullptr;
  Tokens tokens_;
  std::vector<float> logits_;
};

constexpr Workload kRoomy{
    .context = 400, .step_rows = 32, .sequences = 4, .snapshots = 24, .tentative = 8};

inline CompiledModel fake_model(const StateLayout& layout = layout_with_every_kind(),
                                const Workload& workload = kRoomy,
                                std::optional<StateCapacity> capacity = {}) {
  const Limits limits{.rows = workload.step_rows,
                      .chunks = workload.sequences,
                      .outputs = workload.sequences + workload.tentative,
                      .context = workload.context,
                      .state = capacity.value_or(capacity_for(layout, workload))};
  return {.program = std::make_unique<FakeProgram>(layout, limits),
          .state = layout,
          .limits = limits,
          .vocabulary = kFakeVocabulary};
}

inline FakeProgram& program_of(const CompiledModel& model) {
  return static_cast<FakeProgram&>(*model.program);
}

// The reply to an unconstrained request, worked out with no scheduler, pages or slots.
inline Tokens expected_reply(const StateLayout& layout, const GenerationRequest& request) {
  Sampler sampler(request.sampling, request.prompt);
  Tokens tokens = request.prompt;
  for (int i = 0; i < *request.max_tokens; ++i) {
    const auto logits = fake_logits(expected_digest(layout, tokens), tokens.back());
    tokens.push_back(sampler.choose(logits, static_cast<int>(tokens.size()), {}, {}));
    sampler.accept(tokens.back());
  }
  return {tokens.end() - *request.max_tokens, tokens.end()};
}

inline Tokens some_tokens(int length, uint64_t seed, int vocabulary = kFakeVocabulary) {
  Tokens tokens;
  for (int i = 0; i < length; ++i) tokens.push_back(fold(fold(7, seed), i) % vocabulary);
  return tokens;
}

inline Tokens operator+(Tokens head, const Tokens& tail) {
  head.insert(head.end(), tail.begin(), tail.end());
  return head;
}

inline GenerationRequest request_for(Tokens prompt, int max_tokens, float temperature = 0) {
  return {.prompt = std::move(prompt),
          .sampling = {.temperature = temperature, .seed = 5},
          .max_tokens = max_tokens};
}

inline SchedulerOptions with_drafts(std::unique_ptr<Drafter> drafter, bool prefix_cache = false) {
  return {prefix_cache, std::make_unique<Speculation>(std::move(drafter), false)};
}

// All that a listener has heard.
struct Heard {
  RequestId id = 0;
  Tokens tokens;
  std::vector<ScoredToken> scores;
  std::vector<ScoredToken> prompt_scores;
  std::optional<GenerationEnd> end;

  GenerationListener listener() {
    return {.on_prompt_logprobs = [this](auto all) { prompt_scores = std::move(all); },
            .on_token =
                [this](const ScoredToken& scored) {
                  EXPECT_FALSE(end);
                  tokens.push_back(scored.token);
                  scores.push_back(scored);
                },
            .on_end =
                [this](const GenerationEnd& how) {
                  EXPECT_FALSE(end);
                  end = how;
                }};
  }
};

// A scheduler that the test steps itself.
struct Driver {
  explicit Driver(CompiledModel compiled = fake_model(), SchedulerOptions options = {})
      : model(std::move(compiled)), scheduler(model, std::move(options)) {}

  const Heard& add(GenerationRequest request) {
    Heard& one = heard.emplace_back();
    one.id = heard.size();
    scheduler.add(one.id, std::move(request), one.listener());
    return one;
  }

  // Spins while a mask or the disk is awaited.
  void finish() {
    for (const Heard& one : heard) {
      while (!one.end) {
        if (!scheduler.step()) std::this_thread::yield();
      }
    }
  }

  const Heard& run(GenerationRequest request) {
    const Heard& one = add(std::move(request));
    finish();
    return one;
  }

  // Checks the reply of a fake model, and says how much of the prompt was cached.
  int cached_for(const GenerationRequest& request) {
    const Heard& one = run(request);
    EXPECT_EQ(one.tokens, expected_reply(model.state, request));
    return one.end->cached_tokens;
  }

  CompiledModel model;
  std::deque<Heard> heard;
  Scheduler scheduler;
};

// Allows the tokens that `allows` picks, given the reply so far.
struct RuleConstraint final : TokenConstraint {
  bool restricts() const override { return std::ssize(reply) >= free_tokens; }
  void accept(Token token) override { reply.push_back(token); }

  void fill_mask(std::span<uint32_t> mask) override {
    std::fill(mask.begin(), mask.end(), 0);
    for (Token token = 0; token < kFakeVocabulary; ++token)
      mask[0] |= allows(reply, token) << token;
  }

  std::function<bool(const Tokens& reply, Token next)> allows;
  int free_tokens = 0;
  Tokens reply;
};

inline GenerationRequest constrained(GenerationRequest request,
                                     std::function<bool(const Tokens&, Token)> allows,
                                     int free_tokens = 0) {
  const auto constraint = std::make_shared<RuleConstraint>();
  constraint->allows = std::move(allows);
  constraint->free_tokens = free_tokens;
  request.constraint = constraint;
  return request;
}

}  // namespace hf2q
