#include "server/service.h"

#include <algorithm>
#include <variant>

#include "base/log.h"
#include "base/strings.h"
#include "base/system.h"
#include "server/access.h"
#include "server/limits/request_scope.h"
#include "server/outages.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

// As nginx logs a client that left before any reply.
constexpr int kClientClosedStatus = 499;

// Costly requests get one core in so many.
constexpr int kCoresPerPacedCore = 4;

// The client's own, if it is safe to repeat in a header and a log.
std::string request_id(const RequestHead& head) {
  const std::string_view id = head.header("x-request-id");
  const bool is_plain = std::all_of(id.begin(), id.end(), [](unsigned char c) {
    return std::isalnum(c) || c == '-' || c == '_' || c == '.';
  });
  return !id.empty() && id.size() <= 128 && is_plain ? std::string(id) : make_id("req_");
}

bool speaks_anthropic(const RequestHead& head) {
  return head.path.starts_with("/v1/messages") || head.path.starts_with("/messages") ||
         head.headers.contains("anthropic-version");
}

void respond_json(HttpExchange& exchange, int status, const JsonText& body) {
  exchange.respond(status, "application/json", body.str());
}

void respond_status(HttpExchange& exchange, std::string_view status) {
  respond_json(exchange, 200, json_object({{"status", status}}));
}

JsonText error_json(const RequestHead& head, const HttpError& error) {
  if (head.path.starts_with("/api/")) return ollama_error(error);
  if (head.path.starts_with("/v2/")) return cohere_error(error);
  return speaks_anthropic(head) ? anthropic_error(error) : openai_error(error);
}

// If none of them takes the request's method, the first. Null if there are none.
const Route* route_for(const RequestHead& head, const std::vector<const Route*>& routes) {
  const auto found = std::ranges::find(routes, head.method, &Route::method);
  if (found != routes.end()) return *found;
  return routes.empty() ? nullptr : routes.front();
}

void check_method(HttpExchange& exchange, const Route& route) {
  const RequestHead& head = exchange.head();
  if ((head.method == "HEAD" ? "GET" : head.method) == route.method) return;
  std::vector<std::string> methods;
  for (const Route* each : routes_at(head.path)) methods.emplace_back(each->method);
  exchange.add_header("Allow", join(methods, ", "));
  throw HttpError(405, fmt::format("this route takes {}", join(methods, " or ")));
}

void respond_error(HttpExchange& exchange, const HttpError& error) {
  if (exchange.status() != 0) return;  // too late: the broken-off reply is the client's sign
  if (error.status == 429 || error.status == 503) exchange.add_header("Retry-After", "1");
  if (error.status == 401) exchange.add_header("WWW-Authenticate", "Bearer");
  respond_json(exchange, error.status, error_json(exchange.head(), error));
}

}  // namespace

Service::Service(const ServerSettings& settings, ModelPool& pool)
    : settings_(settings),
      pool_(pool),
      allowance_(settings.request_memory.value_or(default_allowance())),
      pacer_(std::max(1, default_thread_count() / kCoresPerPacedCore)),
      responses_(settings.response_store_bytes) {}

void Service::serve(HttpExchange& exchange) {
  const auto start = std::chrono::steady_clock::now();
  const std::string id = request_id(exchange.head());
  exchange.add_header("x-request-id", id);
  if (speaks_anthropic(exchange.head())) exchange.add_header("request-id", id);
  const Route* route = route_for(exchange.head(), routes_at(exchange.head().path));
  const std::string_view name = route ? route->path : "unknown route";

  int status = kClientClosedStatus;
  std::string fault;
  ++active_requests_;
  try {
    fault = answer(exchange, route, id);
    status = exchange.status();
  } catch (const ClientGone&) {
    log::debug("{}: the client left", id);
  }
  --active_requests_;

  metrics_.count_request(name, status);
  // Probes, scrapes and open pages ask again and again.
  const bool is_routine = route && route->method == "GET";
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  log::write(is_routine ? log::Level::kDebug : log::Level::kInfo,
             fmt::format("{} {} in {:.3f} s, {}{}{:.200}", name, status, elapsed.count(), id,
                         fault.empty() ? "" : ": ", fault));
}

void Service::refuse(HttpExchange& exchange, const HttpError& error) {
  exchange.add_header("x-request-id", request_id(exchange.head()));
  metrics_.count_request("unknown route", error.status);
  respond_error(exchange, error);
}

std::string Service::answer(HttpExchange& exchange, const Route* route, const std::string& id) {
  const auto fail = [&](const HttpError& error) {
    respond_error(exchange, error);
    if (!error.param.empty()) return "the field " + json_quote(error.param);
    return error.code.empty() && error.status == 400 ? "the body" : error.code;
  };
  try {
    check_host_and_origin(exchange, settings_.access);
    if (!route) throw unknown_route(exchange.head().path);
    if (exchange.head().method == "OPTIONS") {
      answer_preflight(exchange);
      return "";
    }
    if (route->needs_token) check_token(exchange.head(), settings_.access);
    check_method(exchange, *route);
    dispatch(exchange, *route, id);
    return "";
  } catch (const HttpError& error) {
    return fail(error);
  } catch (const InputError& error) {
    return fail({400, error.what()});
  } catch (const ClientGone&) {
    throw;
  } catch (const std::exception& error) {
    log::error("a request failed: {}", error.what());
    return fail({500, "the request failed; the server's log says why"});
  }
}

void Service::dispatch(HttpExchange& exchange, const Route& route, const std::string& id) {
  if (const auto* constant = std::get_if<Route::Constant>(&route.serve)) {
    return (*constant)(exchange);
  }
  if (const auto* always = std::get_if<Route::Always>(&route.serve)) {
    return (this->*(*always))(exchange);
  }
  check_ready();
  RequestScope scope(exchange, allowance_, pacer_, draining_);
  const ServerCall call{exchange,  scope,         settings_, metrics_,  pool_,
                        activity_, logged_names_, cards_,    responses_};
  if (const auto* when_ready = std::get_if<Route::WhenReady>(&route.serve)) {
    return (*when_ready)(call);
  }
  const auto& [task, serve, choose] = std::get<Route::WithModel>(route.serve);
  Activity::Entry entry(activity_, id, route.path);
  const Field body = parse_object(exchange.read_body(), "the request body");
  const std::optional<std::string> chosen = choose(call, body, task);
  if (!chosen) return;
  const std::string& model_id = *chosen;
  entry.set_model(model_id);
  entry.report({.phase = Phase::kLoading});
  const ModelLease model = pool_.lease(model_id);
  if (task && model->facts.task != task) {
    throw HttpError(400,
                    fmt::format("the file of the model {} now holds one for {}",
                                json_quote(model_id), task_name(model->facts.task)),
                    "model_not_found", "model");
  }
  entry.report({.phase = Phase::kWorking});
  const Field name = body["model"];
  serve({call, body, model->named(name.is_text() ? name.text() : ""), entry});
}

void Service::check_ready() const {
  if (draining_) throw shutting_down();
  if (!started_) throw still_loading();
  if (!pool_.healthy()) throw device_failed();
}

void Service::serve_readiness(HttpExchange& exchange) {
  check_ready();
  if (pool_.has_lost_every_model()) {
    throw HttpError(503, "the model's files have changed, and cannot be loaded",
                    "model_load_failed");
  }
  respond_status(exchange, "ready");
}

void Service::serve_metrics(HttpExchange& exchange) {
  exchange.respond(200, "text/plain; version=0.0.4; charset=utf-8",
                   metrics_.render(pool_, allowance_));
}

void Service::serve_shutdown(HttpExchange& exchange) {
  if (!shutdown_allowed_) {
    throw HttpError(403, "beyond loopback, /shutdown works only with --auth-token");
  }
  if (!started_) throw still_loading();
  drain();
  respond_status(exchange, "draining");
}

}  // namespace hf2q::server
