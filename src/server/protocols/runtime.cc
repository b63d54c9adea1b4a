// What the server says about its settings and its load.

#include "base/version.h"
#include "server/pool/model_pool.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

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

// What a request gets that asks for nothing.
JsonText sampling_json(const ServedModel& model, const ServerSettings& settings) {
  const SamplingOptions sampling = settings.sampling.over(model.sampling).resolved();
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
                      {"anonymous_bytes", storage.anonymous_bytes},
                      {"cached_bytes", storage.cached_bytes}});
}

JsonText load_json(const ServedModel& model) {
  const EngineStatistics now = model.statistics();
  return json_object({{"running", now.running},
                      {"waiting", now.waiting},
                      {"prefill_tokens_per_sec", model.speed.prefill()},
                      {"decode_tokens_per_sec", model.speed.decode()},
                      {"state_bytes", now.state_bytes},
                      {"state_bytes_used", now.state_bytes_used},
                      {"cached_prefixes", now.cached_prefixes},
                      {"prompt_tokens", now.prompt_tokens},
                      {"cached_tokens", now.cached_tokens},
                      {"generated_tokens", now.generated_tokens}});
}

JsonText server_json(const ServerSettings& settings) {
  const auto overflow = static_cast<size_t>(settings.overflow);
  return json_object({{"overflow_policy", kOverflowPolicyNames.at(overflow)},
                      {"default_thinking_token_budget", settings.default_thinking_budget},
                      {"max_body_bytes", settings.limits.max_body_bytes},
                      {"max_connections", settings.limits.max_connections},
                      {"client_timeout", settings.limits.client_seconds},
                      {"idle_timeout", settings.limits.idle_seconds},
                      {"step_timeout", settings.step_seconds},
                      {"drain_timeout", settings.drain_seconds}});
}

// Nulls, if there is no model.
JsonText model_json(const ServedModel* model, const ServerSettings& settings) {
  return json_object({{"model", model ? JsonText(model->id) : nullptr},
                      {"takes_images", model ? JsonText(model->images != nullptr) : nullptr},
                      {"engine", model ? engine_json(model->settings) : nullptr},
                      {"sampling", model ? sampling_json(*model, settings) : nullptr},
                      {"storage", model ? storage_json(model->storage) : nullptr},
                      {"load", model ? load_json(*model) : nullptr}});
}

// Of the loaded models, the one used last; a generator, if any is loaded.
JsonText current_model_json(const ModelPool& pool, const ServerSettings& settings) {
  JsonText json = model_json(nullptr, settings);
  std::optional<std::pair<bool, uint64_t>> best;
  pool.for_each([&](const PooledModel& model) {
    const std::pair rank(model.source.plan.task == ModelTask::kGenerate, model.used_at);
    if (!model.loaded || rank <= best) return;
    best = rank;
    json = model_json(model.loaded.get(), settings);
  });
  return json;
}

JsonText pool_json(const ModelPool& pool, const ServerSettings& settings) {
  const auto if_budgeted = [&](uint64_t bytes) {
    return pool.budget() ? JsonText(bytes) : nullptr;
  };
  JsonText loaded = json_array();
  pool.for_each([&](const PooledModel& model) {
    if (!model.loaded) return;
    loaded.push(model_json(model.loaded.get(), settings)
                    .set("task", task_name(model.source.plan.task))
                    .set("memory", if_budgeted(model.source.plan.bytes)));
  });
  return json_object({{"memory_budget", pool.budget()},
                      {"memory_used", if_budgeted(pool.bytes_in_use())},
                      {"loaded", loaded}});
}

JsonText requests_json(const Activity& activity) {
  JsonText requests = json_array();
  for (const ActiveRequest& request : activity.requests()) {
    const RequestProgress& progress = request.progress;
    requests.push(json_object({{"id", request.id},
                               {"route", request.route},
                               {"model", null_if_empty(request.model)},
                               {"phase", phase_name(progress.phase)},
                               {"seconds", request.age.seconds()},
                               {"prompt_tokens", progress.prompt_tokens},
                               {"prefilled_tokens", progress.prefilled_tokens},
                               {"generated_tokens", progress.generated_tokens}}));
  }
  return requests;
}

}  // namespace

void serve_runtime(const ServerCall& call) {
  call.respond(current_model_json(call.pool, call.settings)
                   .set("version", version())
                   .set("server", server_json(call.settings))
                   .set("pool", pool_json(call.pool, call.settings))
                   .set("requests", requests_json(call.activity)));
}

}  // namespace hf2q::server
