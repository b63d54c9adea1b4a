#include "engine/engine.h"

#include "engine/vision/prompt_images.h"

namespace hf2q {
namespace {

Submission refuse(Refusal::Kind kind, std::string message) {
  return {.refusal = Refusal{kind, std::move(message)}};
}

std::optional<std::string> find_fault(const GenerationRequest& request, int vocabulary) {
  if (request.prompt.empty()) return "the prompt is empty";
  for (const Token token : request.prompt) {
    if (token >= 0 && token < vocabulary) continue;
    return fmt::format("the prompt has token {}, but the vocabulary has {}", token, vocabulary);
  }
  if (request.max_tokens.value_or(0) < 0) return "max_tokens must be 0 or more";
  if (const int top = request.top_logprobs.value_or(0); top < 0 || top > kMaxTopLogprobs) {
    return fmt::format("top_logprobs must be from 0 to {}", kMaxTopLogprobs);
  }
  return find_fault(request.sampling, vocabulary);
}

}  // namespace

Engine::Engine(CompiledModel model, SchedulerOptions options, int queue_capacity)
    : model_(std::move(model)),
      queue_(int64_t{model_.limits.chunks} + queue_capacity),
      scheduler_(model_, std::move(options), [this] { queue_.wake(); }),
      loop_(queue_, scheduler_) {}

Submission Engine::submit(GenerationRequest request, GenerationListener listener) {
  if (const auto fault = find_fault(request, vocabulary())) {
    return refuse(Refusal::Kind::kInvalid, *fault);
  }
  const int reply_room = request.max_tokens == 0 ? 0 : 1;
  if (std::ssize(request.prompt) + reply_room > context()) {
    return refuse(Refusal::Kind::kContextExceeded,
                  fmt::format("the prompt is too long: it has {} tokens, and the maximum context "
                              "length is {} with the reply",
                              request.prompt.size(), context()));
  }
  if (const auto fault = find_image_fault(request, scheduler_.takes_images())) {
    return refuse(Refusal::Kind::kInvalid, *fault);
  }
  listener.on_end = [this, on_end = std::move(listener.on_end)](GenerationEnd end) {
    queue_.count_end();
    if (on_end) on_end(std::move(end));
  };
  return queue_.push(
      scheduler_.make_job(queue_.next_id(), std::move(request), std::move(listener)));
}

EngineStatistics Engine::statistics() const {
  EngineStatistics statistics = scheduler_.statistics();
  statistics.waiting = std::max(0, queue_.requests() - statistics.running);  // undelivered too
  return statistics;
}

}  // namespace hf2q
