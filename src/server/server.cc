#include "server/server.h"

#include <csignal>
#include <cstdlib>
#include <optional>
#include <thread>

#include "base/function_ref.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/log_terminal.h"
#include "base/strings.h"
#include "base/system.h"
#include "server/ids.h"
#include "server/monitoring/dashboard.h"
#include "server/monitoring/hang_watch.h"
#include "server/service.h"

namespace hf2q::server {
namespace {

// A signal handler can only set a flag, so the main thread looks at it now and then.
constexpr std::chrono::duration<double> kNap(0.05);
constexpr int kNapsPerFrame = 5;
constexpr int kNapsPerFileCheck = 20;

void sample_speeds(const ModelPool& pool) {
  pool.for_each([](const PooledModel& model) {
    if (model.loaded) model.loaded->speed.sample(model.loaded->statistics());
  });
}

std::string_view state_of(const ModelPool& pool, const Service& service) {
  if (!pool.healthy()) return "refusing requests, since the device has failed";
  return service.is_draining() ? "draining" : "ready";
}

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

void drain(Service& service, FunctionRef<void()> nap, double seconds) {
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
  keep_little_free_memory();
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

  HangWatch watch(pool, settings.step_seconds);
  uint64_t naps = 0;
  const auto nap = [&] {
    std::this_thread::sleep_for(kNap);
    sample_speeds(pool);
    watch.look(kNap.count());
    if (naps % kNapsPerFileCheck == 0) pool.unload_idle();
    if (naps++ % kNapsPerFrame == 0 && settings.dashboard) {
      draw_dashboard(fmt::format("{} is {}", url, state_of(pool, service)), pool,
                     service.activity());
    }
  };
  while (!interrupt_requested() && !service.is_draining()) nap();
  drain(service, nap, settings.drain_seconds);
  log::set_footer({});
  pool.close();
  // Only an interrupt ends a pull, whose thread would be waited for.
  if (pool.catalog().pull && !interrupt_requested()) std::raise(SIGINT);
  // Destroying a hung engine would wait for its thread.
  if (watch.found_a_hang()) std::_Exit(EXIT_FAILURE);
}

struct PrivateServer::Parts {
  explicit Parts(ModelCatalog catalog) : pool(std::move(catalog), settings.switch_seconds) {}

  const ServerSettings settings{.listen = {.port = 0}, .access = {.token = make_id("")}};
  std::optional<log::Hush> hush;
  ModelPool pool;
  Service service{settings, pool};
  const HttpServer http{settings.listen, settings.limits, service};
};

PrivateServer::PrivateServer(ModelCatalog catalog)
    : parts_(std::make_unique<Parts>(std::move(catalog))) {
  parts_->pool.open();
  parts_->hush.emplace();
  parts_->service.start();
}

PrivateServer::~PrivateServer() = default;

std::string PrivateServer::url() const { return parts_->http.listener().url(); }

const std::string& PrivateServer::token() const { return parts_->settings.access.token; }

}  // namespace hf2q::server
