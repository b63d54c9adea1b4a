#include "engine/scheduler/reply_builder.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "engine/vision/prompt_images.h"

namespace hf2q {

ReplyBuilder::ReplyBuilder(GenerationRequest request, GenerationListener listener,
                           const CompiledModel& model, MaskWorkers& workers)
    : request_(std::move(request)),
      listener_(std::move(listener)),
      model_(model),
      workers_(workers),
      sampler_(std::move(request_.sampling), request_.prompt),
      tokens_(std::move(request_.prompt)),
      prompt_length_(length()),
      max_length_(length() + std::min(request_.max_tokens.value_or(INT32_MAX),
                                      model.limits.context - length())) {
  if (!images().empty()) key_ = cache_key(tokens_, images());
}

void ReplyBuilder::start(int cached_tokens) {
  started_at_ = Clock::now();
  cached_tokens_ = cached_tokens;
  advance_constraint(std::nullopt);
}

int ReplyBuilder::next_output() const {
  return request_.prompt_logprobs ? static_cast<int>(prompt_scores_.size()) : length() - 1;
}

// These two are about the token at `index` of the sequence.
bool ReplyBuilder::is_too_early_to_stop(int index) const {
  return index - prompt_length_ < request_.min_tokens && !request_.stop_tokens.empty();
}

bool ReplyBuilder::adjusts_logits(int index) const {
  return sampler_.adjusts_logits() || is_too_early_to_stop(index);
}

// Where the host will sample, the back end's cheapest sample still finds logits that are not
// finite.
SampleParams ReplyBuilder::sample_params(int index) const {
  const bool on_host = index + 1 < prompt_length_ || adjusts_logits(index + 1);
  return on_host ? SampleParams{} : sampler_.sample_params(index + 1);
}

bool ReplyBuilder::wants_logits() const {
  return request_.prompt_logprobs || request_.top_logprobs || adjusts_logits(length()) ||
         mask_.valid();
}

void ReplyBuilder::take(StepOutputs& outputs, int output, Clock::time_point deadline) {
  if (end_) return;
  const Token sampled = outputs.sampled(output);
  if (sampled == kNoToken) {
    return end(FinishReason::kFailed,
               fmt::format("the model's logits after token {} are not finite", next_output()));
  }
  if (request_.prompt_logprobs) {
    if (next_output() + 1 < prompt_length_) return score_prompt(outputs, output);
    request_.prompt_logprobs = false;
    if (listener_.on_prompt_logprobs) listener_.on_prompt_logprobs(std::move(prompt_scores_));
  }
  if (tokens_left() == 0) return end(FinishReason::kLength);
  if (chosen_ahead_ != kNoToken) {
    return append(std::exchange(chosen_ahead_, kNoToken), outputs.logits(output));
  }

  if (!mask_.valid() && !adjusts_logits(length())) {
    return append(sampled,
                  request_.top_logprobs ? outputs.logits(output) : std::span<const float>());
  }
  const std::span<const float> logits = outputs.logits(output);
  if (mask_.valid() && mask_.wait_until(deadline) != std::future_status::ready) {
    parked_logits_.assign(logits.begin(), logits.end());
  } else {
    choose_on_host(logits);
  }
}

bool ReplyBuilder::chooses_on_host() const {
  return !end_ && !request_.prompt_logprobs && tokens_left() > 0 &&
         (mask_.valid() || adjusts_logits(length()));
}

void ReplyBuilder::choose_ahead(std::span<const float> logits, Clock::time_point deadline) {
  if (mask_.valid() && mask_.wait_until(deadline) != std::future_status::ready) return;
  chosen_ahead_ = choose(logits);
}

void ReplyBuilder::resume() {
  if (!parked() || end_ || mask_.wait_for(Clock::duration(0)) != std::future_status::ready) return;
  choose_on_host(parked_logits_);
  unpark();
}

void ReplyBuilder::score_prompt(StepOutputs& outputs, int output) {
  prompt_scores_.push_back(score_token(outputs.logits(output), tokens_[next_output() + 1],
                                       request_.top_logprobs.value_or(0)));
}

// If it gives no token, it has ended the reply.
Token ReplyBuilder::choose(std::span<const float> logits) {
  Mask mask;
  try {
    if (mask_.valid()) mask = mask_.get();
  } catch (const std::exception& error) {
    end(FinishReason::kBadConstraint, error.what());
    return kNoToken;
  }
  std::span<const Token> last_resorts;
  if (is_too_early_to_stop(length())) last_resorts = request_.stop_tokens;
  const Token token =
      sampler_.choose(logits, length(), mask, model_.suppressed_tokens, last_resorts);
  if (token != kNoToken) return token;
  if (mask.empty()) {
    end(FinishReason::kFailed, "the bias and penalties leave no token");
  } else {
    end(FinishReason::kBadConstraint, "the constraint allows no token here");
  }
  return kNoToken;
}

void ReplyBuilder::choose_on_host(std::span<const float> logits) {
  if (const Token token = choose(logits); token != kNoToken) append(token, logits);
}

void ReplyBuilder::append(Token token, std::span<const float> logits) {
  if (!first_token_at_) first_token_at_ = Clock::now();
  tokens_.push_back(token);
  if (!images().empty()) key_.push_back(token);
  sampler_.accept(token);
  const std::vector<Token>& stops = request_.stop_tokens;
  if (std::find(stops.begin(), stops.end(), token) != stops.end()) {
    end(FinishReason::kStopToken);
  } else if (tokens_left() == 0) {
    end(FinishReason::kLength);
  } else {
    advance_constraint(token);
  }
  listener_.on_token(request_.top_logprobs ? score_token(logits, token, *request_.top_logprobs)
                                           : ScoredToken{.token = token});
}

// A constraint that rules nothing out is only watching for its trigger, which is quick. Feeding it
// here shows at once that the next token needs no logits, as most tokens of an agent's reply do.
void ReplyBuilder::advance_constraint(std::optional<Token> token) {
  const std::shared_ptr<TokenConstraint> constraint = request_.constraint;
  if (!constraint) return;
  try {
    if (token && !constraint->restricts()) constraint->accept(*std::exchange(token, std::nullopt));
    if (!constraint->restricts()) return;
  } catch (const std::exception& error) {
    return end(FinishReason::kBadConstraint, error.what());
  }
  mask_ = workers_.start([constraint, token, words = ceil_div(model_.vocabulary, 32)] {
    if (token) constraint->accept(*token);
    Mask mask(constraint->restricts() ? words : 0);
    if (!mask.empty()) constraint->fill_mask(mask);
    return mask;
  });
}

void ReplyBuilder::end(FinishReason reason, std::string error) {
  if (!end_) end_ = GenerationEnd{.reason = reason, .error = std::move(error)};
}

std::optional<FinishReason> ReplyBuilder::ending() const {
  return end_ ? std::optional(end_->reason) : std::nullopt;
}

void ReplyBuilder::report_end() {
  const Clock::time_point now = Clock::now();
  const Clock::time_point first_token = first_token_at_.value_or(now);
  end_->cached_tokens = cached_tokens_;
  end_->seconds_to_first_token = seconds_between(submitted_at_, first_token);
  end_->prefill_seconds = seconds_between(started_at_.value_or(now), first_token);
  end_->decode_seconds = seconds_between(first_token, now);
  if (listener_.on_end) listener_.on_end(*end_);
}

}  // namespace hf2q
