// A model whose logits are a hash of all the state that a token sees, so that one wrong page or
// slot changes its reply. It leans towards a cycle of tokens, so that drafts are often right.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <deque>
#include <functional>
#include <numeric>
#include <thread>

#include "engine/scheduler/scheduler.h"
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

// When a program does its work. An asynchronous one may do it at once, or only when it must.
enum class Timing { kSynchronous, kEager, kLazy };
constexpr Timing kTimings[] = {Timing::kSynchronous, Timing::kEager, Timing::kLazy};

class FakeProgram final : public Program {
 public:
  FakeProgram(const StateLayout& layout, const Limits& limits)
      : pools_(layout, limits.state), limits_(limits) {}

  bool is_asynchronous() const override { return timing != Timing::kSynchronous; }

  void launch(const Step& step) override {
    EXPECT_LE(step.row_count(), limits_.rows);
    EXPECT_LE(step.output_count(), limits_.outputs);
    EXPECT_LE(std::ssize(step.chunks), limits_.chunks);
    EXPECT_TRUE(runs_.empty() || (is_asynchronous() && runs_.size() == 1 && runs_[0].requests));
    steps_ahead += !runs_.empty();
    runs_.push_back({step});
    if (timing == Timing::kEager) forward(runs_.back());
  }

  void sample(std::span<const SampleRequest> requests) override {
    ASSERT_EQ(runs_.size(), 1);
    runs_[0].requests.emplace(requests.begin(), requests.end());
    steps_with_logits += std::ranges::any_of(requests, &SampleRequest::keep_logits);
    if (timing == Timing::kEager) answer(runs_[0]);
  }

  StepResult complete() override {
    Run run = std::move(runs_.front());
    runs_.pop_front();
    if (timing != Timing::kEager) {
      forward(run);
      answer(run);
    }
    if (after_step) after_step(run.step);
    return {samples_, logits_};
  }

  Sample sample_kept(std::span<const float> logits, const SampleRequest& request) override {
    return sample_output(logits, suppressed, request);
  }

  std::vector<StageTime> profile(const Step&) override { return {{"all", 1}}; }
  std::vector<Residence> residences() const override { return {}; }
  StateMemory state_memory() override { return pools_.memory(); }

  Timing timing = Timing::kSynchronous;
  Tokens suppressed;
  int rows_computed = 0;
  int steps_with_logits = 0;
  int steps_ahead = 0;  // launched before the one before them had completed
  std::function<void(const Step&)> after_step;
  std::function<void(Token last, std::vector<float>&)> change_logits;

 private:
  struct Run {
    Step step;
    std::vector<uint64_t> digests;
    std::optional<std::vector<SampleRequest>> requests;
  };

  void forward(Run& run) {
    for (Token& token : run.step.tokens) {
      if (is_pending(token)) token = std::max(samples_.at(sampling_output(token)).token, 0);
    }
    run.digests = pools_.run(run.step);
    rows_computed += run.step.row_count();
  }

  void answer(const Run& run) {
    samples_.clear();
    logits_.clear();
    for (const SampleRequest& request : run.requests.value()) {
      const int row = run.step.output_rows.at(samples_.size());
      std::vector<float> logits = fake_logits(run.digests[row], run.step.tokens[row]);
      if (change_logits) change_logits(run.step.tokens[row], logits);
      samples_.push_back(sample_output(logits, suppressed, request));
      if (!request.keep_logits) std::ranges::fill(logits, NAN);
      logits_.insert(logits_.end(), logits.begin(), logits.end());
    }
  }

  FakePools pools_;
  Limits limits_;
  std::deque<Run> runs_;
  std::vector<Sample> samples_;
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

inline CompiledModel timed(Timing timing, CompiledModel model = fake_model()) {
  program_of(model).timing = timing;
  return model;
}

// The reply to a request, worked out with no scheduler, pages or slots. The request's constraint
// must not have been used yet.
inline Tokens expected_reply(const StateLayout& layout, const GenerationRequest& request) {
  Sampler sampler(request.sampling, request.prompt);
  const auto constraint = request.constraint ? request.constraint->clone() : nullptr;
  Tokens tokens = request.prompt;
  for (int i = 0; i < *request.max_tokens; ++i) {
    SampleRequest next = sampler.request();
    if (constraint && constraint->restricts()) constraint->fill_mask(next.mask = {0});
    const auto logits = fake_logits(expected_digest(layout, tokens), tokens.back());
    tokens.push_back(sample_output(logits, {}, next).token);
    sampler.accept(tokens.back());
    if (constraint) constraint->accept(tokens.back());
    if (std::ranges::count(request.stop_tokens, tokens.back()) > 0) break;
  }
  return {tokens.begin() + std::ssize(request.prompt), tokens.end()};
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
  std::unique_ptr<TokenConstraint> clone() const override {
    return std::make_unique<RuleConstraint>(*this);
  }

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
