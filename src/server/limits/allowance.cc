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
  held_ = allowance_.holdings_.insert(0);
}

Allowance::Account::~Account() {
  const std::lock_guard lock(allowance_.mutex_);
  allowance_.usage_.bytes -= *held_;
  allowance_.holdings_.erase(held_);
  allowance_.released_.notify_all();
}

void Allowance::Account::acquire(uint64_t bytes, FunctionRef<void()> while_waiting) {
  std::unique_lock lock(allowance_.mutex_);
  if (bytes > allowance_.max_per_request() - *held_) {
    throw too_costly(*held_ + bytes, allowance_.max_per_request());
  }
  while (!may_hold(*held_ + bytes)) {
    ++allowance_.usage_.waiting;
    allowance_.released_.wait_for(lock, kLookAgain);
    --allowance_.usage_.waiting;
    while_waiting();
  }
  hold(*held_ + bytes);
}

void Allowance::Account::release(uint64_t bytes) {
  const std::lock_guard lock(allowance_.mutex_);
  hold(*held_ - bytes);
  allowance_.released_.notify_all();
}

// To become the largest holder, a request puts the one that was among those that share.
bool Allowance::Account::may_hold(uint64_t bytes) const {
  const uint64_t largest = *allowance_.holdings_.rbegin();
  if (*held_ == largest) return true;
  const uint64_t sharing = std::min(bytes, largest);
  const uint64_t in_shared_part = allowance_.usage_.bytes - *held_ - largest + sharing;
  const uint64_t reserve = allowance_.shared() / (bytes - *held_ <= kSmallBytes ? 16 : 8);
  const uint64_t left_free = bytes <= kSmallBytes ? 0 : std::max(2 * sharing, reserve);
  return in_shared_part + left_free <= allowance_.shared();
}

void Allowance::Account::hold(uint64_t bytes) {
  allowance_.usage_.bytes += bytes - *held_;
  auto node = allowance_.holdings_.extract(held_);
  node.value() = bytes;
  held_ = allowance_.holdings_.insert(std::move(node));
}

Allowance::Usage Allowance::usage() const {
  const std::lock_guard lock(mutex_);
  return usage_;
}

uint64_t default_allowance() { return std::min(available_memory() / 4, uint64_t{2} << 30); }

}  // namespace hf2q::server
