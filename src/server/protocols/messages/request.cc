#include "server/protocols/messages/request.h"

#include "server/protocols/content.h"
#include "server/protocols/fields.h"
#include "server/protocols/options.h"
#include "server/protocols/output.h"
#include "server/protocols/thinking.h"
#include "server/protocols/tools.h"

namespace hf2q::server {
namespace {

// Claude Code opens its system prompt with a line of this kind. It differs in every request, so
// nothing after it could ever come from the cache.
constexpr std::string_view kBillingHeader = "x-anthropic-billing-header:";

std::string read_system(ContentReader& reader, const Field& system, bool keep_billing_header) {
  std::string text = reader.text_of(system);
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
    } else if (block["type"].text().ends_with("_tool_result")) {  // of a hosted tool
      reader.add_note(user, block);
    } else {
      reader.add_part(user, block);
    }
  }
  const bool says_anything = !user.content.empty() || !user.images.empty();
  if (says_anything || messages.size() == before) messages.push_back(std::move(user));
}

std::string read_reasoning(const Field& block) {
  const std::string signature = block["signature"].text_or("");
  const std::string shown = block["thinking"].text_or("");
  return shown.empty() && signature.starts_with(kSignaturePrefix)
             ? signature.substr(kSignaturePrefix.size())
             : shown;
}

ChatMessage read_assistant_blocks(ContentReader& reader, const Field& blocks) {
  ChatMessage message{.role = ChatRole::kAssistant};
  for (const Field& block : blocks.items()) {
    const std::string type = block["type"].text();
    if (type == "thinking") {
      append_line(message.reasoning, read_reasoning(block));
    } else if (type == "tool_use") {
      message.tool_calls.push_back(
          {block["id"].text(), block["name"].text(), block["input"].json_or("{}")});
    } else if (type != "redacted_thinking") {  // which only the service that wrote it can read
      reader.add_part(message, block);
    }
  }
  return message;
}

Tool read_tool_with_examples(const Field& field) {
  Tool tool = read_tool(field, "input_schema");
  for (const Field& example : field["input_examples"].items()) {
    tool.description = tool.description.value_or("") + "\nExample: " + example.object_json();
  }
  return tool;
}

bool is_hosted(const Field& tool) { return tool["type"].text_or("custom") != "custom"; }

// A system message may bring the definition of a further tool.
void add_system_message(ContentReader& reader, Conversation& conversation, const Field& content) {
  std::string text = reader.text_of(content);
  if (!text.empty()) conversation.messages.push_back({ChatRole::kSystem, std::move(text)});
  if (!content.is_array()) return;
  for (const Field& block : content.items()) {
    const Field tool = block["tool"]["definition"];
    if (tool && !is_hosted(tool)) add_or_replace(conversation.tools, read_tool_with_examples(tool));
  }
}

void read_messages(Conversation& conversation, const Call& call, const Field& body) {
  std::vector<ChatMessage>& messages = conversation.messages;
  ContentReader reader(call);
  std::string system = read_system(reader, body["system"], call.settings.keep_billing_header);
  if (!system.empty()) messages.push_back({ChatRole::kSystem, std::move(system)});
  reader.for_each(body["messages"], [&](const Field& message) {
    const std::string role = message["role"].one_of({"user", "assistant", "system"});
    const Field content = message["content"];
    if (role == "system") {
      add_system_message(reader, conversation, content);
    } else if (content.required().is_text()) {
      messages.push_back({role == "user" ? ChatRole::kUser : ChatRole::kAssistant, content.text()});
    } else if (role == "user") {
      add_user_blocks(reader, messages, content);
    } else {
      messages.push_back(read_assistant_blocks(reader, content));
    }
  });
  reader.report();
}

std::vector<Tool> read_tools(const Call& call, const Field& field) {
  std::vector<Tool> tools;
  std::vector<std::string> skipped;
  for (const Field& each : field.items()) {
    if (is_hosted(each)) {
      skipped.push_back(each["type"].text());
    } else {
      tools.push_back(read_tool_with_examples(each));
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
  read_thinking(request.conversation, call, body);
  std::optional<bool>& enabled = request.conversation.thinking.enabled;
  // Anthropic's own effort does not ask for it, but other APIs' spellings of an effort do.
  const bool asks =
      !request.conversation.thinking.effort.empty() && !body["output_config"]["effort"];
  const Field arguments = spelt(body, {"chat_template_kwargs", "chat_template_args"});
  if (!asks && !arguments["enable_thinking"]) enabled = enabled.value_or(false);
  // The other ways to display it show progress notes or titles, which these models do not write.
  const Field thinking = body["thinking"];
  request.hide_thinking =
      thinking.is_object() && thinking["display"].text_or("summarized") != "summarized";
}

// No history is ever edited here. Claude Code sends an edit that asks for just that.
void report_context_edits(const Call& call, const Field& field) {
  std::vector<std::string> ignored;
  for (const Field& edit : field["edits"].items()) {
    const Field keep = edit["keep"].is_object() ? edit["keep"]["type"] : edit["keep"];
    if (!keep.is_among(R"(["all"])")) ignored.push_back(edit.path());
  }
  report_in_header(call, kIgnoredFieldsHeader, ignored);
}

}  // namespace

MessagesRequest read_messages_request(const Call& call, const Field& body) {
  RequestedOutput output = read_output(body);
  MessagesRequest request{
      .job = read_job(call, body),
      .conversation = {.tools = read_tools(call, body["tools"]),
                       .tool_choice = read_tool_choice(body["tool_choice"]),
                       .output = std::move(output.format)},
      .names = {.thinking = "thinking", .output = output.field},
  };
  read_messages(request.conversation, call, body);
  read_thinking_block(request, call, body);
  check_ignore_eos(request.job, request.conversation);
  report_context_edits(call, body["context_management"]);
  check_other_fields(call, body, FieldTable::kGeneration);
  return request;
}

}  // namespace hf2q::server
