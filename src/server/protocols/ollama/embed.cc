// Ollama's /api/embed, and its older /api/embeddings. With no text, they only load the model.

#include "server/inference/vectors.h"
#include "server/protocols/fields.h"
#include "server/protocols/ollama/choose.h"
#include "server/protocols/ollama/reply.h"
#include "server/protocols/routes.h"

namespace hf2q::server {

void serve_ollama_embed(const Call& call) {
  const double load_seconds = call.entry.seconds();
  apply_keep_alive(call, call.body, call.model.id);
  const int width = call.model.facts.embedding.width;
  const size_t dimensions = call.body["dimensions"].integer(1, width).value_or(width);
  EmbeddingRequest request(call, {.truncates = true});
  if (const Field input = call.body["input"]; input.is_array()) {
    for (const Field& item : EmbeddingRequest::items_of(input)) request.add_text(item, item.text());
  } else if (!input.text_or("").empty()) {
    request.add_text(input, input.text());
  }
  check_other_fields(call, call.body, FieldTable::kOther);

  JsonText vectors = json_array();
  for (const std::vector<float>& vector : embed(call, request, {dimensions, true})) {
    vectors.push(json_array_of(vector));
  }
  call.respond(json_object({{"model", requested_name(call)},
                            {"embeddings", vectors},
                            {"total_duration", nanoseconds(call.entry.seconds())},
                            {"load_duration", nanoseconds(load_seconds)},
                            {"prompt_eval_count", request.tokens()}}));
}

void serve_ollama_embeddings(const Call& call) {
  apply_keep_alive(call, call.body, call.model.id);
  EmbeddingRequest request(call);
  if (const Field prompt = call.body["prompt"]; !prompt.text_or("").empty()) {
    request.add_text(prompt, prompt.text());
  }
  check_other_fields(call, call.body, FieldTable::kOther);
  const EmbeddingFacts& facts = call.model.facts.embedding;
  const auto vectors = embed(call, request, {static_cast<size_t>(facts.width), facts.normalized});
  call.respond(
      json_object({{"embedding", vectors.empty() ? json_array() : json_array_of(vectors[0])}}));
}

}  // namespace hf2q::server
