#include "server/protocols/logprobs.h"

#include <algorithm>

#include "base/utf8.h"
#include "server/inference/choice_builder.h"

namespace hf2q::server {

std::optional<int> read_logprobs(const Field& body) {
  const auto alternatives = body["top_logprobs"].integer(0, kMaxTopLogprobs);
  if (body["logprobs"].boolean().value_or(false)) return alternatives.value_or(0);
  if (alternatives > 0) body["top_logprobs"].fail("needs logprobs to be true");
  return std::nullopt;
}

std::string token_bytes(const ServedModel& model, Token token) {
  if (!model.tokenizer) return spell_token_id(token);
  return token < model.tokenizer->size() ? std::string(model.tokenizer->piece(token)) : "";
}

std::string token_label(const ServedModel& model, Token token) {
  std::string bytes = token_bytes(model, token);
  if (valid_utf8_prefix(bytes) == bytes.size()) return bytes;
  std::string label = "bytes:";
  for (const unsigned char byte : bytes) label += fmt::format("\\x{:02x}", byte);
  return label;
}

float finite_logprob(float logprob) { return std::max(logprob, -9999.0F); }

JsonText logprobs_json(const ServedModel& model, std::span<const ScoredToken> tokens,
                       bool with_ids) {
  const auto entry = [&](Token token, float logprob) {
    JsonText bytes = json_array();
    for (const unsigned char byte : token_bytes(model, token)) bytes.push(byte);
    JsonText json = json_object({{"token", token_label(model, token)},
                                 {"logprob", finite_logprob(logprob)},
                                 {"bytes", bytes}});
    if (with_ids) json.set("id", token);
    return json;
  };
  JsonText entries = json_array();
  for (const ScoredToken& scored : tokens) {
    JsonText alternatives = json_array();
    for (const auto& [token, logprob] : scored.alternatives) {
      alternatives.push(entry(token, logprob));
    }
    entries.push(entry(scored.token, scored.logprob).set("top_logprobs", alternatives));
  }
  return entries;
}

}  // namespace hf2q::server
