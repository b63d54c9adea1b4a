// Governs the work of one request, on its connection's thread: takes its memory from the server's
// allowance, paces it once it has proved costly, and ends it when its client leaves.
//
// When the server drains, a costly request is ended at once, and an ordinary one may finish.
#pragma once

#include <atomic>
#include <chrono>

#include "base/work_scope.h"
#include "server/http/exchange.h"
#include "server/limits/allowance.h"
#include "server/limits/pacer.h"

namespace hf2q::server {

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
