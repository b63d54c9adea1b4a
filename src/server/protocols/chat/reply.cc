// OpenAI's Chat Completions: the reply.

#include "server/generate.h"
#include "server/protocols/chat/request.h"
#include "server/protocols/openai.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

JsonText call_json(const Block& call) {
  return json_object({
      {"id", call.call_id},
      {"type", "function"},
      {"function", json_object({{"name", call.tool_name}, {"arguments", call.text}})},
  });
}

class ChatWriter final : public ChoicesWriter {
 public:
  ChatWriter(const Call& call, const Field& body, const Job& job)
      : ChoicesWriter(call, body, {"chatcmpl-", "chat.completion", "chat.completion.chunk"}),
        with_logprobs_(job.options.top_logprobs.has_value()),
        progress_(job.choices_per_prompt) {}

  void on_start(const Reply& reply) override {
    for (const Choice& choice : reply.choices) {
      emit_delta(choice, json_object({{"role", "assistant"}, {"content", ""}}));
    }
  }

  void on_block_begin(const Choice& choice) override {
    const Block& block = choice.blocks.back();
    if (block.kind != Block::Kind::kCall) return;
    const int index = progress_[choice.index].calls++;
    emit_delta(choice, calls_delta(call_json(block).set("index", index)));
  }

  void on_text(const Choice& choice, std::string_view text) override {
    switch (choice.blocks.back().kind) {
      case Block::Kind::kText: return emit_delta(choice, json_object({{"content", text}}));
      case Block::Kind::kReasoning:
        return emit_delta(choice, json_object({{call_.settings.reasoning_field, text}}));
      case Block::Kind::kCall:
        return emit_delta(
            choice, calls_delta(json_object({{"index", progress_[choice.index].calls - 1},
                                             {"function", json_object({{"arguments", text}})}})));
    }
  }

  void on_choice_end(const Choice& choice) override {
    emit_chunk(chunk(choice, json_object(), finish_reason(choice)));
  }

 private:
  // What has been sent of a choice.
  struct Progress {
    int calls = 0;
    size_t tokens = 0;
  };

  JsonText whole_choice(const Choice& choice) override {
    std::vector<JsonText> calls;
    for (const Block& block : choice.blocks) {
      if (block.kind == Block::Kind::kCall) calls.push_back(call_json(block));
    }
    const std::string content = choice.joined(Block::Kind::kText);
    JsonText message = json_object(
        {{"role", "assistant"}, {"content", calls.empty() ? content : null_if_empty(content)}});
    if (const std::string reasoning = choice.joined(Block::Kind::kReasoning); !reasoning.empty()) {
      message.set(call_.settings.reasoning_field, reasoning);
    }
    if (!calls.empty()) message.set("tool_calls", json_array_of(calls));
    return json_object({{"index", choice.index},
                        {"message", message},
                        {"logprobs", unsent_logprobs(choice)},
                        {"finish_reason", finish_reason(choice)}});
  }

  JsonText empty_chunk(const Choice& choice) override {
    return chunk(choice, json_object(), nullptr);
  }

  static JsonText calls_delta(const JsonText& call) {
    return json_object({{"tool_calls", json_array({call})}});
  }

  void emit_delta(const Choice& choice, const JsonText& delta) {
    emit_chunk(chunk(choice, delta, nullptr));
  }

  JsonText chunk(const Choice& choice, const JsonText& delta, const JsonText& reason) {
    return json_object({{"index", choice.index},
                        {"delta", delta},
                        {"logprobs", unsent_logprobs(choice)},
                        {"finish_reason", reason}});
  }

  // A token whose text is held back has its log-probabilities sent with the next chunk.
  JsonText unsent_logprobs(const Choice& choice) {
    if (!with_logprobs_) return nullptr;
    JsonText entries = json_array();
    for (size_t& next = progress_[choice.index].tokens; next < choice.tokens.size(); ++next) {
      const ScoredToken& scored = choice.tokens[next];
      JsonText alternatives = json_array();
      for (const auto& [token, logprob] : scored.alternatives) {
        alternatives.push(logprob_json(token, logprob));
      }
      entries.push(logprob_json(scored.token, scored.logprob).set("top_logprobs", alternatives));
    }
    return json_object({{"content", entries}});
  }

  JsonText logprob_json(Token token, float logprob) const {
    JsonText bytes = json_array();
    for (const unsigned char byte : token_bytes(token)) bytes.push(byte);
    return json_object(
        {{"token", token_label(token)}, {"logprob", finite_logprob(logprob)}, {"bytes", bytes}});
  }

  bool with_logprobs_;
  std::vector<Progress> progress_;
};

}  // namespace

void serve_chat_completions(const Call& call) {
  const Field& body = call.body;
  ChatRequest request = read_chat_request(call, body);
  ChatWriter writer(call, body, request.job);
  set_chat_prompt(request.job, call, request.conversation, request.names, call.settings.overflow);
  generate(call, request.job, writer);
}

}  // namespace hf2q::server
