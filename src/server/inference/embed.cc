#include "server/inference/embed.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "base/error.h"
#include "server/inference/generate.h"
#include "server/outages.h"
#include "server/protocols/fields.h"

namespace hf2q::server {
namespace {

constexpr size_t kMaxInputs = 2048;  // OpenAI's limit
constexpr size_t kMaxWindows = 64;   // of one input

// How often a waiting request looks whether its engine has hung.
constexpr std::chrono::seconds kPatience(1);

// Cohere spells it as a word.
std::optional<bool> read_truncation(const Field& field) {
  return field.is_text() ? field.one_of({"END", "NONE"}) == "END" : field.boolean();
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

EmbeddingRequest::EmbeddingRequest(const Call& call, const TextLimits& limits)
    : call_(call),
      truncates_(read_truncation(spelt(call.body, {"truncate", "truncation"}))),
      max_text_tokens_(limits.max_tokens.value_or(SIZE_MAX)),
      max_tokens_(call.model.settings.context) {
  if (!truncates_) truncates_ = limits.truncates;
  if (const Field limit = call.body["truncate_prompt_tokens"]) {
    truncates_ = true;
    if (!limit.is_among("[-1]")) {
      max_tokens_ = std::min<size_t>(max_tokens_, *limit.integer(1, INT32_MAX));
    }
  }
}

std::vector<Field> EmbeddingRequest::items_of(const Field& list) {
  std::vector<Field> items = list.required().items();
  if (items.size() > kMaxInputs) {
    list.fail(fmt::format("must have at most {} items, but has {}", kMaxInputs, items.size()));
  }
  return items;
}

void EmbeddingRequest::add_text(const Field& item, const std::string& text) {
  const Tokenizer& tokenizer = call_.tokenizer();
  // The prompt's last characters may join the text's first token, so the two are encoded as one.
  const std::string& prompt = call_.model.facts.embedding.prompt;
  const std::vector<Token> alone = tokenizer.encode(prompt);
  const std::vector<Token> tokens = tokenizer.encode(prompt + text);
  const auto start = std::mismatch(tokens.begin(), tokens.end(), alone.begin(), alone.end()).first;
  Frame frame;
  if (tokenizer.adds_bos()) frame.before.push_back(*tokenizer.bos());
  frame.before.insert(frame.before.end(), tokens.begin(), start);
  if (tokenizer.adds_eos()) frame.after.push_back(*tokenizer.eos());
  add(item, frame, {start, tokens.end()}, true);
}

void EmbeddingRequest::add_pair(const Field& item, std::span<const Token> query,
                                const std::string& document) {
  const Tokenizer& tokenizer = call_.tokenizer();
  if (!tokenizer.adds_bos() || !tokenizer.adds_eos()) {
    throw InputError("this model's tokenizer has no tokens to put around a query and a document");
  }
  const std::vector<Token> text = tokenizer.encode(document);
  const size_t separators = tokenizer.doubles_separator() ? 2 : 1;
  if (const size_t specials = 2 + separators; truncates_ == true && max_tokens_ > specials) {
    // As in transformers, the longer of the two loses tokens first.
    const size_t room = max_tokens_ - specials;
    const size_t share =
        query.size() <= text.size() ? room / 2 : room - std::min(text.size(), room / 2);
    const size_t kept = std::min(query.size(), share);
    changes_.truncated_tokens += query.size() - kept;
    query = query.first(kept);
  }
  Frame frame{.before = {*tokenizer.bos()}, .after = {*tokenizer.eos()}, .has_query = true};
  frame.before.insert(frame.before.end(), query.begin(), query.end());
  frame.before.insert(frame.before.end(), separators, *tokenizer.eos());
  add(item, frame, text, true);
}

// The document's ends may join the template's tokens, so all is encoded as one.
void EmbeddingRequest::add_in_template(const Field& item, const std::string& query,
                                       const std::string& document) {
  std::string_view rest = call_.model.facts.embedding.pair_template;
  Prompt prompt;
  const auto advance_past = [&](std::string_view place) {
    prompt.text += rest.substr(0, rest.find(place));
    rest.remove_prefix(rest.find(place) + place.size());
  };
  const auto add_plain = [&](const std::string& text) {
    prompt.plain.push_back({prompt.text.size(), prompt.text.size() + text.size()});
    prompt.text += text;
  };
  advance_past(kQueryPlace);
  add_plain(query);
  advance_past(kDocumentPlace);
  const std::vector<Token> before = call_.tokenizer().encode(prompt);
  const std::vector<Token> after = call_.tokenizer().encode(rest);
  add_plain(document);
  prompt.text += rest;

  const std::vector<Token> tokens = call_.tokenizer().encode(prompt);
  const auto start = std::ranges::mismatch(tokens, before).in1;
  const auto end = std::mismatch(tokens.rbegin(), std::make_reverse_iterator(start), after.rbegin(),
                                 after.rend())
                       .first.base();
  add(item, {{tokens.begin(), start}, {end, tokens.end()}, true}, {start, end}, true);
}

void EmbeddingRequest::add_tokens(const Field& item, std::span<const Token> tokens) {
  add(item, {}, tokens, false);
}

void EmbeddingRequest::add(const Field& item, const Frame& frame, std::span<const Token> text,
                           bool allows_windows) {
  const size_t room = max_tokens_ - std::min(max_tokens_, frame.size());
  const size_t max_windows = allows_windows && !truncates_.has_value() ? kMaxWindows : 1;
  const size_t kept =
      std::min({text.size(), max_text_tokens_, truncates_ == true && room > 0 ? room : SIZE_MAX});
  changes_.truncated_tokens += text.size() - kept;
  text = text.first(kept);
  if (frame.size() > max_tokens_ || text.size() > max_windows * room) {
    item.fail(fmt::format(
                  "makes {} tokens{}, but this model's maximum context length is {} "
                  "tokens{}; shorten it, or send \"truncate\": true",
                  frame.size() + text.size(), frame.has_query ? " with the query" : "", max_tokens_,
                  max_windows > 1 ? fmt::format(", in at most {} windows", max_windows) : ""),
              "context_length_exceeded");
  }
  throw_if_cancelled();
  std::vector<WindowResult>& results = results_.emplace_back();
  do {
    // A window's row has as many copies as its tokens, and values of their size.
    reserve_until_done(kBytesPerHeldToken * (frame.size() + std::min(text.size(), room) +
                                             call_.model.facts.embedding.width));
    const std::span<const Token> share = text.first(std::min(text.size(), room));
    text = text.subspan(share.size());
    EmbeddingInput& window = windows_.emplace_back(EmbeddingInput{frame.before});
    if (frame.has_query && !call_.tokenizer().doubles_separator()) {
      window.document_start = static_cast<int>(frame.before.size());
    }
    window.tokens.insert(window.tokens.end(), share.begin(), share.end());
    window.tokens.insert(window.tokens.end(), frame.after.begin(), frame.after.end());
    tokens_ += std::ssize(window.tokens);
    results.push_back({.length = share.size()});
  } while (!text.empty());
}

std::vector<std::vector<WindowResult>> EmbeddingRequest::run() {
  if (windows_.empty()) return {};
  const std::vector<float> values = run_windows();
  auto next = values.begin();
  for (size_t index = 0; index < results_.size(); ++index) {
    if (results_[index].size() > 1) changes_.windowed.push_back(std::to_string(index));
    for (WindowResult& window : results_[index]) {
      window.row.assign(next, next + call_.model.facts.embedding.width);
      next += std::ssize(window.row);
    }
  }
  return std::move(results_);
}

std::vector<float> EmbeddingRequest::run_windows() {
  const auto promise = std::make_shared<std::promise<EmbeddingEnd>>();
  std::future<EmbeddingEnd> future = promise->get_future();
  const Submission submission = call_.model.embedder->submit(
      std::move(windows_), [promise](EmbeddingEnd end) { promise->set_value(std::move(end)); });
  if (submission.refusal) throw error_for(*submission.refusal, call_.model);
  call_.entry.report({.phase = Phase::kWorking, .prompt_tokens = tokens_});

  const RequestScope::InEngine in_engine(call_.scope);
  const CancelOnDisconnect watch(call_, submission.id);
  while (future.wait_for(kPatience) != std::future_status::ready) {
    if (call_.model.hung) throw engine_hung();
  }
  if (watch.client_left()) throw ClientGone();
  EmbeddingEnd end = future.get();
  switch (end.kind) {
    case EmbeddingEnd::Kind::kFailed: throw failure_of(call_.model, end.error);
    case EmbeddingEnd::Kind::kCancelled: throw engine_stopped();
    case EmbeddingEnd::Kind::kDone: break;
  }
  return std::move(end.values);
}

JsonText EmbeddingRequest::usage() const {
  return json_object({{"prompt_tokens", tokens_}, {"total_tokens", tokens_}});
}

}  // namespace hf2q::server
