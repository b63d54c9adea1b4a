// The memory that all requests share: for bodies and their JSON, templates, tokens, grammars,
// images and replies. A request takes more as it goes, and waits while it holds some. Two rules
// keep that free of deadlock, and fair:
//
// - The request that holds most never waits. Three quarters of the total are kept for it, which is
//   also the most that one request can have. So it can always finish, and then the next can.
// - The others share the last quarter. One that is not small must leave twice what it holds free,
//   so however many costly requests wait, there is room for cheaper ones. Some of that room is
//   only for small steps, so that the replies under way can grow while new requests wait.
//
// Safe to use from any thread.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <set>

#include "base/function_ref.h"

namespace hf2q::server {

class Allowance {
 public:
  // One request's part, which goes back when this is destroyed.
  class Account {
   public:
    explicit Account(Allowance& allowance);
    Account(const Account&) = delete;
    Account& operator=(const Account&) = delete;
    ~Account();

    // Waits for room. `while_waiting` is called now and then, and ends the wait by throwing. Throws
    // a 413 if the request would hold more than any can.
    void acquire(uint64_t bytes, FunctionRef<void()> while_waiting);
    void release(uint64_t bytes);

   private:
    bool may_hold(uint64_t bytes) const;
    void hold(uint64_t bytes);

    Allowance& allowance_;
    std::multiset<uint64_t>::iterator held_;
  };

  struct Usage {
    uint64_t bytes = 0;
    int waiting = 0;  // requests
  };

  explicit Allowance(uint64_t total_bytes) : total_(total_bytes) {}

  uint64_t total() const { return total_; }
  uint64_t max_per_request() const { return total_ - shared(); }
  Usage usage() const;

 private:
  uint64_t shared() const { return total_ / 4; }

  const uint64_t total_;
  mutable std::mutex mutex_;
  std::condition_variable released_;
  std::multiset<uint64_t> holdings_;  // one for each account
  Usage usage_;
};

// A quarter of the memory that is available now, but at most 2 GiB.
uint64_t default_allowance();

}  // namespace hf2q::server
