// Trials in a second process, so that a crash or a hang is only an answer. That process is this
// program again, which must call `serve_if_child` before it does anything else.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "self_check/cases.h"

namespace hf2q::self_check {

enum class Question { kFault, kSpeed, kCpuSpeed, kCompileForFaults, kCompileForSpeeds };

struct Answer {
  std::string fault;  // a crash and a hang are faults too, whatever was asked
  double speed = 0;
  bool is_lasting = true;  // false if the fault may be of the moment, as when memory is short
};

class Child {
 public:
  static constexpr std::chrono::seconds kPatience{60};  // for each answer
  static constexpr std::chrono::seconds kLongPatience{600};

  // A software driver takes many times as long to compile a kernel.
  explicit Child(const portable::Traits& traits)
      : device_(traits.info.id), patience_(traits.is_software ? kLongPatience : kPatience) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { stop(); }

  // Starts a process if none is running. A case's `weights` must come from `sample_blocks`.
  // Only a question of compiling has more than one candidate.
  Answer ask(Question question, const std::vector<Candidate>& candidates,
             const portable::Choices& choices);

 private:
  void start();
  Answer receive();
  int stop();

  DeviceId device_;
  std::chrono::seconds patience_;
  pid_t process_ = -1;
  int socket_ = -1;
};

// If the arguments are those that a Child starts it with, answers until that has gone, and exits.
void serve_if_child(int argc, char** argv);

}  // namespace hf2q::self_check
