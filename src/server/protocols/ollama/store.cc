// Ollama's /api/pull and /api/delete, which change the model store if the operator allows that.

#include <future>

#include "base/error.h"
#include "hub/reference.h"
#include "server/outages.h"
#include "server/pool/model_pool.h"
#include "server/protocols/fields.h"
#include "server/protocols/ollama/choose.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

JsonText status_json(std::string_view status) { return json_object({{"status", status}}); }

std::string without_paths(std::string message) {
  for (size_t at = 0; (at = message.find('/', at)) != message.npos; ++at) {
    const bool starts_word = at == 0 || message[at - 1] == ' ' || message[at - 1] == '"';
    if (starts_word) message.replace(at, message.find_first_of(" \",:", at) - at, "a file");
  }
  return message;
}

// Throws the pull's failure as an HttpError.
void finish_pull(const ServerCall& call, std::future<void>& pull) {
  try {
    pull.get();
  } catch (const Interrupted&) {
    throw shutting_down();
  } catch (const std::exception& error) {
    log::error("a pull failed: {}", error.what());
    const bool is_input = dynamic_cast<const InputError*>(&error) != nullptr;
    throw HttpError(is_input ? 400 : 500, without_paths(error.what()));
  }
  call.pool.rescan();
}

void stream_pull(const ServerCall& call, std::future<void>& pull) {
  const auto send = [&](const JsonText& line) { call.http.write(line.str() + '\n'); };
  const std::chrono::duration<double> interval(call.settings.keep_alive_seconds);
  call.http.add_header("X-Accel-Buffering", "no");
  call.http.begin_stream("application/x-ndjson");
  do {
    send(status_json("pulling"));
  } while (pull.wait_for(interval) != std::future_status::ready);
  try {
    finish_pull(call, pull);
    send(status_json("success"));
  } catch (const HttpError& error) {
    send(ollama_error(error));
  }
  call.http.end_stream();
}

}  // namespace

// A pull runs to its end even if its client leaves.
void serve_ollama_pull(const ServerCall& call) {
  const auto& pull_model = call.pool.catalog().pull;
  if (!pull_model) throw HttpError(403, "this server pulls models only with --allow-pull");
  const Field body = parse_object(call.http.read_body(), "the request body");
  const Field model = ollama_model_field(body);
  const std::string name = without_default_tag(model.text());
  const bool streams = body["stream"].boolean().value_or(true);
  check_other_fields(call, body, FieldTable::kOther);
  if (!hub::parse_model_reference(name)) {
    model.fail("must be a repository on huggingface.co, as owner/name or owner/name:QUANT");
  }
  std::future<void> pull = std::async(std::launch::async, pull_model, name);
  if (streams) return stream_pull(call, pull);
  finish_pull(call, pull);
  call.respond(status_json("success"));
}

void serve_ollama_delete(const ServerCall& call) {
  const auto& remove_model = call.pool.catalog().remove;
  if (!remove_model) throw HttpError(403, "this server deletes models only with --allow-delete");
  const Field body = parse_object(call.http.read_body(), "the request body");
  const std::string name = ollama_model_field(body).text();
  check_other_fields(call, body, FieldTable::kOther);
  const std::string id = call.pool.identify(name);
  std::filesystem::path path;
  call.pool.for_each([&](const PooledModel& model) {
    if (model.source.id == id && !model.named) path = model.source.path;
  });
  if (path.empty() || !remove_model(path)) {
    throw HttpError(403, "that model is on the command line or in --model-dir, so it stays");
  }
  call.pool.rescan();
  call.respond(status_json("success"));
}

}  // namespace hf2q::server
