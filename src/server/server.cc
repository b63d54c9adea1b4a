#include "server/server.h"

#include <cstdlib>
#include <thread>

#include "base/interrupt.h"
#include "base/log.h"
#include "server/service.h"

namespace hf2q::server {
namespace {

// A signal handler can only set a flag, so the main thread looks at it now and then.
constexpr std::chrono::duration<double> kNap(0.05);

void nap() { std::this_thread::sleep_for(kNap); }

// Notices an engine that has work and takes no step. It counts naps rather than read the clock, so
// that a process which was suspended is not taken for hung.
class Watchdog {
 public:
  Watchdog(ServedModel& model, double limit_seconds)
      : model_(model), limit_seconds_(limit_seconds) {}

  void after_nap() {
    const EngineStatistics now = model_.statistics();
    const bool stands_still = now.running + now.waiting > 0 && now.steps == steps_;
    steps_ = now.steps;
    still_seconds_ = stands_still ? still_seconds_ + kNap.count() : 0;
    if (still_seconds_ > limit_seconds_ && !model_.hung.exchange(true)) {
      log::error("the engine took no step for {} s, so every request fails from now on",
                 limit_seconds_);
    }
  }

 private:
  ServedModel& model_;
  double limit_seconds_;
  uint64_t steps_ = 0;
  double still_seconds_ = 0;
};

void drain(Service& service, double seconds) {
  service.drain();
  log::info("shutting down; running requests have {} s to finish", seconds);
  const Deadline deadline = seconds_from_now(seconds);
  while (service.active_requests() > 0 && Deadline::clock::now() < deadline) nap();
  if (const int left = service.active_requests(); left > 0) {
    log::warning("requests cut off: {}", left);
  }
}

}  // namespace

void run_server(const ServerSettings& settings, const std::function<LoadedModel()>& load) {
  std::optional<ServedModel> model;  // first, so that it outlives every request
  Service service(settings);
  const HttpServer http(settings.listen, settings.limits, service);
  const std::string url = http.listener().url();
  log::info("listening on {}", url);
  if (http.listener().is_loopback() || !settings.access.token.empty()) {
    service.allow_shutdown();
  } else {
    log::warning("anyone who can reach {} can use the model; set --auth-token", url);
  }

  service.set_model(model.emplace(load()));
  log::info("serving {} on {}", model->id, url);
  Watchdog watchdog(*model, settings.step_seconds);
  while (!interrupt_requested() && !service.is_draining()) {
    nap();
    watchdog.after_nap();
  }
  drain(service, settings.drain_seconds);
  if (model->hung) std::_Exit(EXIT_FAILURE);  // destroying the engine would wait for its thread
}

}  // namespace hf2q::server
