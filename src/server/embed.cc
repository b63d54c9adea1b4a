#include "server/embed.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "base/error.h"
#include "server/generate.h"
#include "server/outages.h"

namespace hf2q::server {
namespace {

constexpr size_t kMostInputs = 2048;  // OpenAI's limit

// How often a waiting request looks whether its engine has hung.
constexpr std::chrono::seconds kPatience(1);

void keep_at_most(std::vector<Token>& tokens, size_t count) {
  tokens.resize(std::min(tokens.size(), count));
}

// While it lives, a client that leaves takes its request out of the engine.
class CancelOnDisconnect {
 public:
  CancelOnDisconnect(const Call& call, RequestId id) : http_(call.http) {
    http_.on_disconnect([this, &embedder = *call.model.embedder, id] {
      client_left_ = true;
      embedder.cancel(id);
    });
  }
  ~CancelOnDisconnect() { http_.on_disconnect({}); }

  bool client_left() const { return client_left_; }

 private:
  HttpExchange& http_;
  std::atomic<bool> client_left_ = false;
};

}  // namespace

EmbeddingRequest::EmbeddingRequest(const Call& call)
    : call_(call), truncates_(call.body["truncate"].boolean().value_or(false)) {}

std::vector<Field> EmbeddingRequest::items_of(const Field& list) {
  std::vector<Field> items = list.required().items();
  if (items.empty() || items.size() > kMostInputs) {
    list.fail(fmt::format("must have from 1 to {} items, but has {}", kMostInputs, items.size()));
  }
  return items;
}

size_t EmbeddingRequest::room_for(const Field& item, size_t text, size_t frame) const {
  const size_t context = call_.model.settings.context;
  if (text + frame <= context || (truncates_ && frame < context)) return context - frame;
  item.fail(fmt::format("makes {} tokens, but this model's maximum context length is {} tokens; "
                        "shorten it, or send \"truncate\": true",
                        text + frame, context),
            "context_length_exceeded");
}

void EmbeddingRequest::add_text(const Field& item, const std::string& text) {
  const Tokenizer& tokenizer = call_.tokenizer();
  std::vector<Token> tokens = tokenizer.encode(call_.model.facts.embedding.prompt + text);
  const size_t frame = (tokenizer.adds_bos() ? 1 : 0) + (tokenizer.adds_eos() ? 1 : 0);
  keep_at_most(tokens, room_for(item, tokens.size(), frame));
  if (tokenizer.adds_bos()) tokens.insert(tokens.begin(), *tokenizer.bos());
  if (tokenizer.adds_eos()) tokens.push_back(*tokenizer.eos());
  add({std::move(tokens)});
}

void EmbeddingRequest::add_pair(const Field& item, std::span<const Token> query,
                                const std::string& document) {
  const Tokenizer& tokenizer = call_.tokenizer();
  if (!tokenizer.adds_bos() || !tokenizer.adds_eos()) {
    throw InputError("this model's tokenizer has no tokens to put around a query and a document");
  }
  const std::vector<Token> document_tokens = tokenizer.encode(document);
  std::span<const Token> answer = document_tokens;
  const size_t room = room_for(item, query.size() + answer.size(), 3);
  // As in transformers, the longer text loses tokens first.
  std::span<const Token>& shorter = query.size() <= answer.size() ? query : answer;
  std::span<const Token>& longer = query.size() <= answer.size() ? answer : query;
  shorter = shorter.first(std::min(shorter.size(), room / 2));
  longer = longer.first(std::min(longer.size(), room - shorter.size()));

  EmbeddingInput input = {.tokens = {*tokenizer.bos()},
                          .document_start = static_cast<int>(query.size()) + 2};
  for (const std::span<const Token> text : {query, answer}) {
    input.tokens.insert(input.tokens.end(), text.begin(), text.end());
    input.tokens.push_back(*tokenizer.eos());
  }
  add(std::move(input));
}

void EmbeddingRequest::add_tokens(const Field& item, std::vector<Token> tokens) {
  keep_at_most(tokens, room_for(item, tokens.size(), 0));
  add({std::move(tokens)});
}

void EmbeddingRequest::add(EmbeddingInput input) {
  tokens_ += std::ssize(input.tokens);
  inputs_.push_back(std::move(input));
}

std::vector<float> EmbeddingRequest::run() {
  const auto promise = std::make_shared<std::promise<EmbeddingEnd>>();
  std::future<EmbeddingEnd> future = promise->get_future();
  const Submission submission = call_.model.embedder->submit(
      std::move(inputs_), [promise](EmbeddingEnd end) { promise->set_value(std::move(end)); });
  if (submission.refusal) throw error_for(*submission.refusal);
  call_.entry.report({.phase = Phase::kWorking, .prompt_tokens = tokens_});

  const CancelOnDisconnect watch(call_, submission.id);
  while (future.wait_for(kPatience) != std::future_status::ready) {
    if (call_.model.hung) throw engine_hung();
  }
  if (watch.client_left()) throw ClientGone();
  EmbeddingEnd end = future.get();
  switch (end.kind) {
    case EmbeddingEnd::Kind::kFailed: throw engine_failed(end.error);
    case EmbeddingEnd::Kind::kCancelled: throw engine_stopped();
    case EmbeddingEnd::Kind::kDone: break;
  }
  return std::move(end.values);
}

JsonText EmbeddingRequest::usage() const {
  return json_object({{"prompt_tokens", tokens_}, {"total_tokens", tokens_}});
}

}  // namespace hf2q::server
