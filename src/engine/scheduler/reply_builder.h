// A request's tokens, and the rules by which the model's outputs add to them: sampling, the
// constraint, scores and when to stop. It knows nothing of batches or memory.
//
// "The output at index i" is what the model predicts after token i.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <vector>

#include "engine/generator.h"
#include "engine/sampling/mask_workers.h"
#include "engine/sampling/sampler.h"
#include "engine/scheduler/step_outputs.h"
#include "loader/compiled_model.h"

namespace hf2q {

using Clock = std::chrono::steady_clock;

inline double seconds_between(Clock::time_point from, Clock::time_point to) {
  return std::chrono::duration<double>(to - from).count();
}

class ReplyBuilder {
 public:
  // The request must be valid for the model. The model and the workers must outlive this.
  ReplyBuilder(GenerationRequest request, GenerationListener listener, const CompiledModel& model,
               MaskWorkers& workers);

  // The prompt, and then what has been generated.
  std::span<const Token> tokens() const { return tokens_; }
  // The same as caches know them, which differs only in images; see `cache_key`.
  std::span<const Token> key() const { return images().empty() ? tokens_ : key_; }
  std::span<const PromptImage> images() const { return request_.images; }
  int length() const { return static_cast<int>(tokens_.size()); }
  int prompt_length() const { return prompt_length_; }
  int tokens_left() const { return max_length_ - length(); }
  const std::vector<int>& likely_prefixes() const { return request_.likely_prefixes; }
  const std::string& cache_salt() const { return request_.cache_salt; }
  std::optional<RequestId> group() const { return request_.group; }
  const SamplingOptions& sampling() const { return sampler_.options(); }

  // Call when work on it first begins.
  void start(int cached_tokens);
  bool started() const { return started_at_.has_value(); }

  // Tells the listener how many tokens of the prompt are in the cache.
  void report_prefill(int tokens) const {
    if (listener_.on_prefill) listener_.on_prefill(tokens);
  }

  // The index of the first output that it has yet to take.
  int next_output() const;

  // What to ask of the back end for the output at `index`.
  SampleParams sample_params(int index) const;
  bool wants_logits() const;

  // Takes the output at `next_output()`. If its mask is not ready by `deadline`, it keeps the
  // logits and is parked: it takes nothing more until `resume` has found the mask.
  void take(StepOutputs& outputs, int output, Clock::time_point deadline);
  bool parked() const { return !parked_logits_.empty(); }
  void resume();

  // Whether the next output's token is chosen on the host. If so, any thread may do that ahead of
  // `take`, from the same logits. It does nothing if the mask is not ready by `deadline`.
  bool chooses_on_host() const;
  void choose_ahead(std::span<const float> logits, Clock::time_point deadline);

  // Forgets the parked logits, so that their output is wanted again.
  void unpark() { parked_logits_.clear(); }

  // The first reason stands.
  void end(FinishReason reason, std::string error = {});
  std::optional<FinishReason> ending() const;

  // Tells the listener that it has ended. Call once, last.
  void report_end();

 private:
  bool is_too_early_to_stop(int index) const;
  bool adjusts_logits(int index) const;
  void score_prompt(StepOutputs& outputs, int output);
  Token choose(std::span<const float> logits);
  void choose_on_host(std::span<const float> logits);
  void append(Token token, std::span<const float> logits);
  void advance_constraint(std::optional<Token> token);

  GenerationRequest request_;
  GenerationListener listener_;
  const CompiledModel& model_;
  MaskWorkers& workers_;
  Sampler sampler_;
  std::vector<Token> tokens_;
  std::vector<Token> key_;  // only if there are images
  int prompt_length_;
  int max_length_;

  std::vector<ScoredToken> prompt_scores_;
  std::future<Mask> mask_;  // for the next token; not valid while nothing is ruled out
  std::vector<float> parked_logits_;
  Token chosen_ahead_ = kNoToken;

  Clock::time_point submitted_at_ = Clock::now();
  std::optional<Clock::time_point> started_at_;
  std::optional<Clock::time_point> first_token_at_;
  int cached_tokens_ = 0;
  std::optional<GenerationEnd> end_;
};

}  // namespace hf2q
