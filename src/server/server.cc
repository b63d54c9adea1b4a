#include "server/server.h"

#include <cstdlib>
#include <map>
#include <thread>

#include "base/interrupt.h"
#include "base/log.h"
#include "base/strings.h"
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
  Watchdog(const ModelPool& pool, double limit_seconds)
      : pool_(pool), limit_seconds_(limit_seconds) {}

  void after_nap() {
    pool_.for_each([this](const PooledModel& model) {
      if (model.loaded) watch(*model.loaded);
    });
  }

  bool found_a_hang() const { return found_a_hang_; }

 private:
  struct Progress {
    uint64_t steps = 0;
    double still_seconds = 0;
  };

  void watch(ServedModel& model) {
    const EngineStatistics now = model.statistics();
    Progress& seen = progress_[model.id];
    const bool stands_still = now.running + now.waiting > 0 && now.steps == seen.steps;
    seen = {now.steps, stands_still ? seen.still_seconds + kNap.count() : 0};
    if (seen.still_seconds > limit_seconds_ && !model.hung.exchange(true)) {
      found_a_hang_ = true;
      log::error("{} took no step for {} s, so every request fails from now on", model.id,
                 limit_seconds_);
    }
  }

  const ModelPool& pool_;
  double limit_seconds_;
  std::map<std::string, Progress> progress_;
  bool found_a_hang_ = false;
};

// Their ids if all are loaded, and else their number.
std::string describe_models(const ModelPool& pool) {
  std::vector<std::string> loaded;
  size_t count = 0;
  pool.for_each([&](const PooledModel& model) {
    ++count;
    if (model.loaded) loaded.push_back(model.source.id);
  });
  if (count > 0 && count == loaded.size()) return join(loaded, " and ");
  return fmt::format("{} model{}, loaded on demand,", count, count == 1 ? "" : "s");
}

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

void run_server(const ServerSettings& settings, ModelCatalog catalog) {
  ModelPool pool(std::move(catalog), settings.switch_seconds);
  Service service(settings, pool);
  const HttpServer http(settings.listen, settings.limits, service);
  const std::string url = http.listener().url();
  log::info("listening on {}", url);
  if (http.listener().is_loopback() || !settings.access.token.empty()) {
    service.allow_shutdown();
  } else {
    log::warning("anyone who can reach {} can use the model; set --auth-token", url);
  }

  pool.open();
  service.start();
  log::info("serving {} on {}", describe_models(pool), url);
  Watchdog watchdog(pool, settings.step_seconds);
  while (!interrupt_requested() && !service.is_draining()) {
    nap();
    watchdog.after_nap();
  }
  drain(service, settings.drain_seconds);
  pool.close();
  // Destroying a hung engine would wait for its thread.
  if (watchdog.found_a_hang()) std::_Exit(EXIT_FAILURE);
}

}  // namespace hf2q::server
