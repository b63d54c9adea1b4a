#include "engine/embedding/embedding_engine.h"

#include <algorithm>
#include <utility>

namespace hf2q {

EmbeddingEngine::EmbeddingEngine(CompiledModel model, const ModelFacts& facts, int queue_capacity)
    : vocabulary_(facts.vocabulary),
      state_bytes_(model.state.bytes(model.limits.state)),
      queue_(int64_t{model.limits.chunks} + queue_capacity),
      batcher_(std::move(model), facts.embedding),
      loop_(queue_, batcher_) {}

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
  EmbeddingBatcher::Jobs job;
  job.push_back({.id = queue_.next_id(),
                 .inputs = std::move(inputs),
                 .on_end = [this, on_end = std::move(on_end)](EmbeddingEnd end) {
                   queue_.count_end();
                   on_end(std::move(end));
                 }});
  return queue_.push(std::move(job));
}

EngineStatistics EmbeddingEngine::statistics() const {
  const int requests = queue_.requests();
  const int running = std::min(requests, batcher_.limits().chunks);
  return {.waiting = requests - running,
          .running = running,
          .state_bytes = state_bytes_,
          .steps = batcher_.steps(),
          .prompt_tokens = batcher_.tokens()};
}

}  // namespace hf2q
