#include "base/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "base/strings.h"

namespace hf2q {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval(100);
constexpr size_t kBarWidth = 24;

std::string format_duration(double seconds) {
  const auto whole = static_cast<int64_t>(seconds) + 1;
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

// Wrapping is off meanwhile, since a carriage return cannot undo a wrapped line.
void replace_line(const std::string& text) {
  std::fputs(("\r\x1b[?7l" + text + "\x1b[K\x1b[?7h").c_str(), stderr);
}

}  // namespace

Progress::Progress(const std::string& label, uint64_t total)
    : label_(printable(label)), total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (last_sampled_ != started_) replace_line("");
}

void Progress::advance(uint64_t amount) {
  if (!on_terminal_ || amount == 0) return;
  const std::lock_guard lock(mutex_);
  done_ += amount;
  const Clock::time_point now = Clock::now();
  if (now - last_sampled_ < kRedrawInterval) return;
  last_sampled_ = now;
  draw(now);
}

void Progress::draw(Clock::time_point now) const {
  const uint64_t total = std::max(total_, done_);
  const double share = static_cast<double>(done_) / static_cast<double>(total);
  const double speed =
      static_cast<double>(done_) / std::chrono::duration<double>(now - started_).count();
  const std::string bar(static_cast<size_t>(share * kBarWidth), '=');
  replace_line(fmt::format("{} [{:<{}}] {:3.0f}%, {} left", label_, bar, kBarWidth, share * 100,
                           format_duration(static_cast<double>(total - done_) / speed)));
}

}  // namespace hf2q
