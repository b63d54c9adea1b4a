// What the server says about its model and its settings.

#include "base/version.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

// One object serves the SDKs of both OpenAI and Anthropic.
JsonText model_json(const ServedModel& model) {
  return json_object({{"id", model.id},
                      {"object", "model"},
                      {"type", "model"},
                      {"display_name", model.id},
                      {"created", model.loaded_at},
                      {"owned_by", "hf2q"},
                      {"max_model_len", model.generator->context()}});
}

JsonText engine_json(const EngineSettings& engine) {
  return json_object({{"device", engine.device},
                      {"context", engine.context},
                      {"max_slots", engine.max_slots},
                      {"queue_capacity", engine.queue_capacity},
                      {"step_tokens", engine.step_tokens},
                      {"host_expert_layers", engine.host_expert_layers},
                      {"prefix_cache", engine.prefix_cache},
                      {"speculation", engine.speculation}});
}

JsonText sampling_json(const SamplingOptions& sampling) {
  return json_object({{"temperature", sampling.temperature},
                      {"top_k", sampling.top_k},
                      {"top_p", sampling.top_p},
                      {"min_p", sampling.min_p},
                      {"repetition_penalty", sampling.repetition_penalty}});
}

JsonText storage_json(const StorageProof& storage) {
  return json_object({{"matrices", storage.matrices},
                      {"stored_bytes", storage.stored_bytes},
                      {"mapped_bytes", storage.mapped_bytes},
                      {"device_bytes", storage.device_bytes},
                      {"anonymous_bytes", storage.anonymous_bytes}});
}

JsonText load_json(const EngineStatistics& now) {
  return json_object({{"running", now.running},
                      {"waiting", now.waiting},
                      {"state_bytes", now.state_bytes},
                      {"state_bytes_used", now.state_bytes_used},
                      {"cached_prefixes", now.cached_prefixes}});
}

JsonText server_json(const ServerSettings& settings) {
  const bool rejects = settings.overflow == OverflowPolicy::kReject;
  return json_object({{"overflow_policy", rejects ? "reject" : "truncate-left"},
                      {"default_thinking_token_budget", settings.default_thinking_budget},
                      {"max_body_bytes", settings.limits.max_body_bytes},
                      {"max_connections", settings.limits.max_connections},
                      {"client_timeout", settings.limits.client_seconds},
                      {"idle_timeout", settings.limits.idle_seconds},
                      {"step_timeout", settings.step_seconds},
                      {"drain_timeout", settings.drain_seconds}});
}

}  // namespace

void serve_models(const Call& call) {
  call.respond(json_object(
      {{"object", "list"}, {"data", json_array({model_json(call.model)})}, {"has_more", false}}));
}

void serve_model(const Call& call) {
  if (call.http.head().path.substr(kModelPathPrefix.size()) != call.model.id) {
    throw HttpError(404, "no model has that id; GET /v1/models lists them", "model_not_found");
  }
  call.respond(model_json(call.model));
}

void serve_runtime(const Call& call) {
  call.respond(json_object({{"version", version()},
                            {"model", call.model.id},
                            {"engine", engine_json(call.model.settings)},
                            {"sampling", sampling_json(call.model.sampling)},
                            {"server", server_json(call.settings)},
                            {"storage", storage_json(call.model.storage)},
                            {"load", load_json(call.model.statistics())}}));
}

}  // namespace hf2q::server
