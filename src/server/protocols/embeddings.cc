// OpenAI's POST /v1/embeddings.

#include <openssl/evp.h>

#include <bit>

#include "server/inference/vectors.h"
#include "server/protocols/fields.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

// Clients make token ids with OpenAI's tokenizer, so taking them for ours would give vectors that
// look right and mean nothing.
void add_item(const Call& call, const Field& item, bool allows_ids, EmbeddingRequest& request) {
  if (!item.is_array()) {
    const std::string& text = item.text();
    if (text.empty()) item.fail("must not be empty");
    return request.add_text(item, text);
  }
  if (!allows_ids) {
    item.fail(
        "holds token ids, which are probably not this model's. Send text: in LangChain, pass "
        "check_embedding_ctx_length=False. If they are, send \"allow_token_ids\": true");
  }
  const std::vector<Token> tokens = item.indices(call.model.facts.vocabulary);
  if (tokens.empty()) item.fail("must not be empty");
  request.add_tokens(item, tokens);
}

// `input` is one item or a list of them, and an item is a text or a list of ids.
std::vector<Field> items_of(const Field& input) {
  const Field first = input.required().first_item();
  if (input.is_array() && !first) input.fail("must not be empty");
  const bool is_one = !input.is_array() || (!first.is_text() && !first.is_array());
  return is_one ? std::vector{input} : EmbeddingRequest::items_of(input);
}

JsonText base64_json(std::span<const float> values) {
  static_assert(std::endian::native == std::endian::little);
  std::vector<unsigned char> text(values.size_bytes() / 3 * 4 + 5);
  const int size = EVP_EncodeBlock(text.data(), reinterpret_cast<const uint8_t*>(values.data()),
                                   static_cast<int>(values.size_bytes()));
  return std::string(text.begin(), text.begin() + size);
}

}  // namespace

void serve_embeddings(const Call& call) {
  const Field& body = call.body;
  const EmbeddingFacts& facts = call.model.facts.embedding;
  const size_t dimensions =
      spelt(body, {"dimensions", "output_dimension"}).integer(1, facts.width).value_or(facts.width);
  const bool normalized =
      spelt(body, {"normalize", "normalized"}).boolean().value_or(facts.normalized);
  const Field format = body["encoding_format"];
  const bool is_base64 = format && format.one_of({"float", "base64"}) == "base64";
  const bool allows_ids = body["allow_token_ids"].boolean().value_or(false);
  EmbeddingRequest request(call);
  for (const Field& item : items_of(spelt(body, {"input", "inputs", "content", "texts"}))) {
    add_item(call, item, allows_ids, request);
  }
  check_other_fields(call, body, FieldTable::kOther);

  const auto vectors = embed(call, request, {dimensions, normalized});
  JsonText data = json_array();
  for (size_t index = 0; index < vectors.size(); ++index) {
    const std::vector<float>& vector = vectors[index];
    data.push(
        json_object({{"object", "embedding"},
                     {"index", index},
                     {"embedding", is_base64 ? base64_json(vector) : json_array_of(vector)}}));
  }
  call.respond(json_object(
      {{"object", "list"}, {"data", data}, {"model", call.model.id}, {"usage", request.usage()}}));
}

}  // namespace hf2q::server
