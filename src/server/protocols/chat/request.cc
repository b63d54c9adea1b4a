#include "server/protocols/chat/request.h"

#include "server/protocols/content.h"
#include "server/protocols/fields.h"
#include "server/protocols/logprobs.h"
#include "server/protocols/options.h"
#include "server/protocols/output.h"
#include "server/protocols/thinking.h"
#include "server/protocols/tools.h"

namespace hf2q::server {
namespace {

// A `function_call` has no id, and its result follows it.
constexpr const char* kFunctionCallId = "call_function";

ChatMessage read_assistant_message(ContentReader& reader, const Field& field) {
  ChatMessage message{.role = ChatRole::kAssistant, .name = field["name"].text_or("")};
  reader.add(message,
             first_given({field["content"], field["refusal"], field["audio"]["transcript"]}));
  message.reasoning = field["reasoning_content"].text_or("");
  if (message.reasoning.empty()) message.reasoning = field["reasoning"].text_or("");
  for (const Field& call : field["tool_calls"].items()) {
    if (call["type"].text_or("function") == "function") {
      message.tool_calls.push_back(read_call(call["id"].text_or(""), call["function"]));
    } else {
      reader.add_note(message, call);
    }
  }
  if (const Field call = field["function_call"]) {
    message.tool_calls.push_back(read_call(kFunctionCallId, call));
  }
  return message;
}

ChatMessage read_message(ContentReader& reader, const Field& field) {
  const std::string role =
      field["role"].one_of({"system", "developer", "user", "assistant", "tool", "function"});
  if (role == "assistant") return read_assistant_message(reader, field);
  ChatMessage message{.role = role == "user" ? ChatRole::kUser : ChatRole::kSystem,
                      .name = field["name"].text_or("")};
  if (role == "tool" || role == "function") {
    message.role = ChatRole::kTool;
    message.tool_call_id = role == "tool" ? field["tool_call_id"].text_or("") : kFunctionCallId;
  } else {
    field["content"].required();
  }
  reader.add(message, field["content"]);
  return message;
}

// OpenAI's older spelling of tools, whose reply has room for one call. Says whether it is used.
bool read_functions(Conversation& conversation, const Field& body) {
  const std::vector<Field> functions = body["functions"].items();
  const Field choice = body["function_call"];
  if (functions.empty()) return false;
  if (!conversation.tools.empty()) body["functions"].fail("cannot be used with tools");
  for (const Field& each : functions) conversation.tools.push_back(read_tool(each, "parameters"));
  conversation.tool_choice.parallel = false;
  if (choice.is_object()) {
    conversation.tool_choice.kind = ToolChoice::Kind::kNamed;
    conversation.tool_choice.name = choice["name"].text();
  } else if (choice && choice.one_of({"auto", "none"}) == "none") {
    conversation.tool_choice.kind = ToolChoice::Kind::kNone;
  }
  return true;
}

PromptEnd read_prompt_end(const Field& body, const std::vector<ChatMessage>& messages) {
  const std::optional<bool> continues = body["continue_final_message"].boolean();
  const bool opens_turn = body["add_generation_prompt"].boolean().value_or(true);
  if (continues != true) {
    if (!opens_turn) return PromptEnd::kNothing;
    return continues ? PromptEnd::kNewTurn : PromptEnd::kContinueOrNewTurn;
  }
  if (messages.empty() || messages.back().role != ChatRole::kAssistant ||
      !messages.back().tool_calls.empty()) {
    body["continue_final_message"].fail("needs the assistant's text as the last message",
                                        "unsupported_parameter");
  }
  return PromptEnd::kContinueOrNewTurn;
}

}  // namespace

ChatRequest read_chat_request(const Call& call, const Field& body) {
  ChatRequest request{.job = read_job(call, body)};
  request.job.choices_per_prompt = read_choice_count(body);
  request.job.options.top_logprobs = read_logprobs(body);

  Conversation& conversation = request.conversation;
  ContentReader reader(call);
  reader.for_each(body["messages"], [&](const Field& message) {
    conversation.messages.push_back(read_message(reader, message));
  });
  reader.report();
  conversation.end = read_prompt_end(body, conversation.messages);
  read_function_tools(conversation, call, body);
  request.uses_functions = read_functions(conversation, body);
  read_thinking(conversation, call, body);
  request.hide_reasoning = body["include_reasoning"].boolean() == false ||
                           body["reasoning"]["exclude"].boolean() == true;
  RequestedOutput output = read_output(body);
  conversation.output = std::move(output.format);
  request.names = {.thinking = "reasoning_effort", .output = output.field};
  check_ignore_eos(request.job, conversation);

  for (const Field& modality : body["modalities"].items()) modality.one_of({"text"});
  check_other_fields(call, body, FieldTable::kGeneration);
  return request;
}

}  // namespace hf2q::server
