// A constraint's masks, which worker threads compute while the forward pass runs. No task ever
// queues behind another, so a slow grammar delays only its own request.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "graph/sampling.h"
#include "text/token_constraint.h"

namespace hf2q {

using Clock = std::chrono::steady_clock;

class MaskWorkers {
 public:
  // A worker calls `on_ready` after each task.
  explicit MaskWorkers(std::function<void()> on_ready) : on_ready_(std::move(on_ready)) {}

  // Waits for the tasks that have begun.
  ~MaskWorkers();

  void start(std::function<void()> task);

 private:
  void work();

  std::function<void()> on_ready_;
  std::mutex mutex_;
  std::condition_variable task_posted_;
  std::deque<std::function<void()>> tasks_;
  size_t unfinished_ = 0;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

// The masks of one reply.
class MaskFeed {
 public:
  // The constraint may be null. The workers must outlive this.
  MaskFeed(std::shared_ptr<TokenConstraint> constraint, MaskWorkers& workers, int vocabulary);

  // Whether the next token may be restricted. Not while masks are being computed.
  bool needs_mask() const;

  // Starts on the masks of the next token and of those that follow each token of `draft`, unless
  // none is needed or it has started already.
  void begin(std::span<const Token> draft);

  // Whether all that were begun are ready by then.
  bool wait_until(Clock::time_point deadline) const;

  // The masks that are ready, as far as the constraint allows the draft; none if `begin` found no
  // need. Work on the draft's other masks stops. It gives nothing if even the first is not ready,
  // and can then be called again. Throws what the constraint does.
  std::optional<std::vector<Mask>> take(std::span<const Token> draft);

  // Call with every token of the reply, once its mask has been taken. Throws likewise.
  void accept(Token token);

 private:
  struct Work;

  std::shared_ptr<TokenConstraint> constraint_;
  MaskWorkers& workers_;
  int words_;
  std::vector<Token> unseen_;   // by the constraint
  std::shared_ptr<Work> work_;  // until it is taken
};

}  // namespace hf2q
