// An embedding batcher on a thread of its own, fed by a bounded queue.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "engine/embedding_batcher.h"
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
  void cancel(RequestId id) override;
  bool healthy() const override { return healthy_; }

  // Never waits for a step.
  EngineStatistics statistics() const;

 private:
  std::optional<Refusal> find_fault(const std::vector<EmbeddingInput>& inputs) const;
  void run();
  bool take_mail();

  const int vocabulary_;
  const int64_t most_requests_;
  const uint64_t state_bytes_;
  std::atomic<int> requests_ = 0;  // taken and not yet ended
  std::atomic<uint64_t> steps_ = 0;
  std::atomic<uint64_t> tokens_ = 0;
  std::atomic<bool> healthy_ = true;

  std::mutex mutex_;  // over the mail below; never held during a step
  std::condition_variable mail_came_;
  RequestId last_id_ = 0;
  bool closing_ = false;
  EmbeddingBatcher::Jobs arrivals_;
  std::vector<RequestId> cancellations_;

  EmbeddingBatcher batcher_;
  std::thread thread_;
};

}  // namespace hf2q
