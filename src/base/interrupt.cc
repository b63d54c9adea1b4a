#include "base/interrupt.h"

#include <atomic>
#include <csignal>

#include "base/error.h"

namespace hf2q {
namespace {

std::atomic<bool> got_sigint = false;
std::atomic<bool> got_sigterm = false;

void catch_once(int signal) {
  struct sigaction action {};
  action.sa_handler = [](int caught) { (caught == SIGINT ? got_sigint : got_sigterm) = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void catch_interrupts() {
  catch_once(SIGINT);
  catch_once(SIGTERM);
  // These two would kill the process where an ordinary write error can be reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupt_requested() { return got_sigint || got_sigterm; }

void throw_if_interrupted() {
  if (interrupt_requested()) throw Interrupted();
}

bool forgive_ctrl_c() {
  if (got_sigterm) return false;
  got_sigint = false;
  catch_once(SIGINT);
  return true;
}

}  // namespace hf2q
