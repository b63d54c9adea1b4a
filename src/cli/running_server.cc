#include "cli/running_server.h"

#include <map>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/interrupt.h"
#include "base/log.h"
#include "base/url_text.h"
#include "chat/client.h"
#include "cli/commands/commands.h"
#include "cli/flags/config_file.h"
#include "hub/http.h"
#include "hub/settings.h"
#include "server/settings.h"

namespace hf2q {
namespace {

// For a GET. Whatever holds the port may never answer.
constexpr std::chrono::seconds kAnswerTime(10);
constexpr std::chrono::milliseconds kStartPollTime(250);

// The first that differs from its default, but for MODEL, or nothing.
std::string given_engine_flag(EngineFlags given) {
  EngineFlags unset{.model = given.model};
  const std::vector<Flag> flags = serving_flags(given);
  const std::vector<Flag> defaults = serving_flags(unset);
  for (size_t i = 0; i < flags.size(); ++i) {
    const auto differs = [&]<typename T>(T* value) {
      return *value != *std::get<T*>(defaults[i].target);
    };
    if (std::visit(differs, flags[i].target)) return flags[i].names;
  }
  return "";
}

ServerAddress configured_address(const GlobalOptions& global) {
  const server::ListenOptions usual;
  std::map<std::string, std::string> serve = {{"--host", usual.host},
                                              {"--port", std::to_string(usual.port)}};
  if (const std::optional<std::filesystem::path> path = find_config(global)) {
    GlobalOptions unused;
    const std::vector<Command> commands = all_commands();
    const std::vector<Flag> globals = global_flags(unused);
    for (const ConfigEntry& entry : read_config(*path, commands, globals)) {
      if (entry.command && entry.command->name == "serve" && !entry.values.empty()) {
        serve[entry.flag->long_name()] = entry.values.back();
      }
    }
  }
  std::string host = serve["--host"];
  if (host == "0.0.0.0") host = "127.0.0.1";
  if (host == "::") host = "::1";
  if (host.find(':') != host.npos) host = "[" + host + "]";
  const char* scheme = serve.contains("--tls-cert") ? "https" : "http";
  return {fmt::format("{}://{}:{}", scheme, host, serve["--port"]), serve["--auth-token"]};
}

JsonField parse_answer(const std::string& body, const std::string& url) {
  return JsonField::of_request(
      parse_json(body, url), [](const std::string& path, std::string_view complaint, std::string) {
        throw Error("in the server's reply, {} {}", path, complaint);
      });
}

bool generates(const JsonField& model) {
  return model["task"].text_or("generation") == "generation";
}

}  // namespace

std::vector<Flag> with_server_address(std::vector<Flag> engine_flags, ServerAddress& address) {
  for (Flag& flag : engine_flags) flag.default_yields_to = "--url";
  return joined(
      std::move(engine_flags),
      {{"--url", "A running server to use; MODEL is then one of its names", &address.url},
       {.names = "--auth-token",
        .help = "Its token (default: $HF2Q_AUTH_TOKEN on this machine, $OPENAI_API_KEY at OpenAI "
                "or $OPENAI_BASE_URL)",
        .target = &address.token,
        .default_yields_to = "--url"}});
}

void check_address(const ServerAddress& address, const EngineFlags& engine) {
  if (address.url.empty()) {
    if (!address.token.empty()) throw UsageError("--auth-token needs --url");
  } else if (const std::string flag = given_engine_flag(engine); !flag.empty()) {
    throw UsageError("{} says how a model runs here, so it cannot go with --url", flag);
  }
}

RunningServer RunningServer::at(const ServerAddress& address, const GlobalOptions& global) {
  const ServerAddress chosen = address.url.empty() ? configured_address(global) : address;
  return RunningServer(chat::endpoint_at(chosen.url, chosen.token));
}

std::string RunningServer::root() const {
  const std::string& url = endpoint_.url;
  return url.ends_with("/v1") ? url.substr(0, url.rfind('/')) : url;
}

JsonField RunningServer::request(const std::string& path, const std::string& body) const {
  const std::string url = root() + path;
  hub::Http http(url.starts_with("http:") ? "" : hub::settings_from_environment().certificates);
  for (bool has_waited = false;; has_waited = true) {
    std::string answer;
    hub::Request request{.url = url,
                         .token = endpoint_.token,
                         .sink = [&](std::string_view bytes) { answer += bytes; },
                         .json = body,
                         .skip_proxy = endpoint_.is_loopback()};
    if (body.empty()) request.deadline = std::chrono::steady_clock::now() + kAnswerTime;
    const hub::Reply reply = http.exchange(request);
    if (reply.succeeded()) return parse_answer(answer, url);
    if (reply.status == 404) return {};
    if (reply.error_body.find("still loading") == std::string::npos) chat::fail_with(url, reply);
    if (!has_waited) log::info("waiting for the server at {} to start", root());
    std::this_thread::sleep_for(kStartPollTime);
    throw_if_interrupted();
  }
}

std::optional<std::string> RunningServer::identify(const std::string& name) const {
  if (!name.empty()) {
    const JsonField model = request("/v1/models/" + percent_encode(name));
    return model && generates(model) ? std::optional(model["id"].text()) : std::nullopt;
  }
  std::vector<JsonField> models = request("/v1/models")["data"].items();
  std::erase_if(models, [](const JsonField& model) { return !generates(model); });
  if (models.size() > 1) {
    std::erase_if(models, [](const JsonField& model) { return model["loaded"].boolean() != true; });
  }
  return models.size() == 1 ? std::optional(models.front()["id"].text()) : std::nullopt;
}

int64_t RunningServer::context_of(const std::string& id) const {
  request("/tokenize", dump_json({{"model", id}, {"content", ""}}));
  return request("/v1/models/" + percent_encode(id))["max_model_len"].index();
}

std::optional<RunningModel> find_running_model(const EngineFlags& engine,
                                               const GlobalOptions& global) {
  if (!given_engine_flag(engine).empty()) return std::nullopt;
  const RunningServer server = RunningServer::at({}, global);
  if (server.root().ends_with(":0")) return std::nullopt;  // it picks any port
  // To the server, a relative path may be another file.
  std::error_code unreadable;
  const std::string name = std::filesystem::exists(engine.model, unreadable)
                               ? std::filesystem::absolute(engine.model).lexically_normal().string()
                               : engine.model;
  try {
    // Ollama may be on this port, and has the same names for its models.
    if (!server.request("/hf2q/v1/runtime")) return std::nullopt;
    const std::optional<std::string> id = server.identify(name);
    if (!id) return std::nullopt;
    log::info("using {} on the server at {}", *id, server.root());
    return RunningModel{server, *id};
  } catch (const Interrupted&) {
    throw;
  } catch (const hub::Unreachable& error) {
    log::debug("{}", error.what());
  } catch (const Error& error) {
    log::warning("passing over the server at {}: {}", server.root(), error.what());
  }
  return std::nullopt;
}

}  // namespace hf2q
