#include "server/route.h"

#include "base/json.h"
#include "base/log.h"
#include "base/spelling.h"
#include "base/version.h"
#include "server/page/page.h"
#include "server/protocols/fields.h"
#include "server/protocols/ollama/choose.h"
#include "server/protocols/routes.h"
#include "server/service.h"

namespace hf2q::server {
namespace {

constexpr size_t kMaxQuotedBytes = 200;

void serve_health(HttpExchange& exchange) {
  exchange.respond(200, "application/json", json_object({{"status", "ok"}}).str());
}

void serve_version(HttpExchange& exchange) {
  exchange.respond(200, "application/json", json_object({{"version", version()}}).str());
}

// Many clients are given a base URL without the version.
std::string_view without_version(std::string_view path) {
  return path.starts_with("/v1/") ? path.substr(3) : path;
}

// A base URL that has too much in it, as in /v1/v1/messages, leaves a route at the path's end.
std::string_view route_at_end(std::string_view path) {
  while (path.ends_with('/')) path.remove_suffix(1);
  std::string_view longest;
  for (const Route& route : all_routes()) {
    if (path.ends_with(without_version(route.path)) && route.path.size() > longest.size()) {
      longest = route.path;
    }
  }
  return longest;
}

}  // namespace

// Vectors of different models cannot be compared, and nothing else would show that they were mixed.
std::optional<std::string> choose_model(const ServerCall& call, const Field& body,
                                        std::optional<ModelTask> task) {
  const std::string name = body["model"].is_text() ? body["model"].text() : "";
  std::string id = call.pool.select(task, name);
  if (task == ModelTask::kEmbed && !name.empty() && !call.pool.answers_to(id, name)) {
    report_in_header(call, "x-hf2q-substituted-model", {id});
    const std::string quoted = json_quote(name.substr(0, kMaxQuotedBytes));
    if (call.logged_names.add(quoted)) {
      log::warning("a client asked for the embedding model {}, and got the vectors of {}", quoted,
                   id);
    }
  }
  return id;
}

std::span<const Route> all_routes() {
  using With = Route::WithModel;
  using enum ModelTask;
  static const Route kRoutes[] = {
      {"POST", "/v1/chat/completions", With{kGenerate, serve_chat_completions}},
      {"POST", "/v1/completions", With{kGenerate, serve_completions}},
      {"POST", "/v1/responses", With{kGenerate, serve_responses}},
      {"POST", "/v1/responses/input_tokens", With{kGenerate, serve_input_tokens}},
      {"GET", kResponsePathPrefix, serve_stored_response},
      {"DELETE", kResponsePathPrefix, serve_delete_response},
      {"POST", "/v1/messages", With{kGenerate, serve_messages}},
      {"POST", "/v1/messages/count_tokens", With{kGenerate, serve_count_tokens}},
      {"POST", "/v1/chat/completions/render", With{kGenerate, serve_chat_render}},
      {"POST", "/v1/completions/render", With{kGenerate, serve_completions_render}},
      {"POST", "/v1/responses/render", With{kGenerate, serve_responses_render}},
      {"POST", "/v1/embeddings", With{kEmbed, serve_embeddings}},
      {"POST", "/v1/rerank", With{kRerank, serve_rerank}},
      {"POST", "/v2/rerank", With{kRerank, serve_cohere_rerank}},
      {"GET", "/v1/models", serve_models},
      {"GET", kModelPathPrefix, serve_model},

      {"POST", "/completion", With{kGenerate, serve_llama_completion}},
      {"POST", "/infill", With{kGenerate, serve_llama_infill}},
      {"GET", "/props", serve_llama_props},
      {"POST", "/apply-template", With{kGenerate, serve_apply_template}},
      {"POST", "/tokenize", With{std::nullopt, serve_tokenize}},
      {"POST", "/detokenize", With{std::nullopt, serve_detokenize}},

      {"POST", "/api/chat", With{kGenerate, serve_ollama_chat, choose_ollama_generator}},
      {"POST", "/api/generate", With{kGenerate, serve_ollama_generate, choose_ollama_generator}},
      {"POST", "/api/embed", With{kEmbed, serve_ollama_embed, choose_ollama_model}},
      {"POST", "/api/embeddings", With{kEmbed, serve_ollama_embeddings, choose_ollama_model}},
      {"GET", "/api/tags", serve_ollama_tags},
      {"POST", "/api/show", serve_ollama_show},
      {"GET", "/api/ps", serve_ollama_ps},
      {"POST", "/api/pull", serve_ollama_pull},
      {"DELETE", "/api/delete", serve_ollama_delete},
      {"GET", "/api/version", serve_ollama_version, false},

      {"GET", "/hf2q/v1/runtime", serve_runtime},
      {"POST", "/hf2q/v1/models/activate", serve_activate},
      {"GET", "/metrics", &Service::serve_metrics},
      {"POST", "/shutdown", &Service::serve_shutdown},
      {"GET", "/health", serve_health, false},
      {"GET", "/readyz", &Service::serve_readiness, false},
      {"GET", "/version", serve_version, false},
      {"GET", "/", serve_page, false},
      {"GET", kPagePathPrefix, serve_page, false},
  };
  return kRoutes;
}

std::vector<const Route*> routes_at(std::string_view path) {
  std::vector<const Route*> exact;
  std::vector<const Route*> by_prefix;
  for (const Route& route : all_routes()) {
    const std::string_view bare = without_version(route.path);
    if (path == route.path || path == bare) {
      exact.push_back(&route);
    } else if (bare != "/" && bare.ends_with('/') &&
               (path.starts_with(route.path) || path.starts_with(bare))) {
      by_prefix.push_back(&route);
    }
  }
  return exact.empty() ? by_prefix : exact;
}

HttpError unknown_route(std::string_view path) {
  const std::string_view start = path.substr(0, kMaxQuotedBytes);
  std::vector<std::string> paths;
  for (const Route& route : all_routes()) paths.emplace_back(route.path);
  std::string hint = did_you_mean(start, paths);
  if (const std::string_view at_end = route_at_end(path); hint.empty() && !at_end.empty()) {
    hint = did_you_mean(at_end, paths);
  }
  return {404, fmt::format("there is no route {}{}", json_quote(start), hint)};
}

}  // namespace hf2q::server
