// What the server says about its settings and its load.

#include "base/version.h"
#include "server/model_pool.h"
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

// Nulls, if there is no model.
void describe(const ServedModel* model, JsonText& out) {
  out.set("model", model ? JsonText(model->id) : nullptr)
      .set("engine", model ? engine_json(model->settings) : nullptr)
      .set("sampling", model ? sampling_json(model->sampling) : nullptr)
      .set("storage", model ? storage_json(model->storage) : nullptr)
      .set("load", model ? load_json(model->statistics()) : nullptr);
}

}  // namespace

void serve_runtime(const ServerCall& call) {
  const JsonText head = json_object({{"version", version()}, {"server", server_json(call.settings)}});
  JsonText reply = head;
  describe(nullptr, reply);
  std::pair<bool, uint64_t> best;
  call.pool.for_each([&](const PooledModel& model) {
    const std::pair rank(model.source.task == Task::kGenerate, model.used_at + 1);
    if (!model.loaded || rank < best) return;
    best = rank;
    reply = head;
    describe(model.loaded.get(), reply);
  });
  call.respond(reply);
}

}  // namespace hf2q::server
