// What each request is doing now, for the dashboard and /hf2q/v1/runtime. It holds counts, never
// content. Safe to use from any thread.
#pragma once

#include <list>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/stopwatch.h"

namespace hf2q::server {

enum class Phase {
  kReading,  // its body
  kLoading,  // its model, or waiting for room to
  kWorking,  // on anything but generation: a template, tokens, an embedding
  kQueued,
  kPrefill,
  kDecode,
};

std::string_view phase_name(Phase phase);

// Tokens are summed over a request's choices.
struct RequestProgress {
  Phase phase = Phase::kReading;
  int64_t prompt_tokens = 0;
  int64_t prefilled_tokens = 0;  // cached ones included
  int64_t generated_tokens = 0;
};

struct ActiveRequest {
  std::string id;
  std::string_view route;
  std::string model;  // empty until it is known
  RequestProgress progress;
  Stopwatch age;
};

class Activity {
 public:
  // A request is listed for as long as this lives.
  class Entry {
   public:
    Entry(Activity& activity, std::string id, std::string_view route);
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry();

    void set_model(const std::string& model);
    void report(const RequestProgress& progress);
    double seconds() const { return request_->age.seconds(); }

   private:
    Activity& activity_;
    std::list<ActiveRequest>::iterator request_;
  };

  // Oldest first.
  std::vector<ActiveRequest> requests() const;

 private:
  mutable std::mutex mutex_;
  std::list<ActiveRequest> requests_;
};

}  // namespace hf2q::server
