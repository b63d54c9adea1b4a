// The clock of timeouts. It stands still while the process is stopped or the machine sleeps, so
// nobody is blamed for time in which we could not have served them.
#pragma once

#include <chrono>

namespace hf2q {

struct AwakeClock {
  using duration = std::chrono::nanoseconds;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = std::chrono::time_point<AwakeClock>;
  static constexpr bool is_steady = false;

  static time_point now();
};

}  // namespace hf2q
