#include "server/protocols/chat/request.h"

#include "server/protocols/content.h"
#include "server/protocols/options.h"
#include "server/protocols/tools.h"

namespace hf2q::server {
namespace {

ToolCall read_call(const Field& call) {
  if (call["type"]) call["type"].one_of({"function"});
  const Field function = call["function"].required();
  const Field arguments = function["arguments"];
  return {.id = call["id"].text_or(""),
          .name = function["name"].text(),
          .arguments = arguments.is_object() ? arguments.object_json() : arguments.text_or("{}")};
}

ChatMessage read_message(ContentReader& reader, const Field& field) {
  const std::string role =
      field["role"].one_of({"system", "developer", "user", "assistant", "tool"});
  const Field content = field["content"];
  if (role != "assistant") content.required();
  ChatMessage message{.role = ChatRole::kSystem, .name = field["name"].text_or("")};
  if (role == "user") message.role = ChatRole::kUser;
  if (role == "tool") {
    message.role = ChatRole::kTool;
    message.tool_call_id = field["tool_call_id"].text_or("");
  }
  if (role == "assistant") {
    message.role = ChatRole::kAssistant;
    if (!content) message.content = field["refusal"].text_or("");
    message.reasoning = field["reasoning_content"].text_or(field["reasoning"].text_or(""));
    for (const Field& call : field["tool_calls"].items()) {
      message.tool_calls.push_back(read_call(call));
    }
  }
  reader.add(message, content);
  for (const char* key : {"function_call", "audio"}) {
    if (field[key]) field[key].fail("is not supported", "unsupported_parameter");
  }
  return message;
}

void read_tools(Conversation& conversation, const Field& body) {
  for (const Field& tool : body["tools"].items()) {
    tool["type"].one_of({"function"});
    conversation.tools.push_back(read_tool(tool["function"], "parameters"));
  }
  const auto name_of = [](const Field& tool) { return tool["function"]["name"].text(); };
  read_tool_choice(conversation, body, {.nests_allowed_tools = true, .name_of = name_of});
}

std::optional<int> read_logprobs(const Field& body) {
  const auto alternatives = body["top_logprobs"].integer(0, kMaxTopLogprobs);
  if (body["logprobs"].boolean().value_or(false)) return alternatives.value_or(0);
  if (alternatives > 0) body["top_logprobs"].fail("needs logprobs to be true");
  return std::nullopt;
}

// The messages decide this, so the field can only agree with them.
void check_continuation(const Field& field, const std::vector<ChatMessage>& messages) {
  const bool continues = !messages.empty() && messages.back().role == ChatRole::kAssistant &&
                         !messages.back().content.empty() && messages.back().tool_calls.empty();
  if (field.boolean().value_or(continues) != continues) {
    field.fail("must be true exactly when the last message is the assistant's text",
               "unsupported_parameter");
  }
}

}  // namespace

ChatRequest read_chat_request(const Call& call, const Field& body) {
  Job job = read_job(call, body);
  job.choices_per_prompt = static_cast<int>(body["n"].integer(1, kMaxChoices).value_or(1));
  job.options.max_tokens = read_max_tokens(body, 1);
  job.options.top_logprobs = read_logprobs(body);
  job.stop_strings = read_stop_strings(body["stop"]);

  Conversation conversation;
  ContentReader reader(call, {"text", "refusal"}, "image_url");
  for (const Field& message : body["messages"].required().items()) {
    conversation.messages.push_back(read_message(reader, message));
  }
  check_continuation(body["continue_final_message"], conversation.messages);
  read_tools(conversation, body);
  read_thinking(conversation, call, body, body["reasoning_effort"], body["thinking_token_budget"]);
  RequestedOutput output = read_output(body);
  conversation.output = std::move(output.format);
  check_ignore_eos(job, conversation);

  for (const Field& modality : body["modalities"].items()) modality.one_of({"text"});
  if (body["verbosity"]) body["verbosity"].one_of({"medium"});
  body.refuse_unread({"metadata", "prediction", "prompt_cache_key", "prompt_cache_options",
                      "prompt_cache_retention", "safety_identifier", "service_tier", "store",
                      "stream_options", "user"});
  return {std::move(job),
          std::move(conversation),
          {.thinking = "reasoning_effort", .output = output.field}};
}

}  // namespace hf2q::server
