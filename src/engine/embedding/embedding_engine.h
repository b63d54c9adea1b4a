// An embedding batcher on a thread of its own, fed by a bounded queue. Destroying it cancels every
// request, and waits until each has heard.
#pragma once

#include "engine/embedding/embedding_batcher.h"
#include "engine/engine_loop.h"
#include "engine/statistics.h"

namespace hf2q {

class EmbeddingEngine final : public Embedder {
 public:
  // `queue_capacity` requests may wait beside the most that one step can serve.
  EmbeddingEngine(CompiledModel model, const ModelFacts& facts, int queue_capacity);

  Submission submit(std::vector<EmbeddingInput> inputs,
                    std::function<void(EmbeddingEnd)> on_end) override;
  void cancel(RequestId id) override { queue_.cancel(id); }
  bool healthy() const override { return queue_.healthy(); }

  // Never waits for a step.
  EngineStatistics statistics() const;

 private:
  std::optional<Refusal> find_fault(const std::vector<EmbeddingInput>& inputs) const;

  const int vocabulary_;
  const uint64_t state_bytes_;
  RequestQueue<EmbeddingBatcher::Jobs> queue_;
  EmbeddingBatcher batcher_;
  EngineLoop<EmbeddingBatcher, EmbeddingBatcher::Jobs> loop_;
};

}  // namespace hf2q
