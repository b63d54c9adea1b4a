// Packs the inputs of all requests into steps. Requests take turns, an input each, so a query does
// not wait for the whole of a corpus. One thread uses a batcher.
#pragma once

#include <atomic>
#include <list>

#include "engine/embedding/embedder.h"
#include "engine/embedding/encoder_runner.h"

namespace hf2q {

struct EmbeddingJob {
  RequestId id = 0;
  std::vector<EmbeddingInput> inputs;  // at least one; each fits the context, and none is empty
  std::function<void(EmbeddingEnd)> on_end;

  size_t next_input = 0;
  size_t next_token = 0;  // above 0 while a causal model is part way through that input
  EmbeddingEnd end;       // so far
};

class EmbeddingBatcher {
 public:
  using Jobs = std::list<EmbeddingJob>;

  EmbeddingBatcher(CompiledModel model, EmbeddingFacts facts);

  const Limits& limits() const { return runner_.limits(); }
  bool idle() const { return jobs_.empty(); }

  void add(Jobs jobs) { jobs_.splice(jobs_.end(), jobs); }
  void cancel(RequestId id);

  // Runs one step. False if there was nothing to do. An input that fails a router, or whose result
  // is not finite, ends its own job. Any other failure is thrown.
  bool step();

  // `reason` is kCancelled or kFailed.
  void end_all(FinishReason reason, const std::string& error = "");
  void flush() {}  // nothing is kept

  // The totals so far. Any thread may ask.
  uint64_t steps() const { return steps_; }
  uint64_t tokens() const { return tokens_; }

 private:
  struct ScheduledInput {
    EmbeddingJob* job;
    size_t input;
  };

  void pack();
  void run(size_t first, size_t count);
  void complete(size_t first, Step& step) const;
  void deliver(size_t first, size_t count, std::span<const float> features);
  void remove_ended();

  EncoderRunner runner_;
  EmbeddingFacts facts_;
  Jobs jobs_;  // in the order of their turns
  std::atomic<uint64_t> steps_ = 0;
  std::atomic<uint64_t> tokens_ = 0;

  // The step in hand, with an entry in each for every chunk.
  std::vector<EncoderRunner::Piece> pieces_;
  std::vector<ScheduledInput> batch_;
};

}  // namespace hf2q
