#include "server/limits/allowance.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/system.h"
#include "server/http/error.h"

namespace hf2q::server {
namespace {

constexpr uint64_t kSmallBytes = uint64_t{1} << 20;
constexpr std::chrono::milliseconds kLookAgain(50);

HttpError too_costly(uint64_t bytes, uint64_t max_bytes) {
  return {
      413,
      fmt::format("this request needs at least {} of memory, and the server's --request-memory "
                  "leaves one request {}; send less text, smaller images or schemas, or ask for "
                  "fewer choices or log-probabilities",
                  format_bytes(bytes), format_bytes(max_bytes)),
      "request_too_costly"};
}

}  // namespace

Allowance::Account::Account(Allowance& allowance) : allowance_(allowance) {
  const std::lock_guard lock(allowance_.mutex_);
  allowance_.preparing_.insert(0);
}

Allowance::Account::~Account() {
  const std::lock_guard lock(allowance_.mutex_);
  update(0, true);
}

void Allowance::Account::acquire(uint64_t bytes, FunctionRef<void()> while_waiting) {
  std::unique_lock lock(allowance_.mutex_);
  if (bytes > allowance_.max_per_request() - held_) {
    throw too_costly(held_ + bytes, allowance_.max_per_request());
  }
  while (!may_hold(held_ + bytes)) {
    ++allowance_.usage_.waiting;
    allowance_.released_.wait_for(lock, kLookAgain);
    --allowance_.usage_.waiting;
    while_waiting();
  }
  update(held_ + bytes, is_in_engine_);
}

void Allowance::Account::release(uint64_t bytes) {
  const std::lock_guard lock(allowance_.mutex_);
  update(held_ - bytes, is_in_engine_);
}

void Allowance::Account::set_in_engine(bool is_in_engine) {
  const std::lock_guard lock(allowance_.mutex_);
  update(held_, is_in_engine);
}

bool Allowance::Account::may_hold(uint64_t bytes) const {
  const uint64_t total = allowance_.total_;
  const uint64_t used = allowance_.usage_.bytes - held_ + bytes;
  if (is_in_engine_) return used <= total;
  const uint64_t max_left_free = total / 16;
  if (used + std::min(total / 64 + 2 * bytes, max_left_free) > total) return false;

  // To become the largest holder, a request puts the one that was among those that share.
  const uint64_t largest = *allowance_.preparing_.rbegin();
  if (held_ == largest) return true;
  const uint64_t shared = total - allowance_.max_per_request() - max_left_free;
  const uint64_t sharing = std::min(bytes, largest);
  const uint64_t in_shared = allowance_.preparing_bytes_ - held_ - largest + sharing;
  return in_shared + (bytes <= kSmallBytes ? 0 : std::max(2 * sharing, shared / 8)) <= shared;
}

void Allowance::Account::update(uint64_t bytes, bool is_in_engine) {
  if (!is_in_engine_) {
    allowance_.preparing_.erase(allowance_.preparing_.find(held_));
    allowance_.preparing_bytes_ -= held_;
  }
  if (!is_in_engine) {
    allowance_.preparing_.insert(bytes);
    allowance_.preparing_bytes_ += bytes;
  }
  if (bytes < held_ || is_in_engine != is_in_engine_) allowance_.released_.notify_all();
  allowance_.usage_.bytes += bytes - held_;
  held_ = bytes;
  is_in_engine_ = is_in_engine;
}

Allowance::Usage Allowance::usage() const {
  const std::lock_guard lock(mutex_);
  return usage_;
}

uint64_t default_allowance() { return std::min(available_memory() / 4, uint64_t{2} << 30); }

}  // namespace hf2q::server
