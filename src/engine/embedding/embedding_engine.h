// An embedding batcher on a thread of its own, fed by a bounded queue.
#pragma once

#include <atomic>
#include <thread>

#include "engine/embedding/embedding_batcher.h"
#include "engine/request_queue.h"
#include "engine/statistics.h"

namespace hf2q {

class EmbeddingEngine final : public Embedder {
 public:
  // `queue_capacity` requests may wait beside the most that one step can serve.
  EmbeddingEngine(CompiledModel model, const ModelFacts& facts, int queue_capacity);

  // Cancels every request, and waits until each has heard.
  ~EmbeddingEngine() override;

  Submission submit(std::vector<EmbeddingInput> inputs,
                    std::function<void(EmbeddingEnd)> on_end) override;
  void cancel(RequestId id) override { queue_.cancel(id); }
  bool healthy() const override { return queue_.healthy(); }

  // Never waits for a step.
  EngineStatistics statistics() const;

 private:
  std::optional<Refusal> find_fault(const std::vector<EmbeddingInput>& inputs) const;
  void run();

  const int vocabulary_;
  const uint64_t state_bytes_;
  std::atomic<uint64_t> steps_ = 0;
  std::atomic<uint64_t> tokens_ = 0;
  RequestQueue<EmbeddingBatcher::Jobs> queue_;
  EmbeddingBatcher batcher_;
  std::thread thread_;
};

}  // namespace hf2q
