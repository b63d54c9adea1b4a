#include "server/limits/request_scope.h"

#include <ctime>
#include <optional>
#include <thread>
#include <utility>

#include "base/system.h"
#include "server/outages.h"

namespace hf2q::server {
namespace {

// Of processor time. An agent's turn with a few hundred kilobytes of history takes a tenth of this.
constexpr std::chrono::milliseconds kUnpacedWork(100);

constexpr std::chrono::milliseconds kLookAgain(50);
constexpr double kMemoryWaitSeconds = 120;

// After a request that has used this much, the allocator is told to give up what it has kept.
constexpr uint64_t kLargeRequestBytes = uint64_t{64} << 20;

std::chrono::nanoseconds thread_processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

RequestScope::RequestScope(const HttpExchange& exchange, Allowance& allowance, Pacer& pacer,
                           const std::atomic<bool>& draining)
    : exchange_(exchange),
      account_(allowance),
      pacer_(pacer),
      draining_(draining),
      paid_until_(thread_processor_time() + kUnpacedWork) {}

RequestScope::~RequestScope() {
  if (acquired_bytes_ >= kLargeRequestBytes) return_free_memory();
}

void RequestScope::check_wanted() { exchange_.throw_if_client_gone(); }

void RequestScope::pace() {
  const std::chrono::nanoseconds used = thread_processor_time();
  if (used <= paid_until_) return;
  const Pacer::Clock::time_point resume = pacer_.charge(used - std::exchange(paid_until_, used));
  do {
    check_worth_waiting();
    std::this_thread::sleep_until(std::min(resume, Pacer::Clock::now() + kLookAgain));
  } while (Pacer::Clock::now() < resume);
}

void RequestScope::acquire(uint64_t bytes) {
  std::optional<Deadline> deadline;
  account_.acquire(bytes, [&] {
    check_worth_waiting();
    if (!deadline) deadline = seconds_from_now(kMemoryWaitSeconds);
    if (Deadline::clock::now() < *deadline) return;
    throw HttpError(429, "the memory that this request needs is held by others", "memory_busy");
  });
  acquired_bytes_ += bytes;
}

void RequestScope::check_worth_waiting() const {
  exchange_.throw_if_client_gone();
  if (draining_) throw shutting_down();
}

}  // namespace hf2q::server
