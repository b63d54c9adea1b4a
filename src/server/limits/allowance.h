// The memory that all requests share: for bodies and their JSON, templates, tokens, grammars,
// images and replies. A request takes more as it goes, and waits while it holds some. Three rules
// keep that free of deadlock, and fair:
//
// - A request that is in the engine takes whatever is free. It grows only by little, and the others
//   always leave some, so it finishes.
// - Of those that are still being prepared, the one that holds most waits only for those. It may
//   have three quarters of the total.
// - The rest share a smaller part. One that is not small must leave twice what it holds free, so
//   however many costly requests wait, there is room for cheaper ones.
//
// Safe to use from any thread.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <set>

#include "base/function_ref.h"

namespace hf2q::server {

// Upper estimates of the memory that the parts of a request and its reply take, with their copies
// on the way to the engine or the client. Routes reserve them before they make those parts.
constexpr uint64_t kBytesPerHeldToken = 16;
constexpr uint64_t kBytesPerReplyToken = 160;  // with its text
constexpr uint64_t kBytesPerSentByte = 8;      // of text, which may need escapes
constexpr uint64_t kBytesPerSentNumber = 64;
constexpr uint64_t kBytesPerSentLogprob = 400;  // with its token's text
constexpr uint64_t kBytesPerChoice = 8192;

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

    void set_in_engine(bool is_in_engine);

   private:
    bool may_hold(uint64_t bytes) const;
    void update(uint64_t bytes, bool is_in_engine);

    Allowance& allowance_;
    uint64_t held_ = 0;
    bool is_in_engine_ = false;
  };

  struct Usage {
    uint64_t bytes = 0;
    int waiting = 0;  // requests
  };

  explicit Allowance(uint64_t total_bytes) : total_(total_bytes) {}

  uint64_t total() const { return total_; }
  uint64_t max_per_request() const { return total_ / 4 * 3; }
  Usage usage() const;

 private:
  const uint64_t total_;
  mutable std::mutex mutex_;
  std::condition_variable released_;
  std::multiset<uint64_t> preparing_;  // what each account holds that is not in the engine
  uint64_t preparing_bytes_ = 0;
  Usage usage_;
};

// A quarter of the memory that is available now, but at most 2 GiB.
uint64_t default_allowance();

}  // namespace hf2q::server
