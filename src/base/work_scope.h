// Lets work whose cost a client chooses (tokenizing, rendering, decoding) be stopped, and wait for
// its memory, wherever it is called from. A server opens a scope on the thread of each request. On
// a thread with no scope, nothing here waits or throws.
//
// What a scope throws is never an `Error`, so code that handles bad input lets it pass.
#pragma once

#include <cstdint>

namespace hf2q {

// Governs the thread that made it, for as long as it lives.
class WorkScope {
 public:
  WorkScope();
  WorkScope(const WorkScope&) = delete;
  WorkScope& operator=(const WorkScope&) = delete;
  virtual ~WorkScope();

  // Throws if nobody wants the result any more.
  virtual void check_wanted() = 0;

  // Waits for a while if the thread has had more than its share of the processors.
  virtual void pace() = 0;

  // Waits until the thread may use so much more memory, or throws.
  virtual void acquire(uint64_t bytes) = 0;
  virtual void release(uint64_t bytes) = 0;

 private:
  WorkScope* outer_;
};

// For work that a request sets off but that is not its own, such as loading a model.
class UngovernedScope final : public WorkScope {
  void check_wanted() override {}
  void pace() override {}
  void acquire(uint64_t /*bytes*/) override {}
  void release(uint64_t /*bytes*/) override {}
};

// Long work calls this every few milliseconds. It may wait, so hold no lock.
void throw_if_cancelled();

// For a thread that is only waiting. It returns at once.
void throw_if_wait_cancelled();

// As `throw_if_cancelled`, for a tight loop, which calls `tick` in every pass.
class CancellationPoll {
 public:
  void tick() {
    if (++ticks_ == 0) throw_if_cancelled();
  }

 private:
  uint16_t ticks_ = 0;
};

// Memory that is about to be used. Reserving may wait, so hold no lock. It must not outlive its
// thread's scope.
class MemoryReservation {
 public:
  explicit MemoryReservation(uint64_t bytes = 0) { grow(bytes); }
  MemoryReservation(const MemoryReservation&) = delete;
  MemoryReservation& operator=(const MemoryReservation&) = delete;
  ~MemoryReservation();

  void grow(uint64_t bytes);

 private:
  WorkScope* scope_ = nullptr;
  uint64_t bytes_ = 0;
};

// As a reservation, for memory that stays in use until the scope ends.
void reserve_until_done(uint64_t bytes);

}  // namespace hf2q
