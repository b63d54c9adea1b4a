#include "server/protocols/messages/request.h"

#include <climits>

#include "server/protocols/content.h"
#include "server/protocols/options.h"
#include "server/protocols/tools.h"

namespace hf2q::server {
namespace {

// Claude Code opens its system prompt with a line of this kind. It differs in every request, so
// nothing after it could ever come from the cache.
constexpr std::string_view kBillingHeader = "x-anthropic-billing-header:";

std::string read_system(const Field& system, bool keep_billing_header) {
  std::string text = read_text_parts(system, {"text"});
  if (text.starts_with(kBillingHeader) && !keep_billing_header) {
    const size_t line_end = text.find('\n');
    text.erase(0, line_end == std::string::npos ? line_end : line_end + 1);
  }
  return text;
}

ChatMessage read_tool_result(ContentReader& reader, const Field& block) {
  ChatMessage result{.role = ChatRole::kTool, .tool_call_id = block["tool_use_id"].text()};
  reader.add(result, block["content"]);
  if (block["is_error"].boolean().value_or(false)) {
    constexpr std::string_view kLabel = "Error: ";
    result.content.insert(0, kLabel);
    for (ImagePart& image : result.images) image.at += kLabel.size();
  }
  return result;
}

// Each tool result in a user's message becomes a message of its own, ahead of the user's text.
void add_user_blocks(ContentReader& reader, std::vector<ChatMessage>& messages,
                     const Field& blocks) {
  ChatMessage user{.role = ChatRole::kUser};
  const size_t before = messages.size();
  for (const Field& block : blocks.items()) {
    if (block["type"].text() == "tool_result") {
      messages.push_back(read_tool_result(reader, block));
    } else {
      reader.add_part(user, block);
    }
  }
  const bool says_anything = !user.content.empty() || !user.images.empty();
  if (says_anything || messages.size() == before) messages.push_back(std::move(user));
}

std::string read_reasoning(const Field& block) {
  const std::string signature = block["signature"].text_or("");
  const std::string shown = block["thinking"].text();
  return shown.empty() && signature.starts_with(kSignaturePrefix)
             ? signature.substr(kSignaturePrefix.size())
             : shown;
}

ChatMessage read_assistant_blocks(const Field& blocks) {
  ChatMessage message{.role = ChatRole::kAssistant};
  for (const Field& block : blocks.items()) {
    const std::string type = block["type"].text();
    if (type == "text") {
      append_line(message.content, block["text"].text());
    } else if (type == "thinking") {
      append_line(message.reasoning, read_reasoning(block));
    } else if (type == "tool_use") {
      message.tool_calls.push_back(
          {block["id"].text(), block["name"].text(), block["input"].object_json()});
    } else if (type != "redacted_thinking") {  // which only the service that wrote it can read
      refuse_part(block);
    }
  }
  return message;
}

std::vector<ChatMessage> read_messages(const Call& call, const Field& body) {
  std::vector<ChatMessage> messages;
  ContentReader reader(call, {"text"}, "image");
  std::string system = read_system(body["system"], call.settings.keep_billing_header);
  if (!system.empty()) messages.push_back({ChatRole::kSystem, std::move(system)});
  for (const Field& message : body["messages"].required().items()) {
    const std::string role = message["role"].one_of({"user", "assistant", "system"});
    const Field content = message["content"].required();
    if (role == "system") {
      messages.push_back({ChatRole::kSystem, read_text_parts(content, {"text"})});
    } else if (content.is_text()) {
      messages.push_back({role == "user" ? ChatRole::kUser : ChatRole::kAssistant, content.text()});
    } else if (role == "user") {
      add_user_blocks(reader, messages, content);
    } else {
      messages.push_back(read_assistant_blocks(content));
    }
  }
  return messages;
}

std::vector<Tool> read_tools(const Call& call, const Field& field) {
  std::vector<Tool> tools;
  std::vector<std::string> skipped;
  for (const Field& each : field.items()) {
    if (std::string type = each["type"].text_or("custom"); type != "custom") {
      skipped.push_back(std::move(type));
      continue;
    }
    Tool& tool = tools.emplace_back(read_tool(each, "input_schema"));
    for (const Field& example : each["input_examples"].items()) {
      tool.description = tool.description.value_or("") + "\nExample: " + example.object_json();
    }
  }
  report_skipped_tools(call, skipped);
  return tools;
}

ToolChoice read_tool_choice(const Field& field) {
  if (!field) return {};
  ToolChoice choice{.parallel = !field["disable_parallel_tool_use"].boolean().value_or(false)};
  const std::string type = field["type"].one_of({"auto", "any", "tool", "none"});
  if (type == "any") choice.kind = ToolChoice::Kind::kRequired;
  if (type == "none") choice.kind = ToolChoice::Kind::kNone;
  if (type == "tool") {
    choice.kind = ToolChoice::Kind::kNamed;
    choice.name = field["name"].text();
  }
  return choice;
}

// In this protocol, a model reasons only when it is asked to.
void read_thinking_block(MessagesRequest& request, const Call& call, const Field& body) {
  const Field thinking = body["thinking"];
  read_thinking(request.conversation, call, body, body["output_config"]["effort"],
                thinking["budget_tokens"]);
  const bool asked =
      thinking && thinking["type"].one_of({"enabled", "adaptive", "disabled"}) != "disabled";
  std::optional<bool>& enabled = request.conversation.thinking.enabled;
  enabled = enabled.value_or(asked);
  if (const Field display = thinking["display"]) {
    request.hide_thinking = display.one_of({"summarized", "omitted"}) == "omitted";
  }
  thinking.refuse_unread();
}

// Claude Code sends an edit that asks for all thinking to be kept. No history is ever edited here.
void refuse_context_edits(const Field& field) {
  for (const Field& edit : field["edits"].items()) {
    const Field keep = edit["keep"].is_object() ? edit["keep"]["type"] : edit["keep"];
    if (!edit["type"].text().starts_with("clear_thinking") || keep.text_or("") != "all") {
      edit.fail("is not supported: the server never edits a history", "unsupported_parameter");
    }
  }
}

}  // namespace

MessagesRequest read_messages_request(const Call& call, const Field& body) {
  const Field config = body["output_config"];
  const Field format = config["format"] ? config["format"] : body["output_format"];
  MessagesRequest request{
      .job = read_job(call, body),
      .conversation = {.messages = read_messages(call, body),
                       .tools = read_tools(call, body["tools"]),
                       .tool_choice = read_tool_choice(body["tool_choice"]),
                       .output = read_typed_output(format, format["schema"])},
      .names = {.thinking = "thinking", .output = format.path()},
  };
  request.job.options.max_tokens = body["max_tokens"].integer(1, INT_MAX);
  request.job.stop_strings = read_stop_strings(body["stop_sequences"]);
  read_thinking_block(request, call, body);
  check_ignore_eos(request.job, request.conversation);
  refuse_context_edits(body["context_management"]);
  config.refuse_unread();
  body.refuse_unread({"cache_control", "inference_geo", "metadata", "service_tier", "speed"});
  return request;
}

}  // namespace hf2q::server
