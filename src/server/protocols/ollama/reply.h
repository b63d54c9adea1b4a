// The reply of Ollama's /api/chat and /api/generate. A stream has one JSON object on each line, in
// the same shape as a whole reply.
#pragma once

#include <functional>
#include <string>

#include "server/call.h"
#include "server/inference/reply_writer.h"

namespace hf2q::server {

enum class OllamaRoute { kChat, kGenerate };

// What one line adds to a reply.
struct OllamaPiece {
  std::string_view text;
  std::string_view thinking;
  std::vector<JsonText> calls;
};

// In UTC, as RFC 3339 spells it.
std::string ollama_time(double unix_seconds);

int64_t nanoseconds(double seconds);

// Ollama's clients tell models apart by the names that they sent.
std::string requested_name(const Call& call);

// The reply to a request that only loads or unloads a model.
JsonText empty_ollama_reply(OllamaRoute route, std::string_view model, std::string_view reason);

// Make it first, since it takes the request's age for the time that the model took to load.
class OllamaWriter final : public ReplyWriter {
 public:
  OllamaWriter(const Call& call, OllamaRoute route);

  JsonText whole(const Reply& reply) override;
  void on_text(const Choice& choice, std::string_view text) override;
  void on_block_end(const Choice& choice) override;
  void on_silence(const Reply& reply) override;
  void on_end(const Reply& reply) override;
  void on_failure(const HttpError& error) override;

  // If set, gives the reply's `context` from its text.
  std::function<JsonText(const std::string&)> make_context;

 private:
  void add_call(OllamaPiece& piece, const Block& block);
  JsonText with_logprobs(const OllamaPiece& piece, const Choice& choice);
  JsonText last(const OllamaPiece& piece, const Reply& reply);

  const Call& call_;
  OllamaRoute route_;
  std::string model_;
  double load_seconds_;
  bool sends_logprobs_;
  int sent_calls_ = 0;
  size_t sent_tokens_ = 0;
};

}  // namespace hf2q::server
