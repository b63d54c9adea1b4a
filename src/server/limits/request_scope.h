// Governs the work of one request, on its connection's thread: takes its memory from the server's
// allowance, paces it once it has proved costly, and ends it when its client leaves.
//
// When the server drains, a costly request is ended at once, and an ordinary one may finish.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

#include "base/work_scope.h"
#include "server/http/exchange.h"
#include "server/limits/allowance.h"

namespace hf2q::server {

// Keeps costly requests from taking the processors that the engine needs. The work of all of them
// together, such as tokenizing and decoding images, gets a fixed number of cores. Each pays for the
// processor time that it has used by sleeping afterwards, so none holds anything while it blocks.
//
// Safe to use from any thread.
class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Pacer(int cores) : cores_(cores) {}

  // When a thread that has just worked for so long may go on.
  Clock::time_point charge(std::chrono::nanoseconds worked) {
    const std::lock_guard lock(mutex_);
    paid_until_ = std::max(paid_until_, Clock::now() - worked) + worked / cores_;
    return paid_until_;
  }

 private:
  const int cores_;
  std::mutex mutex_;
  Clock::time_point paid_until_;
};

class RequestScope final : public WorkScope {
 public:
  // While it lives, the request is in an engine, and needs little more memory.
  class InEngine {
   public:
    explicit InEngine(RequestScope& scope) : account_(scope.account_) {
      account_.set_in_engine(true);
    }
    InEngine(const InEngine&) = delete;
    InEngine& operator=(const InEngine&) = delete;
    ~InEngine() { account_.set_in_engine(false); }

   private:
    Allowance::Account& account_;
  };

  // All must outlive this.
  RequestScope(const HttpExchange& exchange, Allowance& allowance, Pacer& pacer,
               const std::atomic<bool>& draining);
  ~RequestScope() override;

  // These throw ClientGone or an HttpError.
  void check_wanted() override;
  void pace() override;
  void acquire(uint64_t bytes) override;

  void release(uint64_t bytes) override { account_.release(bytes); }

 private:
  void check_worth_waiting() const;

  const HttpExchange& exchange_;
  Allowance::Account account_;
  Pacer& pacer_;
  const std::atomic<bool>& draining_;
  std::chrono::nanoseconds paid_until_;  // on the thread's processor clock
  uint64_t acquired_bytes_ = 0;
};

}  // namespace hf2q::server
