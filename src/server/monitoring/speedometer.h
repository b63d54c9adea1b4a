// An engine's tokens per second over the last few seconds, all requests together.
#pragma once

#include <deque>

#include "base/stopwatch.h"
#include "engine/statistics.h"

namespace hf2q::server {

class Speedometer {
 public:
  // Call this several times a second.
  void sample(const EngineStatistics& now) {
    samples_.push_back({clock_.seconds(), now.prefilled_tokens, now.generated_tokens});
    while (samples_.back().time - samples_.front().time > kWindowSeconds) samples_.pop_front();
  }

  double prefill() const { return rate(&Sample::prefilled); }
  double decode() const { return rate(&Sample::generated); }

 private:
  static constexpr double kWindowSeconds = 3;

  struct Sample {
    double time = 0;
    uint64_t prefilled = 0;
    uint64_t generated = 0;
  };

  double rate(uint64_t Sample::*count) const {
    const Sample& first = samples_.front();
    const Sample& last = samples_.back();
    if (last.time == first.time) return 0;
    return static_cast<double>(last.*count - first.*count) / (last.time - first.time);
  }

  Stopwatch clock_;
  std::deque<Sample> samples_ = {Sample()};
};

}  // namespace hf2q::server
