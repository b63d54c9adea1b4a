// POST /v1/rerank, in the shape that Cohere and Jina gave it.

#include <algorithm>
#include <numeric>

#include "server/inference/embed.h"
#include "server/protocols/fields.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

// An object's other members are the caller's own, such as an id.
std::string text_of(const Field& document) {
  return (document.is_object() ? document["text"] : document).text();
}

float best_score(const std::vector<WindowResult>& windows) {
  float best = windows.front().row.front();
  for (const WindowResult& window : windows) best = std::max(best, window.row.front());
  return best;
}

// Best first, and ties in the order given.
std::vector<size_t> ranking(const std::vector<float>& scores, size_t maximum) {
  std::vector<size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return scores[a] > scores[b]; });
  order.resize(std::min(order.size(), maximum));
  return order;
}

}  // namespace

void serve_rerank(const Call& call) {
  const Field& body = call.body;
  // vLLM spells "all" as 0.
  const size_t top_n = spelt(body, {"top_n", "top_k"}).integer(0, INT32_MAX).value_or(0);
  const bool returns_documents =
      spelt(body, {"return_documents", "return_text"}).boolean().value_or(false);
  const std::vector<Token> query = call.encode(body["query"].text());
  if (query.empty()) body["query"].fail("must not be empty");
  EmbeddingRequest request(call);
  std::vector<std::string> texts;
  for (const Field& document : EmbeddingRequest::items_of(spelt(body, {"documents", "texts"}))) {
    const std::string& text = texts.emplace_back(text_of(document));
    if (call.model.facts.embedding.pair_template.empty()) {
      request.add_pair(document, query, text);
    } else {
      request.add_in_template(document, body["query"].text(), text);
    }
  }
  check_other_fields(call, body, FieldTable::kOther);

  std::vector<float> scores;
  for (const std::vector<WindowResult>& windows : request.run())
    scores.push_back(best_score(windows));
  report_changes(call, request.changes());
  JsonText results = json_array();
  for (const size_t index : ranking(scores, top_n > 0 ? top_n : scores.size())) {
    JsonText result = json_object({{"index", index}, {"relevance_score", scores[index]}});
    if (returns_documents) {
      reserve_until_done(kBytesPerSentByte * texts[index].size());
      result.set("document", json_object({{"text", texts[index]}}));
    }
    results.push(result);
  }
  call.respond(
      json_object({{"results", results}, {"model", call.model.id}, {"usage", request.usage()}}));
}

}  // namespace hf2q::server
