#include "cli/commands/serve.h"

#include <cstdlib>
#include <memory>

#include "base/error.h"
#include "base/log_terminal.h"
#include "base/strings.h"
#include "cli/commands/commands.h"
#include "cli/flags/reply_flags.h"
#include "cli/served_models.h"
#include "hub/http.h"
#include "resolve/resolve_model.h"
#include "runtime/load_model.h"
#include "server/server.h"

namespace hf2q {
namespace {

using namespace server;

// Text flags go straight into `settings`; the rest are turned into it by `settings_from`.
struct ServeFlags {
  EngineFlags engine;
  PoolFlags pool;
  ServerSettings settings;
  chat::ReplyOptions sampling;
  std::optional<int64_t> port;
  std::string max_body_size;
  std::string request_memory;
  std::string response_store_size;
  std::optional<int64_t> max_connections;
  std::optional<double> client_timeout;
  std::optional<double> idle_timeout;
  std::optional<double> drain_timeout;
  std::optional<double> step_timeout;
  std::optional<double> switch_timeout;
  std::string operator_ui = "auto";
  std::string overflow_policy = "reject";
  std::string keep_alive = "event";
  std::optional<double> keep_alive_interval;
  std::optional<int64_t> default_thinking_budget;
};

std::vector<Flag> server_flags(ServeFlags& flags) {
  ServerSettings& settings = flags.settings;
  constexpr double kDay = 86400;
  return {
      {"--host", "The address to listen on (default: 127.0.0.1)", &settings.listen.host},
      {"--port", "The port; 0 picks a free one (default: 8081)", &flags.port, 0, 65535},
      {"--auth-token", "The token that clients must send (default: $HF2Q_AUTH_TOKEN)",
       &settings.access.token},
      {"--cors-origin", "An origin whose web pages may call, or *; repeatable",
       &settings.access.origins},
      {"--allowed-host", "A name that clients may reach this server by, or *; repeatable",
       &settings.access.hosts},
      {"--tls-cert", "A PEM certificate chain, to serve HTTPS", &settings.listen.tls_certificate},
      {"--tls-key", "Its PEM private key", &settings.listen.tls_key},
      {"--max-body-size", "The largest request (default: 32MiB)", &flags.max_body_size},
      {"--request-memory",
       "For the bodies, images and replies of all requests (default: a quarter of what is free, up "
       "to 2GiB)",
       &flags.request_memory},
      {"--response-store-size",
       "Memory for the replies that /v1/responses stores; 0 stores none (default: 256MiB)",
       &flags.response_store_size},
      {"--max-connections", "Most open connections (default: 1024)", &flags.max_connections, 1,
       65536},
      {"--client-timeout", "Seconds that a client may stall, sending or reading (default: 30)",
       &flags.client_timeout, 0.01, kDay},
      {"--idle-timeout", "Seconds that an unused connection stays open (default: 120)",
       &flags.idle_timeout, 0.01, kDay},
      {"--drain-timeout", "Seconds that requests get to finish at shutdown (default: 30)",
       &flags.drain_timeout, 0, kDay},
      {"--step-timeout", "Seconds after which a step counts as hung (default: 600)",
       &flags.step_timeout, 0.1, kDay},
      {"--switch-timeout", "Seconds that a model waits for busy ones to make room (default: 30)",
       &flags.switch_timeout, 0, kDay},
      {"--operator-ui", "dashboard, plain, or auto: the dashboard on a terminal (default: auto)",
       &flags.operator_ui},
      {"--allow-image-urls", "Fetch the images that requests name by HTTP address",
       &flags.settings.allow_image_urls},
      {"--overflow-policy",
       "For a prompt that is too long: reject (default), truncate-left or summarize",
       &flags.overflow_policy},
      {"--keep-alive", "What a silent stream sends: event, comment or off (default: event)",
       &flags.keep_alive},
      {"--keep-alive-interval", "After how many seconds of silence (default: 2)",
       &flags.keep_alive_interval, 0.01, kDay},
      {"--default-thinking-token-budget", "Most reasoning tokens, if a request sets no limit",
       &flags.default_thinking_budget},
      {"--reasoning-field", "Its name in chat replies: reasoning_content (default) or reasoning",
       &settings.reasoning_field},
      {"--keep-billing-header", "Leave Claude Code's x-anthropic-billing-header in the prompt",
       &settings.keep_billing_header},
  };
}

// A variable that is set and empty is a mistake, and must not be taken for "no token".
std::string token_from(std::string token) {
  if (token.empty()) {
    const char* variable = std::getenv("HF2Q_AUTH_TOKEN");
    if (!variable) return "";
    token = variable;
  }
  if (token.empty() || !hub::is_visible_ascii(token)) {
    throw UsageError("--auth-token or HF2Q_AUTH_TOKEN must be visible ASCII, and not empty");
  }
  return token;
}

// An entry in any other form could never match what a client sends.
void check_lists(const AccessSettings& access) {
  for (const std::string& origin : access.origins) {
    const size_t scheme_end = origin.find("://");
    if (origin != "*" && (scheme_end == origin.npos || origin.rfind('/') != scheme_end + 2)) {
      throw UsageError("--cors-origin takes * or scheme://host[:port], not \"{}\"", origin);
    }
  }
  for (const std::string& host : access.hosts) {
    if (host.find_first_of(":/") != host.npos) {
      throw UsageError("--allowed-host takes a name with no scheme or port, not \"{}\"", host);
    }
  }
}

bool wants_dashboard(const std::string& operator_ui) {
  choice_of("--operator-ui", operator_ui, {"auto", "dashboard", "plain"});
  if (operator_ui == "dashboard" && !log::can_show_footer()) {
    throw UsageError("--operator-ui dashboard needs a text log on a terminal that TERM describes");
  }
  return operator_ui != "plain" && log::can_show_footer();
}

ServerSettings settings_from(const ServeFlags& flags) {
  ServerSettings settings = flags.settings;
  const auto take = []<typename T>(const auto& flag, T& setting) {
    if (flag) setting = static_cast<T>(*flag);
  };
  take(flags.port, settings.listen.port);
  take(flags.max_connections, settings.limits.max_connections);
  take(flags.client_timeout, settings.limits.client_seconds);
  take(flags.idle_timeout, settings.limits.idle_seconds);
  take(flags.step_timeout, settings.step_seconds);
  take(flags.switch_timeout, settings.switch_seconds);
  take(flags.drain_timeout, settings.drain_seconds);
  take(flags.keep_alive_interval, settings.keep_alive_seconds);
  take(flags.default_thinking_budget, settings.default_thinking_budget);
  if (!flags.max_body_size.empty())
    settings.limits.max_body_bytes = parse_bytes(flags.max_body_size);
  if (!flags.request_memory.empty()) settings.request_memory = parse_bytes(flags.request_memory);
  if (!flags.response_store_size.empty()) {
    settings.response_store_bytes = parse_bytes(flags.response_store_size);
  }
  settings.overflow = static_cast<OverflowPolicy>(
      choice_of("--overflow-policy", flags.overflow_policy,
                {kOverflowPolicyNames.begin(), kOverflowPolicyNames.end()}));
  settings.keep_alive = static_cast<KeepAliveStyle>(
      choice_of("--keep-alive", flags.keep_alive, {"event", "comment", "off"}));
  choice_of("--reasoning-field", settings.reasoning_field, {"reasoning_content", "reasoning"});
  settings.sampling = sampling_of(flags.sampling);
  settings.dashboard = wants_dashboard(flags.operator_ui);

  if (!loads_on_demand(flags.engine.model, flags.pool) &&
      (flags.switch_timeout || !flags.pool.memory_budget.empty())) {
    throw UsageError("--memory-budget and --switch-timeout need --model-dir, or no MODEL");
  }
  if (settings.listen.tls_certificate.empty() != settings.listen.tls_key.empty()) {
    throw UsageError("--tls-cert and --tls-key go together");
  }
  check_lists(settings.access);
  settings.access.hosts.push_back(settings.listen.host);
  settings.access.token = token_from(settings.access.token);
  return settings;
}

}  // namespace

Command serve_command_using(ModelLoader load) {
  const auto flags = std::make_shared<ServeFlags>();
  Command command{
      .name = "serve",
      .summary = "Serve models over the OpenAI, Anthropic and Ollama APIs",
      .example = "hf2q serve HuggingFaceTB/SmolLM2-1.7B-Instruct",
      .flags = joined(joined(serving_flags(flags->engine), pool_flags(flags->pool)),
                      sampling_flags(flags->sampling, SamplingRanges::kApi)),
      .run =
          [flags, load = std::move(load)](const GlobalOptions& global) {
            const ServerSettings settings = settings_from(*flags);
            ModelCatalog catalog =
                served_models(common_options(flags->engine, global), flags->pool, load);
            catalog.idle_seconds = flags->pool.unload_after.value_or(kForever);
            run_server(settings, std::move(catalog));
          },
  };
  for (Flag& flag : server_flags(*flags)) command.flags.push_back(std::move(flag));
  return command;
}

Command serve_command() {
  return serve_command_using(
      [](const RuntimeOptions& options) { return load_model(resolve_files(options)); });
}

}  // namespace hf2q
