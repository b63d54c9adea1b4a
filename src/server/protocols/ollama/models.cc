// Ollama's routes that describe the server and its models. None of them loads a model.

#include "base/digest.h"
#include "base/version.h"
#include "server/pool/model_card.h"
#include "server/pool/model_pool.h"
#include "server/protocols/fields.h"
#include "server/protocols/ollama/choose.h"
#include "server/protocols/ollama/reply.h"
#include "server/protocols/routes.h"
#include "text/tokenizer/keys.h"

namespace hf2q::server {
namespace {

// Apps refuse an Ollama that is older than the features which they use.
constexpr std::string_view kOllamaVersion = "0.14.0";

// What is known of a model only while it is in memory.
struct InMemory {
  Metadata metadata;
  Abilities abilities;
  int context = 0;
  uint64_t bytes = 0;
  uint64_t gpu_bytes = 0;
  double seconds_left = 0;
};

struct Listing {
  ModelSource source;
  std::optional<InMemory> loaded;
  ModelCard card;

  const Metadata& metadata() const { return loaded ? loaded->metadata : card.metadata; }

  std::string text(std::string_view key) const {
    const MetadataEntry* entry = metadata().find(key);
    return entry && entry->strings.size() == 1 ? entry->strings.front() : "";
  }
};

InMemory in_memory(const ModelPool& pool, const PooledModel& pooled) {
  const ServedModel& model = *pooled.loaded;
  const StorageProof& storage = model.storage;
  const uint64_t bytes = storage.stored_bytes + model.statistics().state_bytes;
  const std::string& device = model.settings.device;
  const bool is_on_host =
      storage.device_bytes == 0 && (device.starts_with("cpu") || device.starts_with("reference"));
  // A GPU that shares the host's memory reads the mapping, and one that does not leaves it to the
  // CPU.
  const uint64_t host_bytes = storage.device_bytes > 0 ? storage.mapped_bytes : 0;
  return {.metadata = without_vocabulary(model.metadata),
          .abilities = abilities_of(model),
          .context = model.settings.context,
          .bytes = bytes,
          .gpu_bytes = is_on_host ? 0 : bytes - std::min(bytes, host_bytes),
          .seconds_left = pool.seconds_left(pooled)};
}

std::vector<Listing> listings(const ServerCall& call,
                              const std::function<bool(const PooledModel&)>& wanted) {
  std::vector<Listing> found;
  {
    const UngovernedScope under_the_pools_lock;
    call.pool.for_each([&](const PooledModel& model) {
      if (!wanted(model)) return;
      found.push_back({model.source});
      if (model.loaded) found.back().loaded = in_memory(call.pool, model);
    });
  }
  for (Listing& listing : found) listing.card = call.cards.card(listing.source.path);
  return found;
}

// As in "134.52M" and "8.0B".
std::string parameter_size(int64_t parameters) {
  const auto count = static_cast<double>(parameters);
  if (count >= 1e9) return fmt::format("{:.1f}B", count / 1e9);
  return count >= 1e6 ? fmt::format("{:.2f}M", count / 1e6) : fmt::format("{:.0f}K", count / 1e3);
}

JsonText details_json(const Listing& model) {
  const std::string family = model.text("general.architecture");
  return json_object({{"parent_model", ""},
                      {"format", "gguf"},
                      {"family", family},
                      {"families", json_array({family})},
                      {"parameter_size", parameter_size(model.card.parameters)},
                      {"quantization_level", model.card.quantization}});
}

std::string modified_at(const Listing& model) {
  return ollama_time(static_cast<double>(model.card.modified));
}

// Its digest changes with its file, but hashing the weights would take minutes.
JsonText summary_json(const Listing& model, const std::string& id) {
  Digest digest = Digest::sha256();
  digest.add(fmt::format("{} {} {}", id, model.card.bytes, model.card.modified));
  return json_object(
      {{"name", id}, {"model", id}, {"digest", digest.finish()}, {"details", details_json(model)}});
}

JsonText metadata_value(const MetadataEntry& entry) {
  std::vector<JsonText> items(entry.strings.begin(), entry.strings.end());
  for (const double real : entry.reals) {
    items.push_back(entry.type == ValueType::kF32 ? JsonText(static_cast<float>(real)) : real);
  }
  for (const int64_t integer : entry.integers) {
    items.push_back(entry.type == ValueType::kBool ? JsonText(integer != 0) : integer);
  }
  if (items.empty()) return nullptr;
  return entry.is_array ? json_array_of(items) : items.front();
}

// Clients size their prompts by the context length, so a loaded model gives the one that it has.
JsonText model_info_json(const Listing& model) {
  Metadata metadata = model.metadata();
  metadata.set({"general.parameter_count", ValueType::kU64, false, {model.card.parameters}});
  if (model.loaded) {
    metadata.set_integer(model.text("general.architecture") + ".context_length",
                         model.loaded->context);
  }
  JsonText json = json_object();
  for (const MetadataEntry& entry : metadata.entries()) {
    // Our own keys say how the file was made, and may name files of the operator's.
    if (entry.key.starts_with("hf2q.") || entry.key.starts_with("quantize.") ||
        entry.key.starts_with(tokenizer_keys::kChatTemplate)) {
      continue;
    }
    json.set(entry.key, metadata_value(entry));
  }
  return json;
}

JsonText capabilities_json(const ServerCall& call, const Listing& model) {
  const LoadPlan& plan = model.source.plan;
  if (plan.task == ModelTask::kEmbed) return json_array({"embedding"});
  if (plan.task == ModelTask::kRerank) return json_array({"reranking"});
  const Abilities can =
      model.loaded ? model.loaded->abilities : call.cards.abilities(model.source.path);
  JsonText names = json_array({"completion"});
  if (can.chats) names.push("tools");
  if (can.infills) names.push("insert");
  if (plan.takes_images) names.push("vision");
  if (can.reasons) names.push("thinking");
  return names;
}

}  // namespace

void serve_ollama_tags(const ServerCall& call) {
  call.pool.rescan();
  JsonText models = json_array();
  for (const Listing& model : listings(call, [](const PooledModel&) { return true; })) {
    std::vector<std::string> names = model.source.adapters;
    names.insert(names.begin(), model.source.id);
    for (const std::string& name : names) {
      models.push(summary_json(model, name)
                      .set("modified_at", modified_at(model))
                      .set("size", model.card.bytes));
    }
  }
  call.respond(json_object({{"models", models}}));
}

void serve_ollama_ps(const ServerCall& call) {
  call.pool.unload_idle();
  const auto is_loaded = [](const PooledModel& model) { return model.loaded != nullptr; };
  JsonText models = json_array();
  for (const Listing& model : listings(call, is_loaded)) {
    const InMemory& now = *model.loaded;
    models.push(
        summary_json(model, model.source.id)
            .set("size", now.bytes)
            .set("size_vram", now.gpu_bytes)
            .set("context_length", now.context)
            .set("expires_at", ollama_time(static_cast<double>(unix_time()) + now.seconds_left)));
  }
  call.respond(json_object({{"models", models}}));
}

void serve_ollama_show(const ServerCall& call) {
  const Field body = parse_object(call.http.read_body(), "the request body");
  const std::string name = ollama_model_field(body).text();
  check_other_fields(call, body, FieldTable::kOther);
  const std::string id = call.pool.identify(name);
  const std::vector<Listing> found =
      listings(call, [&](const PooledModel& model) { return model.source.id == id; });
  if (found.empty()) throw HttpError(404, "the model has just been removed", "model_not_found");
  const Listing& model = found.front();
  const std::string parameters =
      model.loaded ? fmt::format("num_ctx {}", model.loaded->context) : "";
  call.respond(json_object({{"license", model.text("general.license")},
                            {"modelfile", ""},
                            {"parameters", parameters},
                            {"template", model.text(tokenizer_keys::kChatTemplate)},
                            {"details", details_json(model)},
                            {"model_info", model_info_json(model)},
                            {"capabilities", capabilities_json(call, model)},
                            {"modified_at", modified_at(model)}}));
}

void serve_ollama_version(HttpExchange& exchange) {
  exchange.respond(200, "application/json",
                   json_object({{"version", kOllamaVersion}, {"hf2q_version", version()}}).str());
}

}  // namespace hf2q::server
