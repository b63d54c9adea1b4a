#include "engine/engine.h"

#include "base/log.h"
#include "engine/prompt_images.h"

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
  if (request.top_logprobs.value_or(0) < 0) return "top_logprobs must be 0 or more";
  return find_fault(request.sampling, vocabulary);
}

}  // namespace

Engine::Engine(CompiledModel model, SchedulerOptions options, int queue_capacity)
    : model_(std::move(model)),
      most_requests_(int64_t{model_.limits.chunks} + queue_capacity),
      scheduler_(model_, std::move(options), [this] { wake(); }),
      thread_([this] { run(); }) {}

Engine::~Engine() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  wake();
  thread_.join();
}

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
    --requests_;
    if (on_end) on_end(std::move(end));
  };
  const RequestId id = ++last_id_;
  Jobs job = scheduler_.make_job(id, std::move(request), std::move(listener));
  {
    const std::lock_guard lock(mutex_);
    if (!healthy_ || closing_) {
      return refuse(Refusal::Kind::kEngineFailed, "the engine has stopped");
    }
    if (requests_ >= most_requests_) {
      return refuse(Refusal::Kind::kQueueFull,
                    fmt::format("{} requests are running or waiting already", most_requests_));
    }
    ++requests_;
    arrivals_.splice(arrivals_.end(), job);
  }
  wake();
  return {.id = id};
}

void Engine::cancel(RequestId id) {
  {
    const std::lock_guard lock(mutex_);
    if (healthy_) cancellations_.push_back(id);
  }
  wake();
}

EngineStatistics Engine::statistics() const {
  EngineStatistics statistics = scheduler_.statistics();
  statistics.waiting = std::max(0, requests_ - statistics.running);  // those in the mail too
  return statistics;
}

void Engine::run() {
  try {
    for (bool busy = false; take_mail(!busy);) busy = scheduler_.step();
    scheduler_.end_all(FinishReason::kCancelled);
    scheduler_.flush();
  } catch (const std::exception& error) {
    log::error("the engine has stopped: {}", error.what());
    {
      const std::lock_guard lock(mutex_);
      healthy_ = false;
      scheduler_.add(std::exchange(arrivals_, {}));
    }
    scheduler_.end_all(FinishReason::kFailed, error.what());
  }
}

// False once the engine is closing.
bool Engine::take_mail(bool wait) {
  std::unique_lock lock(mutex_);
  if (wait) mail_came_.wait(lock, [this] { return has_mail_; });
  has_mail_ = false;
  scheduler_.add(std::exchange(arrivals_, {}));
  const std::vector<RequestId> cancellations = std::exchange(cancellations_, {});
  const bool open = !closing_;
  lock.unlock();
  for (const RequestId id : cancellations) scheduler_.cancel(id);
  return open;
}

void Engine::wake() {
  const std::lock_guard lock(mutex_);
  has_mail_ = true;
  mail_came_.notify_one();
}

}  // namespace hf2q
