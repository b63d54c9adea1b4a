// Hands a queue's lists to the device in order, on a thread of its own. So the thread that launches
// steps waits neither for Metal to encode them, nor for a call on the host that comes between two.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "backends/portable/device.h"

namespace hf2q::portable {

// Any of its parts may be absent.
struct Job {
  std::function<void()> host_call;  // first, once all earlier jobs have ended
  uint64_t overlapped = 0;          // but for this many of the latest
  std::shared_ptr<const Commands> commands;
  std::string label;  // for a message, if they fail
  // Called by whoever sees that they have ended, in the order of the jobs.
  std::function<void(const Submission* submission)> on_end;
};

class Submitter {
 public:
  explicit Submitter(Device& device);
  ~Submitter();

  // Jobs are numbered from 1.
  uint64_t add(Job job);
  uint64_t last() const { return added_; }

  // Returns once that job and all before it have ended, whether or not they failed.
  void wait_for(uint64_t number);

  bool is_busy();

  // Throws the earliest failure that has not been thrown yet, if it is of that job or one before.
  void throw_failure(uint64_t number);

 private:
  struct Running {
    Job job;
    std::unique_ptr<Submission> submission;
  };

  void serve();
  void retire(uint64_t number);
  void note_failure(uint64_t number, const Job& job, const Error& error);

  Device& device_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> waiting_;
  std::deque<std::shared_ptr<const Running>> running_;
  uint64_t added_ = 0;
  uint64_t submitted_ = 0;
  uint64_t retired_ = 0;
  std::exception_ptr failure_;
  uint64_t failed_job_ = 0;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace hf2q::portable
