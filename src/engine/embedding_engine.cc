#include "engine/embedding_engine.h"

#include <algorithm>
#include <utility>

#include "base/log.h"

namespace hf2q {

EmbeddingEngine::EmbeddingEngine(CompiledModel model, const ModelFacts& facts, int queue_capacity)
    : vocabulary_(facts.vocabulary),
      most_requests_(int64_t{model.limits.chunks} + queue_capacity),
      state_bytes_(model.state.bytes(model.limits.state)),
      batcher_(std::move(model), facts.embedding),
      thread_([this] { run(); }) {}

EmbeddingEngine::~EmbeddingEngine() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  mail_came_.notify_one();
  thread_.join();
}

std::optional<Refusal> EmbeddingEngine::find_fault(
    const std::vector<EmbeddingInput>& inputs) const {
  if (inputs.empty()) return Refusal{.message = "there is no input"};
  const auto is_known = [this](Token token) { return token >= 0 && token < vocabulary_; };
  for (size_t i = 0; i < inputs.size(); ++i) {
    const std::vector<Token>& tokens = inputs[i].tokens;
    if (tokens.empty()) return Refusal{.message = fmt::format("item {} has no tokens", i)};
    if (!std::all_of(tokens.begin(), tokens.end(), is_known)) {
      return Refusal{.message = fmt::format("item {} has a token beyond the vocabulary", i)};
    }
    if (std::ssize(tokens) > batcher_.limits().context) {
      return Refusal{Refusal::Kind::kContextExceeded, fmt::format("item {} is too long", i)};
    }
  }
  return std::nullopt;
}

Submission EmbeddingEngine::submit(std::vector<EmbeddingInput> inputs,
                                   std::function<void(EmbeddingEnd)> on_end) {
  if (auto fault = find_fault(inputs)) return {.refusal = std::move(fault)};
  const std::lock_guard lock(mutex_);
  if (!healthy_ || closing_) {
    return {.refusal = Refusal{Refusal::Kind::kEngineFailed, "the engine has stopped"}};
  }
  if (requests_ >= most_requests_) {
    return {.refusal =
                Refusal{Refusal::Kind::kQueueFull,
                        fmt::format("{} requests are running or waiting already", most_requests_)}};
  }
  arrivals_.push_back({.id = ++last_id_,
                       .inputs = std::move(inputs),
                       .on_end = [this, on_end = std::move(on_end)](EmbeddingEnd end) {
                         --requests_;
                         on_end(std::move(end));
                       }});
  ++requests_;
  mail_came_.notify_one();
  return {.id = last_id_};
}

// An idle engine has nothing to cancel, so it is not woken.
void EmbeddingEngine::cancel(RequestId id) {
  const std::lock_guard lock(mutex_);
  if (healthy_) cancellations_.push_back(id);
}

EngineStatistics EmbeddingEngine::statistics() const {
  const int requests = requests_;
  const int running = std::min(requests, batcher_.limits().chunks);
  return {.waiting = requests - running,
          .running = running,
          .state_bytes = state_bytes_,
          .steps = steps_,
          .prompt_tokens = tokens_};
}

void EmbeddingEngine::run() {
  try {
    while (take_mail()) {
      if (batcher_.idle()) continue;
      tokens_ += batcher_.step();
      ++steps_;
    }
    batcher_.end_all(EmbeddingEnd::Kind::kCancelled);
  } catch (const std::exception& error) {
    log::error("the engine has stopped: {}", error.what());
    {
      const std::lock_guard lock(mutex_);
      healthy_ = false;
      batcher_.add(std::exchange(arrivals_, {}));
    }
    batcher_.end_all(EmbeddingEnd::Kind::kFailed, error.what());
  }
}

// Waits until there is work. False once the engine is closing.
bool EmbeddingEngine::take_mail() {
  std::unique_lock lock(mutex_);
  mail_came_.wait(lock, [this] { return closing_ || !arrivals_.empty() || !batcher_.idle(); });
  batcher_.add(std::exchange(arrivals_, {}));
  const std::vector<RequestId> cancellations = std::exchange(cancellations_, {});
  const bool open = !closing_;
  lock.unlock();
  for (const RequestId id : cancellations) batcher_.cancel(id);
  return open;
}

}  // namespace hf2q
