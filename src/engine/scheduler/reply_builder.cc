#include "engine/scheduler/reply_builder.h"

#include <algorithm>

namespace hf2q {

ReplyBuilder::ReplyBuilder(GenerationRequest request, GenerationListener listener,
                           TokenSequence& tokens, const CompiledModel& model, MaskWorkers& workers)
    : request_(std::move(request)),
      listener_(std::move(listener)),
      tokens_(tokens),
      model_(model),
      sampler_(std::move(request_.sampling), tokens.all()),
      masks_(std::move(request_.constraint), workers, model.vocabulary) {}

void ReplyBuilder::start(int cached_tokens) {
  started_at_ = Clock::now();
  cached_tokens_ = cached_tokens;
}

int ReplyBuilder::next_output() const {
  return request_.prompt_logprobs ? static_cast<int>(prompt_scores_.size()) : tokens_.length() - 1;
}

bool ReplyBuilder::request_samples(std::span<SampleRequest> requests,
                                   std::span<const Token> draft) {
  for (int index = next_output() + 1; index < tokens_.length() && !requests.empty(); ++index) {
    requests.front() = {.forced = tokens_.all()[index],
                        .top_logprobs = request_.top_logprobs.value_or(0)};
    requests = requests.subspan(1);
  }
  if (requests.empty() || end_ || tokens_.left() == 0) return false;
  std::optional<std::vector<Mask>> masks = take_masks(draft);
  masked_ = masks ? std::optional(masks->size()) : std::nullopt;
  if (!masks) {
    requests.front().keep_logits = true;
    return false;
  }

  for (size_t depth = 0; depth <= draft.size(); ++depth) {
    if (depth > 0) sampler_.accept(draft[depth - 1]);
    requests[depth] = request_at(depth, *masks);
  }
  for (size_t depth = 0; depth < draft.size(); ++depth) sampler_.retract();
  return !end_ && tokens_.left() > 1;
}

std::optional<std::vector<Mask>> ReplyBuilder::take_masks(std::span<const Token> draft) {
  try {
    return masks_.take(draft);
  } catch (const std::exception& error) {
    end(FinishReason::kBadConstraint, error.what());
    return std::vector<Mask>();
  }
}

// For the token that follows `depth` drafted ones, which the sampler must have accepted.
SampleRequest ReplyBuilder::request_at(size_t depth, std::vector<Mask>& masks) const {
  SampleRequest request = sampler_.request();
  request.top_logprobs = request_.top_logprobs.value_or(kNoLogprobs);
  if (depth < masks.size()) request.mask = std::move(masks[depth]);
  const int generated = tokens_.length() - tokens_.prompt_length() + static_cast<int>(depth);
  if (generated < request_.min_tokens && !request_.stop_tokens.empty()) {
    ban_unless_last(request, request_.stop_tokens, model_.suppressed_tokens, model_.vocabulary);
  }
  return request;
}

int ReplyBuilder::take(std::span<const Sample> samples, std::span<const float> logits,
                       std::span<const Token> draft) {
  size_t accepted = 0;
  for (size_t i = 0; i < samples.size() && !end_; ++i) {
    if (samples[i].token == kNoToken) {
      end(FinishReason::kFailed,
          fmt::format("the model's logits after token {} are not finite", next_output()));
      break;
    }
    if (request_.prompt_logprobs) {
      if (next_output() + 1 < tokens_.prompt_length()) {
        prompt_scores_.push_back(scored(samples[i]));
        continue;
      }
      request_.prompt_logprobs = false;
      if (listener_.on_prompt_logprobs) listener_.on_prompt_logprobs(std::move(prompt_scores_));
    }
    if (tokens_.left() == 0) {
      end(FinishReason::kLength);
    } else if (!masked_) {
      const std::span<const float> row = logits.subspan(i * model_.vocabulary, model_.vocabulary);
      parked_logits_.assign(row.begin(), row.end());
      break;
    } else {
      append(samples[i], accepted < *masked_);
    }
    if (end_ || accepted == draft.size() || samples[i].token != draft[accepted]) break;
    // A constraint may begin to restrict within a draft, whose outputs then lacked its masks.
    if (accepted + 1 >= *masked_ && masks_.needs_mask()) break;
    ++accepted;
  }
  return static_cast<int>(accepted);
}

void ReplyBuilder::resume() {
  if (!parked() || end_) return;
  std::optional<std::vector<Mask>> masks = take_masks({});
  if (!masks) return;
  if (!end_) append(model_.program->sample_kept(parked_logits_, request_at(0, *masks)), true);
  unpark();
}

ScoredToken ReplyBuilder::scored(const Sample& sample) const {
  ScoredToken result = {.token = sample.token, .logprob = sample.logprob};
  for (const TokenLogprob& one : std::span(sample.top).first(request_.top_logprobs.value_or(0))) {
    if (one.token != kNoToken) result.alternatives.emplace_back(one.token, one.logprob);
  }
  return result;
}

void ReplyBuilder::append(const Sample& sample, bool is_masked) {
  if (sample.token == kNoTokenAllowed) {
    if (is_masked) return end(FinishReason::kBadConstraint, "the constraint allows no token here");
    return end(FinishReason::kFailed, "the bias and penalties leave no token");
  }
  if (!first_token_at_) first_token_at_ = Clock::now();
  tokens_.append(sample.token);
  sampler_.accept(sample.token);
  if (std::ranges::count(request_.stop_tokens, sample.token) > 0) {
    end(FinishReason::kStopToken);
  } else if (tokens_.left() == 0) {
    end(FinishReason::kLength);
  } else {
    try {
      masks_.accept(sample.token);
    } catch (const std::exception& error) {
      end(FinishReason::kBadConstraint, error.what());
    }
  }
  listener_.on_token(request_.top_logprobs ? scored(sample) : ScoredToken{.token = sample.token});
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
