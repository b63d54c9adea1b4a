#include "base/work_scope.h"

#include <utility>

namespace hf2q {
namespace {

thread_local WorkScope* current_scope = nullptr;

}  // namespace

WorkScope::WorkScope() : outer_(std::exchange(current_scope, this)) {}

WorkScope::~WorkScope() { current_scope = outer_; }

void throw_if_cancelled() {
  if (current_scope) current_scope->pace();
  throw_if_wait_cancelled();
}

void throw_if_wait_cancelled() {
  if (current_scope) current_scope->check_wanted();
}

MemoryReservation::~MemoryReservation() {
  if (bytes_ > 0) scope_->release(bytes_);
}

void MemoryReservation::grow(uint64_t bytes) {
  if (!scope_) scope_ = current_scope;
  if (!scope_ || bytes == 0) return;
  scope_->acquire(bytes);
  bytes_ += bytes;
}

void reserve_until_done(uint64_t bytes) {
  if (current_scope && bytes > 0) current_scope->acquire(bytes);
}

}  // namespace hf2q
