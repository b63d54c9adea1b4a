// What /v1/embeddings and /v1/rerank share: a request's inputs, on their way through the model.
#pragma once

#include <span>
#include <vector>

#include "engine/embedder.h"
#include "server/call.h"

namespace hf2q::server {

class EmbeddingRequest {
 public:
  // Reads the body's `truncate`.
  explicit EmbeddingRequest(const Call& call);

  // The items of a list of inputs, which must have some and not too many.
  static std::vector<Field> items_of(const Field& list);

  // These add an input. One that is too long is cut at its end if the body asks for that, and is
  // otherwise a 400 that names `item`.
  void add_text(const Field& item, const std::string& text);
  void add_pair(const Field& item, std::span<const Token> query, const std::string& document);
  void add_tokens(const Field& item, std::vector<Token> tokens);

  // Waits for the results, [inputs, width]. Call it once.
  std::vector<float> run();

  // The reply's `usage`.
  JsonText usage() const;

 private:
  // How many tokens of text an input may have, beside `frame` others.
  size_t room_for(const Field& item, size_t text, size_t frame) const;
  void add(EmbeddingInput input);

  const Call& call_;
  bool truncates_;
  std::vector<EmbeddingInput> inputs_;
  int64_t tokens_ = 0;
};

}  // namespace hf2q::server
