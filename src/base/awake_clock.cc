#include "base/awake_clock.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

namespace hf2q {
namespace {

using std::chrono::steady_clock;

// No system clock leaves out a SIGSTOP. So a thread reads this one at every tick, and a longer gap
// between two readings means that the process did not run.
constexpr std::chrono::milliseconds kTick(40);
constexpr AwakeClock::duration kMaxGap = 2 * kTick;

class AwakeTime {
 public:
  AwakeTime() {
    std::thread([this] {
      for (;; std::this_thread::sleep_for(kTick)) read();
    }).detach();
  }

  AwakeClock::time_point read() {
    const std::lock_guard lock(mutex_);
    const steady_clock::time_point now = steady_clock::now();
    return time_ += std::min<AwakeClock::duration>(now - std::exchange(last_read_, now), kMaxGap);
  }

 private:
  std::mutex mutex_;
  steady_clock::time_point last_read_ = steady_clock::now();
  AwakeClock::time_point time_;
};

}  // namespace

AwakeClock::time_point AwakeClock::now() {
  static auto* const time = new AwakeTime;  // its thread outlives `main`
  return time->read();
}

}  // namespace hf2q
