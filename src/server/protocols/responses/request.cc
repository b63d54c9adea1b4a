#include "server/protocols/responses/request.h"

#include <climits>

#include "server/prompts.h"
#include "server/protocols/content.h"
#include "server/protocols/options.h"
#include "server/protocols/tools.h"

namespace hf2q::server {
namespace {

std::string flat_name(const std::string& name_space, const std::string& name) {
  return name_space.empty() ? name : name_space + "__" + name;
}

std::string flat_name(const Field& item) {
  return flat_name(item["namespace"].text_or(""), item["name"].text());
}

// A pattern is enforced. A Lark grammar is only shown to the model.
Tool custom_tool(const Field& field) {
  Tool tool{.name = field["name"].text(), .description = field["description"].text_or("")};
  JsonText input = json_object({{"type", "string"}});
  if (const Field format = field["format"];
      format && format["type"].one_of({"text", "grammar"}) == "grammar") {
    const std::string definition = format["definition"].text();
    if (format["syntax"].one_of({"lark", "regex"}) == "regex") {
      input.set("pattern", "^(?:" + definition + ")$");
    } else {
      *tool.description += "\n\nThe input must follow this Lark grammar:\n" + definition;
    }
  }
  tool.parameters = json_object({{"type", "object"},
                                 {"properties", json_object({{kCustomInput, input}})},
                                 {"required", json_array({kCustomInput})},
                                 {"additionalProperties", false}})
                        .str();
  return tool;
}

struct ToolReader {
  void add(const Field& field, const std::string& name_space) {
    const std::string type = field["type"].text();
    if (type == "namespace" && name_space.empty()) return add_namespace(field);
    if (type != "function" && type != "custom") return skipped.push_back(type);
    Tool tool = type == "custom" ? custom_tool(field) : read_tool(field, "parameters");
    const ClientTool client{tool.name, name_space, type == "custom"};
    tool.name = flat_name(name_space, tool.name);
    client_tools[tool.name] = client;
    tools.push_back(std::move(tool));
  }

  // The namespace's description is said once, before that of its first tool.
  void add_namespace(const Field& field) {
    const size_t first = tools.size();
    for (const Field& member : field["tools"].required().items()) add(member, field["name"].text());
    const std::string about = field["description"].text_or("");
    if (!about.empty() && first < tools.size()) {
      tools[first].description = about + "\n\n" + tools[first].description.value_or("");
    }
  }

  std::vector<Tool> tools;
  std::map<std::string, ClientTool> client_tools;
  std::vector<std::string> skipped;
};

// One turn of the model's is several items: reasoning, then a message, then calls.
ChatMessage& assistant_turn(std::vector<ChatMessage>& messages) {
  if (messages.empty() || messages.back().role != ChatRole::kAssistant) {
    messages.push_back({.role = ChatRole::kAssistant});
  }
  return messages.back();
}

void add_message(ContentReader& reader, std::vector<ChatMessage>& messages, const Field& item) {
  const std::string role = item["role"].one_of({"system", "developer", "user", "assistant"});
  const Field content = item["content"].required();
  if (role == "assistant") return reader.add(assistant_turn(messages), content);
  messages.push_back({role == "user" ? ChatRole::kUser : ChatRole::kSystem});
  reader.add(messages.back(), content);
}

void add_item(ContentReader& reader, std::vector<ChatMessage>& messages, const Field& item) {
  const std::string type =
      !item["type"]
          ? "message"
          : item["type"].one_of({"message", "reasoning", "function_call", "function_call_output",
                                 "custom_tool_call", "custom_tool_call_output"});
  if (type == "message") {
    add_message(reader, messages, item);
  } else if (type == "reasoning") {
    const std::string text = read_text_parts(item["content"], {"reasoning_text", "text"});
    append_line(assistant_turn(messages).reasoning,
                text.empty() ? read_text_parts(item["summary"], {"summary_text"}) : text);
  } else if (type.ends_with("_output")) {
    messages.push_back({.role = ChatRole::kTool, .tool_call_id = item["call_id"].text()});
    reader.add(messages.back(), item["output"].required());
  } else {
    std::string arguments = type == "function_call"
                                ? item["arguments"].text()
                                : json_object({{kCustomInput, item["input"].text()}}).str();
    assistant_turn(messages).tool_calls.push_back(
        {item["call_id"].text(), flat_name(item), std::move(arguments)});
  }
}

std::vector<ChatMessage> read_input(const Call& call, const Field& body) {
  std::vector<ChatMessage> messages;
  if (std::string instructions = body["instructions"].text_or(""); !instructions.empty()) {
    messages.push_back({ChatRole::kSystem, std::move(instructions)});
  }
  const Field input = body["input"].required();
  if (input.is_text()) {
    messages.push_back({ChatRole::kUser, input.text()});
  } else {
    ContentReader reader(call, {"input_text", "output_text", "text", "refusal"}, "input_image");
    for (const Field& item : input.items()) add_item(reader, messages, item);
  }
  return messages;
}

void refuse_the_rest(const Field& body) {
  for (const char* key : {"previous_response_id", "conversation"}) {
    if (body[key]) {
      body[key].fail("is not supported, since nothing is stored: send the whole history as input",
                     "unsupported_parameter");
    }
  }
  if (body["background"].boolean().value_or(false)) {
    body["background"].fail("is not supported", "unsupported_parameter");
  }
  // Everything else that can be included belongs to hosted tools or to hidden reasoning.
  for (const Field& extra : body["include"].items()) {
    if (extra.text() == "message.output_text.logprobs") {
      extra.fail("asks for log-probabilities, which only the two completions routes give");
    }
  }
  body["top_logprobs"].integer(0, 0);
  if (const Field verbosity = body["text"]["verbosity"]) verbosity.one_of({"medium"});
  body["text"].refuse_unread();
  if (const Field context = body["reasoning"]["context"]) context.one_of({"auto"});
  body["reasoning"].refuse_unread({"summary", "generate_summary"});
  body.refuse_unread({"client_metadata", "max_tool_calls", "metadata", "prompt_cache_key",
                      "prompt_cache_options", "prompt_cache_retention", "safety_identifier",
                      "service_tier", "store", "stream_options", "user"});
}

OverflowPolicy read_truncation(const Field& field, OverflowPolicy otherwise) {
  if (!field) return otherwise;
  return field.one_of({"auto", "disabled"}) == "auto" ? OverflowPolicy::kTruncateLeft
                                                      : OverflowPolicy::kReject;
}

}  // namespace

ResponsesRequest read_responses_request(const Call& call, const Field& body,
                                        OverflowPolicy otherwise) {
  Job job = read_job(call, body);
  job.options.max_tokens = body["max_output_tokens"].integer(1, INT_MAX);

  ToolReader reader;
  for (const Field& tool : body["tools"].items()) reader.add(tool, "");
  Conversation conversation{.messages = read_input(call, body), .tools = std::move(reader.tools)};
  read_tool_choice(conversation, body, {.names_custom_tools = true, .name_of = flat_name});
  read_thinking(conversation, call, body, body["reasoning"]["effort"],
                body["thinking_token_budget"]);
  const Field format = body["text"]["format"];
  conversation.output = read_typed_output(format, format["schema"]);
  check_ignore_eos(job, conversation);
  const OverflowPolicy overflow = read_truncation(body["truncation"], otherwise);
  refuse_the_rest(body);

  report_skipped_tools(call, reader.skipped);
  set_chat_prompt(job, call, conversation, {"input", "reasoning", "text.format"}, overflow);
  return {std::move(job), std::move(reader.client_tools)};
}

}  // namespace hf2q::server
