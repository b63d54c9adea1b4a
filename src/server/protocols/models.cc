// Lists the pool's models, and switches between them.

#include "server/pool/model_pool.h"
#include "server/protocols/fields.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

// One object serves the SDKs of both OpenAI and Anthropic. `id` is the model's, or an adapter's.
JsonText model_json(const PooledModel& model, const std::string& id) {
  const ModelSource& source = model.source;
  return json_object(
      {{"id", id},
       {"object", "model"},
       {"type", "model"},
       {"display_name", id},
       {"parent", id == source.id ? JsonText(nullptr) : JsonText(source.id)},
       {"created", source.created},
       {"owned_by", "hf2q"},
       {"task", task_name(source.plan.task)},
       {"loaded", model.loaded != nullptr},
       {"max_model_len", model.loaded ? JsonText(model.loaded->settings.context) : nullptr}});
}

}  // namespace

void serve_models(const ServerCall& call) {
  call.pool.rescan();
  JsonText models = json_array();
  call.pool.for_each([&](const PooledModel& model) {
    models.push(model_json(model, model.source.id));
    for (const std::string& adapter : model.source.adapters)
      models.push(model_json(model, adapter));
  });
  call.respond(json_object({{"object", "list"}, {"data", models}, {"has_more", false}}));
}

void serve_model(const ServerCall& call) {
  const std::string name = id_in_path(call, kModelPathPrefix);
  const std::string id = call.pool.identify(name);
  JsonText reply;
  call.pool.for_each([&](const PooledModel& model) {
    if (model.source.id == id)
      reply = model_json(model, model.source.has_adapter(name) ? name : id);
  });
  call.respond(reply);
}

void serve_activate(const ServerCall& call) {
  const Field body = parse_object(call.http.read_body(), "the request body");
  const std::string name = body["model"].text();
  const bool confirmed = body["confirm"].boolean().value_or(false);
  check_other_fields(call, body, FieldTable::kOther);
  const std::string id = call.pool.identify(name);
  const auto evicts = confirmed ? call.pool.activate(id) : call.pool.evictions_for(id);
  call.respond(
      json_object({{"model", id}, {"activated", confirmed}, {"evicts", json_array_of(evicts)}}));
}

}  // namespace hf2q::server
