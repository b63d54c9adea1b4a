#include "server/protocols/ollama/choose.h"

#include <cstdlib>
#include <limits>

#include "base/strings.h"
#include "server/pool/model_pool.h"
#include "server/protocols/ollama/reply.h"

namespace hf2q::server {
namespace {

// "ms" comes before "m", which is its start.
constexpr std::pair<std::string_view, double> kTimeUnits[] = {
    {"ns", 1e-9}, {"us", 1e-6}, {"µs", 1e-6}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}};

// Go's notation, as in "1h30m" and "-1s". A bare number is seconds.
std::optional<double> parse_duration(std::string_view text) {
  const double sign = consume_prefix(text, "-") ? -1 : 1;
  const size_t size = text.size();
  double seconds = 0;
  do {
    const std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
    char* end = nullptr;
    const double number = std::strtod(digits.c_str(), &end);
    if (digits.empty() || *end != '\0') return std::nullopt;
    if (digits.size() == size) return sign * number;
    text.remove_prefix(digits.size());
    const auto* unit = std::ranges::find_if(
        kTimeUnits, [&](const auto& each) { return text.starts_with(each.first); });
    if (unit == std::end(kTimeUnits)) return std::nullopt;
    text.remove_prefix(unit->first.size());
    seconds += number * unit->second;
  } while (!text.empty());
  return sign * seconds;
}

// In seconds. A negative time means for ever.
std::optional<double> read_keep_alive(const Field& field) {
  if (!field) return std::nullopt;
  constexpr double kLargest = std::numeric_limits<double>::max();
  const auto seconds =
      field.is_text() ? parse_duration(field.text()) : field.number(-kLargest, kLargest);
  if (!seconds) field.fail(R"(must be seconds, or a duration such as "10m" or "1h30m")");
  return *seconds < 0 ? kForever : std::min(*seconds, kForever);
}

bool is_blank(const Field& field) { return !field || field.is_among(R"(["", []])"); }

}  // namespace

Field ollama_model_field(const Field& body) {
  const Field name = body["name"];
  return body["model"].text_or("").empty() && name ? name : body["model"];
}

void apply_keep_alive(const ServerCall& call, const Field& body, const std::string& id) {
  if (const auto seconds = read_keep_alive(body["keep_alive"])) call.pool.keep_for(id, *seconds);
}

std::optional<std::string> choose_ollama_model(const ServerCall& call, const Field& body,
                                               std::optional<ModelTask> task) {
  return call.pool.select_exactly(task, body["model"].text_or(""));
}

// A request with nothing to answer loads a model of any task, or unloads it.
std::optional<std::string> choose_ollama_generator(const ServerCall& call, const Field& body,
                                                   std::optional<ModelTask> task) {
  const bool is_chat = call.http.head().path == "/api/chat";
  const bool is_empty = is_blank(body["messages"]) && is_blank(body["prompt"]) &&
                        is_blank(body["suffix"]) && is_blank(body["images"]);
  if (!is_empty) return choose_ollama_model(call, body, task);

  const std::string id = *choose_ollama_model(call, body, std::nullopt);
  const bool unloads = read_keep_alive(body["keep_alive"]) == 0;
  const ModelLease held = unloads ? nullptr : call.pool.lease(id);
  apply_keep_alive(call, body, id);
  call.pool.unload_idle();
  call.respond(empty_ollama_reply(is_chat ? OllamaRoute::kChat : OllamaRoute::kGenerate,
                                  body["model"].text_or(id), unloads ? "unload" : "load"));
  return std::nullopt;
}

}  // namespace hf2q::server
