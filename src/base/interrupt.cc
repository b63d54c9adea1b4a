#include "base/interrupt.h"

#include <atomic>
#include <csignal>

#include "base/error.h"

namespace hf2q {
namespace {

std::atomic<bool> requested = false;

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { requested = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // These two would kill the process where an ordinary write error can be reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupt_requested() { return requested; }

void throw_if_interrupted() {
  if (requested) throw Interrupted();
}

}  // namespace hf2q
