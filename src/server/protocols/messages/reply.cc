// Anthropic's Messages: the reply. Each block is one content block.

#include "server/ids.h"
#include "server/inference/generate.h"
#include "server/protocols/fields.h"
#include "server/protocols/messages/request.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

// The three input counts add up to the prompt. Writing to the cache costs nothing extra.
JsonText usage_json(const Usage& usage) {
  return json_object({{"input_tokens", usage.prompt_tokens - usage.cached_tokens},
                      {"cache_read_input_tokens", usage.cached_tokens},
                      {"cache_creation_input_tokens", 0},
                      {"output_tokens", usage.completion_tokens}});
}

JsonText stop_reason(const Choice& choice) {
  if (!choice.ending) return nullptr;
  switch (*choice.ending) {
    case Ending::kStopString: return "stop_sequence";
    case Ending::kCalls: return "tool_use";
    case Ending::kLength: return "max_tokens";
    case Ending::kEndOfTurn: break;
  }
  return "end_turn";
}

JsonText stop_json(const Choice& choice) {
  return json_object({
      {"stop_reason", stop_reason(choice)},
      {"stop_sequence", choice.ending == Ending::kStopString ? choice.stop_string : std::nullopt},
  });
}

std::string_view error_type(int status) {
  switch (status) {
    case 401: return "authentication_error";
    case 403: return "permission_error";
    case 404: return "not_found_error";
    case 413: return "request_too_large";
    case 429: return "rate_limit_error";
    case 503: return "overloaded_error";
    default: return status < 500 ? "invalid_request_error" : "api_error";
  }
}

class MessagesWriter final : public ReplyWriter {
 public:
  MessagesWriter(const Call& call, bool hide_thinking)
      : model_(call.model.id), hide_thinking_(hide_thinking) {}

  JsonText whole(const Reply& reply) override {
    return message(reply).set("x_hf2q_timing", timing_json(reply));
  }

  void on_start(const Reply& reply) override {
    emit_event("message_start", json_object({{"message", message(reply)}}));
  }

  void on_silence(const Reply& /*reply*/) override { emit_event("ping", json_object()); }

  void on_block_begin(const Choice& choice) override {
    emit_in_block("start", choice,
                  json_object({{"content_block", block_json(choice.blocks.back())}}));
  }

  void on_text(const Choice& choice, std::string_view text) override {
    switch (choice.blocks.back().kind) {
      case Block::Kind::kText: return emit_delta(choice, "text_delta", "text", text);
      case Block::Kind::kCall: return emit_delta(choice, "input_json_delta", "partial_json", text);
      case Block::Kind::kReasoning:
        if (!hide_thinking_) emit_delta(choice, "thinking_delta", "thinking", text);
    }
  }

  void on_block_end(const Choice& choice) override {
    if (const Block& block = choice.blocks.back(); block.kind == Block::Kind::kReasoning) {
      emit_delta(choice, "signature_delta", "signature", signature(block));
    }
    emit_in_block("stop", choice, json_object());
  }

  void on_end(const Reply& reply) override {
    emit_event("message_delta", json_object({{"delta", stop_json(reply.choices.front())},
                                             {"usage", usage_json(reply.usage)},
                                             {"x_hf2q_timing", timing_json(reply)}}));
    emit_event("message_stop", json_object());
  }

  void on_failure(const HttpError& error) override { emit("error", anthropic_error(error)); }

 private:
  JsonText message(const Reply& reply) const {
    const Choice& choice = reply.choices.front();
    JsonText content = json_array();
    for (const Block& block : choice.blocks) content.push(block_json(block));
    return stop_json(choice)
        .set("id", id_)
        .set("type", "message")
        .set("role", "assistant")
        .set("model", model_)
        .set("content", content)
        .set("usage", usage_json(reply.usage));
  }

  JsonText block_json(const Block& block) const {
    switch (block.kind) {
      case Block::Kind::kReasoning:
        return json_object({{"type", "thinking"},
                            {"thinking", hide_thinking_ ? "" : block.text},
                            {"signature", signature(block)}});
      case Block::Kind::kCall:
        // The input must be an object, so that of an unfinished call is empty.
        return json_object(
            {{"type", "tool_use"},
             {"id", block.call_id},
             {"name", block.tool_name},
             {"input", JsonText::verbatim(try_parse_object(block.text).json_or("{}"))}});
      case Block::Kind::kText: break;
    }
    return json_object({{"type", "text"}, {"text", block.text}});
  }

  // Empty while the block is.
  std::string signature(const Block& block) const {
    if (block.text.empty()) return "";
    return std::string(kSignaturePrefix) + (hide_thinking_ ? block.text : "");
  }

  void emit_event(const std::string& type, JsonText event) { emit(type, event.set("type", type)); }

  void emit_in_block(const std::string& stage, const Choice& choice, JsonText event) {
    emit_event("content_block_" + stage, event.set("index", choice.blocks.size() - 1));
  }

  void emit_delta(const Choice& choice, std::string_view type, std::string_view key,
                  std::string_view text) {
    const JsonText delta = json_object({{"type", type}, {key, text}});
    emit_in_block("delta", choice, json_object({{"delta", delta}}));
  }

  std::string id_ = make_id("msg_");
  std::string model_;
  bool hide_thinking_;
};

}  // namespace

void serve_messages(const Call& call) {
  MessagesRequest request = read_messages_request(call, call.body);
  const InputChanges changes = set_chat_prompt(request.job, call, std::move(request.conversation),
                                               request.names, call.settings.overflow);
  report_changes(call, changes);
  MessagesWriter writer(call, request.hide_thinking);
  generate(call, request.job, writer);
}

void serve_count_tokens(const Call& call) {
  const MessagesRequest request = read_messages_request(call, call.body);
  const PreparedChat chat = prepare_chat(call, request.conversation, request.names);
  call.respond(json_object({{"input_tokens", chat.tokens.size()}}));
}

JsonText anthropic_error(const HttpError& error) {
  return json_object({
      {"type", "error"},
      {"error", json_object({{"type", error_type(error.status)}, {"message", error.what()}})},
  });
}

}  // namespace hf2q::server
