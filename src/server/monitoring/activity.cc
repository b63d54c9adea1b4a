#include "server/monitoring/activity.h"

#include <array>

namespace hf2q::server {

std::string_view phase_name(Phase phase) {
  constexpr std::array<std::string_view, 6> kNames = {"reading", "loading", "working",
                                                      "queued",  "prefill", "decode"};
  return kNames.at(static_cast<size_t>(phase));
}

Activity::Entry::Entry(Activity& activity, std::string id, std::string_view route)
    : activity_(activity) {
  const std::lock_guard lock(activity_.mutex_);
  request_ =
      activity_.requests_.insert(activity_.requests_.end(), {.id = std::move(id), .route = route});
}

Activity::Entry::~Entry() {
  const std::lock_guard lock(activity_.mutex_);
  activity_.requests_.erase(request_);
}

void Activity::Entry::set_model(const std::string& model) {
  const std::lock_guard lock(activity_.mutex_);
  request_->model = model;
}

void Activity::Entry::report(const RequestProgress& progress) {
  const std::lock_guard lock(activity_.mutex_);
  request_->progress = progress;
}

std::vector<ActiveRequest> Activity::requests() const {
  const std::lock_guard lock(mutex_);
  return {requests_.begin(), requests_.end()};
}

}  // namespace hf2q::server
