// The rules by which the model's outputs add to a request's tokens: sampling, the constraint,
// log-probabilities and when to stop. It knows nothing of batches or memory.
//
// "The output at index i" is what the model predicts after token i.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/sampling/masks.h"
#include "engine/sampling/sampler.h"
#include "engine/scheduler/token_sequence.h"
#include "loader/compiled_model.h"

namespace hf2q {

inline double seconds_between(Clock::time_point from, Clock::time_point to) {
  return std::chrono::duration<double>(to - from).count();
}

class ReplyBuilder {
 public:
  // The request must be valid for the model. The three references must outlive this.
  ReplyBuilder(GenerationRequest request, GenerationListener listener, TokenSequence& tokens,
               const CompiledModel& model, MaskWorkers& workers);

  const SamplingOptions& sampling() const { return sampler_.options(); }
  MaskFeed& masks() { return masks_; }

  // Call when work on it first begins.
  void start(int cached_tokens);
  bool started() const { return started_at_.has_value(); }

  // Tells the listener how many tokens of the prompt are in the cache.
  void report_prefill(int tokens) const {
    if (listener_.on_prefill) listener_.on_prefill(tokens);
  }

  // The index of the first output that it has yet to take.
  int next_output() const;

  // Fills in what to ask of its next outputs, of which the last follow the tokens of `draft`. True
  // if the reply can go on from the token that the first of those samples.
  //
  // If its first mask is not ready, it asks for the logits. `take` then keeps them, and the reply
  // is parked: it takes nothing more until `resume` has found the mask, and has sampled from them.
  bool request_samples(std::span<SampleRequest> requests, std::span<const Token> draft);

  // Takes the answers, and returns how many tokens of the draft were right.
  //
  // This is the one verifier of drafts. Every token is sampled just as it would be with no draft,
  // and a draft only decides whether the next output is of use. So speculation never changes a
  // reply.
  int take(std::span<const Sample> samples, std::span<const float> logits,
           std::span<const Token> draft);

  bool parked() const { return !parked_logits_.empty(); }
  void resume();

  // Forgets the parked logits, so that their output is wanted again.
  void unpark() { parked_logits_.clear(); }

  // The first reason stands.
  void end(FinishReason reason, std::string error = {});
  std::optional<FinishReason> ending() const;

  // Tells the listener that it has ended. Call once, last.
  void report_end();

 private:
  std::optional<std::vector<Mask>> take_masks(std::span<const Token> draft);
  SampleRequest request_at(size_t depth, std::vector<Mask>& masks) const;
  ScoredToken scored(const Sample& sample) const;
  void append(const Sample& sample, bool is_masked);

  GenerationRequest request_;
  GenerationListener listener_;
  TokenSequence& tokens_;
  const CompiledModel& model_;
  Sampler sampler_;
  MaskFeed masks_;
  std::vector<ScoredToken> prompt_scores_;

  // How many of the reply's tokens the latest `request_samples` had masks for. Absent if they were
  // late.
  std::optional<size_t> masked_;
  std::vector<float> parked_logits_;

  Clock::time_point submitted_at_ = Clock::now();
  std::optional<Clock::time_point> started_at_;
  std::optional<Clock::time_point> first_token_at_;
  int cached_tokens_ = 0;
  std::optional<GenerationEnd> end_;
};

}  // namespace hf2q
