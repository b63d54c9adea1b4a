// POST /v1/rerank, in the shape that Cohere and Jina gave it, and Cohere's /v2/rerank.

#include <algorithm>
#include <cmath>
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

struct Ranked {
  std::vector<std::string> texts;
  std::vector<float> scores;  // logits
  std::vector<size_t> order;  // of those that are to be sent
};

Ranked rank(const Call& call, EmbeddingRequest& request) {
  const Field& body = call.body;
  // vLLM spells "all" as 0.
  const size_t top_n = spelt(body, {"top_n", "top_k"}).integer(0, INT32_MAX).value_or(0);
  const std::vector<Token> query = call.encode(body["query"].text());
  if (query.empty()) body["query"].fail("must not be empty");
  Ranked ranked;
  for (const Field& document : EmbeddingRequest::items_of(spelt(body, {"documents", "texts"}))) {
    const std::string& text = ranked.texts.emplace_back(text_of(document));
    if (call.model.facts.embedding.pair_template.empty()) {
      request.add_pair(document, query, text);
    } else {
      request.add_in_template(document, body["query"].text(), text);
    }
  }
  check_other_fields(call, body, FieldTable::kOther);

  for (const std::vector<WindowResult>& windows : request.run()) {
    ranked.scores.push_back(best_score(windows));
  }
  report_changes(call, request.changes());
  ranked.order = ranking(ranked.scores, top_n > 0 ? top_n : ranked.scores.size());
  return ranked;
}

// Ranks the request's documents, and gives its `results` with what `scale` makes of each logit.
JsonText results_json(const Call& call, EmbeddingRequest& request, JsonText (*scale)(float)) {
  const bool returns_documents =
      spelt(call.body, {"return_documents", "return_text"}).boolean().value_or(false);
  const auto [texts, scores, order] = rank(call, request);
  JsonText results = json_array();
  for (const size_t index : order) {
    JsonText result = json_object({{"index", index}, {"relevance_score", scale(scores[index])}});
    if (returns_documents) {
      reserve_until_done(kBytesPerSentByte * texts[index].size());
      result.set("document", json_object({{"text", texts[index]}}));
    }
    results.push(result);
  }
  return results;
}

}  // namespace

void serve_rerank(const Call& call) {
  EmbeddingRequest request(call);
  const JsonText results = results_json(call, request, [](float logit) { return JsonText(logit); });
  call.respond(
      json_object({{"results", results}, {"model", call.model.id}, {"usage", request.usage()}}));
}

void serve_cohere_rerank(const Call& call) {
  EmbeddingRequest request(call,
                           {.max_tokens = call.body["max_tokens_per_doc"].integer(1, INT32_MAX)});
  const JsonText results = results_json(
      call, request, [](float logit) { return JsonText(1 / (1 + std::exp(-double{logit}))); });
  const JsonText meta =
      json_object({{"api_version", json_object({{"version", "2"}})},
                   {"tokens", json_object({{"input_tokens", request.tokens()}})}});
  call.respond(json_object({{"id", make_id("")}, {"results", results}, {"meta", meta}}));
}

JsonText cohere_error(const HttpError& error) { return json_object({{"message", error.what()}}); }

}  // namespace hf2q::server
