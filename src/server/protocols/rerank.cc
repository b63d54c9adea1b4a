// POST /v1/rerank, in the shape that Cohere and Jina gave it.

#include <algorithm>
#include <numeric>

#include "server/embed.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

std::string text_of(const Field& document) {
  if (!document.is_object()) return document.text();
  std::string text = document["text"].text();
  document.refuse_unread();
  return text;
}

// Best first, and ties in the order given.
std::vector<size_t> ranking(const std::vector<float>& scores, size_t most) {
  std::vector<size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return scores[a] > scores[b]; });
  order.resize(std::min(order.size(), most));
  return order;
}

}  // namespace

void serve_rerank(const Call& call) {
  const Field& body = call.body;
  const size_t top_n = body["top_n"].integer(1, INT32_MAX).value_or(INT32_MAX);
  const bool returns_documents = body["return_documents"].boolean().value_or(false);
  const std::vector<Token> query = call.tokenizer().encode(body["query"].text());
  if (query.empty()) body["query"].fail("must not be empty");
  EmbeddingRequest request(call);
  std::vector<std::string> texts;
  for (const Field& document : EmbeddingRequest::items_of(body["documents"])) {
    request.add_pair(document, query, texts.emplace_back(text_of(document)));
  }
  body.refuse_unread({"model", "user"});

  const std::vector<float> scores = request.run();
  JsonText results = json_array();
  for (const size_t index : ranking(scores, top_n)) {
    JsonText result = json_object({{"index", index}, {"relevance_score", scores[index]}});
    if (returns_documents) result.set("document", json_object({{"text", texts[index]}}));
    results.push(result);
  }
  call.respond(
      json_object({{"results", results}, {"model", call.model.id}, {"usage", request.usage()}}));
}

}  // namespace hf2q::server
