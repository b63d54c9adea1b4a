// The names that the log has mentioned, so that it mentions each once. Safe to use from any thread.
#pragma once

#include <mutex>
#include <set>
#include <string>

namespace hf2q::server {

class LoggedNames {
 public:
  // Whether `name` is to be logged now. Clients choose the names, so only so many ever are.
  bool add(const std::string& name) {
    const std::lock_guard lock(mutex_);
    return names_.size() < kMaxNames && names_.insert(name).second;
  }

 private:
  static constexpr size_t kMaxNames = 4096;

  std::mutex mutex_;
  std::set<std::string> names_;
};

}  // namespace hf2q::server
