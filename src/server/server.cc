#include "server/server.h"

#include <cstdlib>
#include <map>
#include <thread>

#include "base/interrupt.h"
#include "base/log.h"
#include "base/log_footer.h"
#include "base/strings.h"
#include "server/dashboard.h"
#include "server/service.h"

namespace hf2q::server {
namespace {

// A signal handler can only set a flag, so the main thread looks at it now and then.
constexpr std::chrono::duration<double> kNap(0.05);
constexpr int kNapsPerFrame = 5;

// What the main thread does while others serve: it measures speeds, draws the dashboard, and
// notices an engine that has work and takes no step. For that it counts naps rather than read the
// clock, so that a process which was suspended is not taken for hung.
class Monitor {
 public:
  Monitor(const ServerSettings& settings, const ModelPool& pool, const Service& service,
          std::string url)
      : settings_(settings), pool_(pool), service_(service), url_(std::move(url)) {}

  void nap() {
    std::this_thread::sleep_for(kNap);
    std::vector<std::string> newly_hung;
    pool_.for_each([&](const PooledModel& model) {
      if (!model.loaded) return;
      const EngineStatistics now = model.loaded->statistics();
      model.loaded->speed.sample(now);
      if (still_seconds(model.source.id, now) > settings_.step_seconds &&
          !model.loaded->hung.exchange(true)) {
        newly_hung.push_back(model.source.id);
      }
    });
    for (const std::string& id : newly_hung) {
      found_a_hang_ = true;
      log::error("{} took no step for {} s, so every request fails from now on", id,
                 settings_.step_seconds);
    }
    if (settings_.dashboard && naps_++ % kNapsPerFrame == 0) {
      draw_dashboard(fmt::format("{} is {}", url_, state()), pool_, service_.activity());
    }
  }

  bool found_a_hang() const { return found_a_hang_; }

 private:
  struct Stillness {
    uint64_t steps = 0;
    double seconds = 0;
  };

  double still_seconds(const std::string& model, const EngineStatistics& now) {
    Stillness& seen = stillness_[model];
    const bool stands_still = now.running + now.waiting > 0 && now.steps == seen.steps;
    seen = {now.steps, stands_still ? seen.seconds + kNap.count() : 0};
    return seen.seconds;
  }

  std::string_view state() const {
    if (!pool_.healthy()) return "refusing requests, since the device has failed";
    return service_.is_draining() ? "draining" : "ready";
  }

  const ServerSettings& settings_;
  const ModelPool& pool_;
  const Service& service_;
  const std::string url_;
  std::map<std::string, Stillness> stillness_;
  uint64_t naps_ = 0;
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

void drain(Service& service, Monitor& monitor, double seconds) {
  service.drain();
  log::info("shutting down; running requests have {} s to finish", seconds);
  const Deadline deadline = seconds_from_now(seconds);
  while (service.active_requests() > 0 && Deadline::clock::now() < deadline) monitor.nap();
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
  Monitor monitor(settings, pool, service, url);
  while (!interrupt_requested() && !service.is_draining()) monitor.nap();
  drain(service, monitor, settings.drain_seconds);
  log::set_footer({});
  pool.close();
  // Destroying a hung engine would wait for its thread.
  if (monitor.found_a_hang()) std::_Exit(EXIT_FAILURE);
}

}  // namespace hf2q::server
