// OpenAI's Responses: the reply. Each block is one output item.

#include "base/error.h"
#include "server/ids.h"
#include "server/inference/generate.h"
#include "server/protocols/fields.h"
#include "server/protocols/responses/request.h"
#include "server/protocols/responses/stored.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

using ToolKind = ClientTool::Kind;

JsonText usage_json(const Usage& usage) {
  return json_object({
      {"input_tokens", usage.prompt_tokens},
      {"input_tokens_details",
       json_object({{"cached_tokens", usage.cached_tokens}, {"cache_write_tokens", 0}})},
      {"output_tokens", usage.completion_tokens},
      {"output_tokens_details", json_object({{"reasoning_tokens", usage.reasoning_tokens}})},
      {"total_tokens", usage.prompt_tokens + usage.completion_tokens},
  });
}

// The type of a block's one content part, which also names its events.
std::string_view part_type(const Block& block) {
  return block.kind == Block::Kind::kText ? "output_text" : "reasoning_text";
}

JsonText part_json(const Block& block) {
  JsonText part = json_object({{"type", part_type(block)}, {"text", block.text}});
  if (block.kind == Block::Kind::kText) part.set("annotations", json_array());
  return part;
}

// Empty for a call that was cut off.
std::string custom_input(const Block& call) {
  const Field input = try_parse_object(call.text)[kCustomInput];
  return input.is_text() ? input.text() : "";
}

class ResponsesWriter final : public ReplyWriter {
 public:
  // Takes the request's turn.
  ResponsesWriter(const Call& call, ResponsesRequest& request)
      : call_(call),
        request_(request),
        turn_(std::move(request.turn)),
        common_(common_fields(call, call.body)) {}

  // Stores the response too, so that it is there before the client hears of its end.
  JsonText whole(const Reply& reply) override {
    const Choice& choice = reply.choices.front();
    JsonText output = json_array();
    for (size_t index = 0; index < choice.blocks.size(); ++index) {
      const JsonText item = item_json(choice, index, final_status(choice, index));
      output.push(item);
      if (turn_) turn_->output.push_back(item.str());
    }
    const bool cut = choice.ending == Ending::kLength;
    JsonText json = response(cut ? "incomplete" : "completed", output);
    json.set("incomplete_details", cut ? json_object({{"reason", "max_output_tokens"}}) : nullptr)
        .set("error", nullptr)
        .set("usage", usage_json(reply.usage))
        .set("x_hf2q_timing", timing_json(reply));
    const bool is_stored =
        turn_ && call_.responses.add(id_, storage_salt(call_.body),
                                     JsonText(json).set("store", true).str(), std::move(*turn_));
    return json.set("store", is_stored);
  }

  void on_start(const Reply& reply) override {
    emit_response("created", response("in_progress", json_array()));
    on_silence(reply);
  }

  void on_silence(const Reply& /*reply*/) override {
    emit_response("in_progress", response("in_progress", json_array()));
  }

  void on_block_begin(const Choice& choice) override {
    const Block& block = choice.blocks.back();
    emit_item("added", choice, "in_progress");
    if (block.kind != Block::Kind::kCall) emit_part("added", choice);
  }

  void on_text(const Choice& choice, std::string_view text) override {
    const Block& block = choice.blocks.back();
    if (block.kind != Block::Kind::kCall) {
      emit_text(choice, "delta", "delta", text);
    } else if (tool_of(block).kind == ToolKind::kFunction) {
      emit_in_item("function_call_arguments.delta", choice, json_object({{"delta", text}}));
    }
  }

  void on_block_end(const Choice& choice) override {
    const Block& block = choice.blocks.back();
    if (block.kind != Block::Kind::kCall) {
      emit_text(choice, "done", "text", block.text);
      emit_part("done", choice);
    } else if (const ClientTool tool = tool_of(block); tool.kind == ToolKind::kCustom) {
      const std::string input = custom_input(block);
      emit_in_item("custom_tool_call_input.delta", choice, json_object({{"delta", input}}));
      emit_in_item("custom_tool_call_input.done", choice, json_object({{"input", input}}));
    } else if (tool.kind == ToolKind::kFunction) {
      emit_in_item("function_call_arguments.done", choice,
                   json_object({{"name", tool.name}, {"arguments", block.text}}));
    }
    emit_item("done", choice, final_status(choice, choice.blocks.size() - 1));
  }

  void on_end(const Reply& reply) override {
    const bool cut = reply.choices.front().ending == Ending::kLength;
    emit_response(cut ? "incomplete" : "completed", whole(reply));
  }

  // Codex reads the first event. The SDKs raise only on the second, for its `error` member.
  void on_failure(const HttpError& error) override {
    const JsonText reason = json_object({{"code", "server_error"}, {"message", error.what()}});
    emit_response("failed", response("failed", json_array()).set("error", reason));
    emit_event("error", openai_error(error).set("code", error.code).set("message", error.what()));
  }

 private:
  JsonText common_fields(const Call& call, const Field& body) const {
    const auto echo = [&](std::string_view key, std::string_view fallback) {
      return JsonText::Member(key, JsonText::verbatim(body[key].json_or(fallback)));
    };
    return json_object({
        {"id", id_},
        {"object", "response"},
        {"created_at", unix_time()},
        {"model", call.model.id},
        {"temperature", request_.job.options.sampling.temperature},
        {"top_p", request_.job.options.sampling.top_p},
        echo("previous_response_id", "null"),
        echo("instructions", "null"),
        echo("max_output_tokens", "null"),
        echo("metadata", "{}"),
        echo("parallel_tool_calls", "true"),
        echo("reasoning", "null"),
        echo("text", R"({"format":{"type":"text"}})"),
        echo("tool_choice", R"("auto")"),
        echo("tools", "[]"),
    });
  }

  JsonText response(std::string_view status, const JsonText& output) const {
    return JsonText(common_).set("status", status).set("output", output);
  }

  ClientTool tool_of(const Block& call) const {
    const auto found = request_.tools.find(call.tool_name);
    return found == request_.tools.end() ? ClientTool{call.tool_name} : found->second;
  }

  std::string item_id(const Choice& choice, size_t index) const {
    const Block& block = choice.blocks[index];
    std::string_view prefix = block.kind == Block::Kind::kText ? "msg" : "rs";
    if (block.kind == Block::Kind::kCall)
      prefix = tool_of(block).kind == ToolKind::kCustom ? "ctc" : "fc";
    return output_item_id(prefix, id_, index);
  }

  static std::string_view final_status(const Choice& choice, size_t index) {
    const Block& block = choice.blocks[index];
    const bool is_cut_text = block.kind != Block::Kind::kCall &&
                             index + 1 == choice.blocks.size() && choice.ending == Ending::kLength;
    return block.cut_off || is_cut_text ? "incomplete" : "completed";
  }

  JsonText item_json(const Choice& choice, size_t index, std::string_view status) const {
    const Block& block = choice.blocks[index];
    JsonText item = json_object({{"id", item_id(choice, index)}, {"status", status}});
    if (block.kind == Block::Kind::kCall) {
      const ClientTool tool = tool_of(block);
      item.set("call_id", block.call_id);
      if (tool.kind == ToolKind::kSearch) {
        return item.set("type", "tool_search_call")
            .set("execution", "client")
            .set("arguments", JsonText::verbatim(try_parse_object(block.text).json_or("{}")));
      }
      item.set("name", tool.name);
      if (!tool.name_space.empty()) item.set("namespace", tool.name_space);
      return tool.kind == ToolKind::kCustom
                 ? item.set("type", "custom_tool_call").set("input", custom_input(block))
                 : item.set("type", "function_call").set("arguments", block.text);
    }
    item.set("content", block.text.empty() ? json_array() : json_array({part_json(block)}));
    return block.kind == Block::Kind::kText
               ? item.set("type", "message").set("role", "assistant")
               : item.set("type", "reasoning").set("summary", json_array());
  }

  void emit_event(const std::string& type, JsonText event) {
    emit(type, event.set("type", type).set("sequence_number", sequence_number_++));
  }

  void emit_response(const std::string& stage, const JsonText& response) {
    emit_event("response." + stage, json_object({{"response", response}}));
  }

  void emit_item(const std::string& stage, const Choice& choice, std::string_view status) {
    const size_t index = choice.blocks.size() - 1;
    emit_event("response.output_item." + stage,
               json_object({{"output_index", index}, {"item", item_json(choice, index, status)}}));
  }

  void emit_in_item(const std::string& type, const Choice& choice, JsonText event) {
    const size_t index = choice.blocks.size() - 1;
    emit_event("response." + type,
               event.set("item_id", item_id(choice, index)).set("output_index", index));
  }

  void emit_part(const std::string& stage, const Choice& choice) {
    emit_in_item("content_part." + stage, choice,
                 json_object({{"content_index", 0}, {"part", part_json(choice.blocks.back())}}));
  }

  void emit_text(const Choice& choice, std::string_view stage, std::string_view key,
                 std::string_view text) {
    const Block& block = choice.blocks.back();
    JsonText event = json_object({{"content_index", 0}, {key, text}});
    if (block.kind == Block::Kind::kText) event.set("logprobs", json_array());
    emit_in_item(fmt::format("{}.{}", part_type(block), stage), choice, std::move(event));
  }

  const Call& call_;
  const ResponsesRequest& request_;
  std::optional<StoredTurn> turn_;
  std::string id_ = make_id("resp_");
  JsonText common_;
  int64_t sequence_number_ = 0;
};

}  // namespace

void serve_responses(const Call& call) {
  ResponsesRequest request = read_responses_request(call, call.body);
  const InputChanges changes =
      set_chat_prompt(request.job, call, std::move(request.conversation), request.names,
                      request.overflow.value_or(call.settings.overflow));
  report_changes(call, changes);
  ResponsesWriter writer(call, request);
  generate(call, request.job, writer);
}

void serve_input_tokens(const Call& call) {
  const ResponsesRequest request = read_responses_request(call, call.body);
  const PreparedChat chat = prepare_chat(call, request.conversation, request.names);
  call.respond(
      json_object({{"object", "response.input_tokens"}, {"input_tokens", chat.tokens.size()}}));
}

}  // namespace hf2q::server
