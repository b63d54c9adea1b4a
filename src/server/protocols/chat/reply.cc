// OpenAI's Chat Completions: the reply.

#include "server/inference/generate.h"
#include "server/protocols/chat/request.h"
#include "server/protocols/fields.h"
#include "server/protocols/logprobs.h"
#include "server/protocols/openai.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

JsonText function_json(const Block& call) {
  return json_object({{"name", call.tool_name}, {"arguments", call.text}});
}

JsonText call_json(const Block& call) {
  return json_object(
      {{"id", call.call_id}, {"type", "function"}, {"function", function_json(call)}});
}

class ChatWriter final : public ChoicesWriter {
 public:
  ChatWriter(const Call& call, const ChatRequest& request)
      : ChoicesWriter(call, request.job, {"chatcmpl-", "chat.completion", "chat.completion.chunk"}),
        request_(request),
        progress_(request.job.choices_per_prompt) {}

  void on_start(const Reply& reply) override {
    for (const Choice& choice : reply.choices) {
      emit_delta(choice, json_object({{"role", "assistant"}, {"content", ""}}));
    }
  }

  void on_block_begin(const Choice& choice) override {
    const Block& block = choice.blocks.back();
    if (block.kind != Block::Kind::kCall) return;
    const int index = progress_[choice.index].calls++;
    emit_delta(choice, call_delta(function_json(block), call_json(block).set("index", index)));
  }

  void on_text(const Choice& choice, std::string_view text) override {
    switch (choice.blocks.back().kind) {
      case Block::Kind::kText: return emit_delta(choice, json_object({{"content", text}}));
      case Block::Kind::kReasoning:
        if (request_.hide_reasoning) return;
        return emit_delta(choice, json_object({{call_.settings.reasoning_field, text}}));
      case Block::Kind::kCall:
        const JsonText function = json_object({{"arguments", text}});
        const int index = progress_[choice.index].calls - 1;
        emit_delta(choice,
                   call_delta(function, json_object({{"index", index}, {"function", function}})));
    }
  }

  void on_choice_end(const Choice& choice) override {
    emit_chunk(chunk(choice, json_object(), reason_for(choice)));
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
      if (block.kind == Block::Kind::kCall)
        calls.push_back(request_.uses_functions ? function_json(block) : call_json(block));
    }
    const std::string content = choice.joined(Block::Kind::kText);
    JsonText message = json_object(
        {{"role", "assistant"}, {"content", calls.empty() ? content : null_if_empty(content)}});
    const std::string reasoning = choice.joined(Block::Kind::kReasoning);
    if (!reasoning.empty() && !request_.hide_reasoning) {
      message.set(call_.settings.reasoning_field, reasoning);
    }
    if (!calls.empty() && request_.uses_functions) message.set("function_call", calls.front());
    if (!calls.empty() && !request_.uses_functions) message.set("tool_calls", json_array_of(calls));
    return json_object({{"index", choice.index},
                        {"message", message},
                        {"logprobs", unsent_logprobs(choice)},
                        {"finish_reason", reason_for(choice)}});
  }

  JsonText empty_chunk(const Choice& choice) override {
    return chunk(choice, json_object(), nullptr);
  }

  JsonText call_delta(const JsonText& function, const JsonText& call) const {
    return request_.uses_functions ? json_object({{"function_call", function}})
                                   : json_object({{"tool_calls", json_array({call})}});
  }

  JsonText reason_for(const Choice& choice) const {
    return request_.uses_functions && choice.ending == Ending::kCalls ? "function_call"
                                                                      : finish_reason(choice);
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
    if (!request_.job.options.top_logprobs) return nullptr;
    const auto unsent = choice.tokens_since(progress_[choice.index].tokens);
    return json_object({{"content", logprobs_json(call_.model, unsent)}});
  }

  const ChatRequest& request_;
  std::vector<Progress> progress_;
};

}  // namespace

void serve_chat_completions(const Call& call) {
  ChatRequest request = read_chat_request(call, call.body);
  ChatWriter writer(call, request);
  const InputChanges changes = set_chat_prompt(request.job, call, std::move(request.conversation),
                                               request.names, call.settings.overflow);
  report_changes(call, changes);
  generate(call, request.job, writer);
}

}  // namespace hf2q::server
