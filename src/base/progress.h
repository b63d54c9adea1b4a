// A progress bar with the time left, on stderr. It draws only on a terminal, and erases itself.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace hf2q {

class Progress {
 public:
  Progress(const std::string& label, uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // Any thread may call this.
  void advance(uint64_t amount);

 private:
  using Clock = std::chrono::steady_clock;

  void draw(Clock::time_point now) const;

  std::string label_;
  uint64_t total_;
  uint64_t done_ = 0;
  bool on_terminal_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point last_sampled_ = started_;
  std::mutex mutex_;
};

}  // namespace hf2q
