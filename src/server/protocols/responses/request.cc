#include "server/protocols/responses/request.h"

#include "base/strings.h"
#include "server/protocols/content.h"
#include "server/protocols/fields.h"
#include "server/protocols/options.h"
#include "server/protocols/output.h"
#include "server/protocols/responses/stored.h"
#include "server/protocols/thinking.h"
#include "server/protocols/tools.h"

namespace hf2q::server {
namespace {

// Turns `input` into messages. Some of its items bring further tools.
class InputReader {
 public:
  InputReader(const Call& call, ToolList& tools) : call_(call), content_(call), tools_(tools) {}

  // The messages of `turn`'s history come first. If `is_stored`, the new items are added to it.
  std::vector<ChatMessage> read(const Field& body, StoredTurn& turn, bool is_stored) {
    if (std::string instructions = body["instructions"].text_or(""); !instructions.empty()) {
      messages_.push_back({ChatRole::kSystem, std::move(instructions)});
    }
    if (turn.previous) {
      content_.for_each(history_of(*turn.previous), [&](const Field& item) { add_item(item); });
    }
    const auto keep = [&](std::string item) {
      reserve_until_done(item.size());
      turn.input.push_back(std::move(item));
    };
    if (const Field input = body["input"]; input.is_text()) {
      messages_.push_back({ChatRole::kUser, input.text()});
      if (is_stored) keep(json_object({{"role", "user"}, {"content", input.text()}}).str());
    } else {
      content_.for_each(input, [&](const Field& sent) {
        const Field item = resolved(sent);
        add_item(item);
        if (is_stored) keep(item.object_json());
      });
    }
    content_.report();
    return std::move(messages_);
  }

 private:
  static std::string type_of(const Field& item) {
    return item["type"].text_or(item["id"] && !item["role"] ? "item_reference" : "message");
  }

  // A reference to an item that is not stored stays as it is.
  Field resolved(const Field& item) const {
    const bool refers = type_of(item) == "item_reference" && item["id"].is_text();
    return refers ? first_given({find_stored_item(call_, item["id"].text()), item}) : item;
  }

  void add_item(const Field& item) {
    const std::string type = type_of(item);
    const bool is_clients = item["execution"].text_or("") == "client" && item["call_id"];
    if (type == "message") {
      add_message(item);
    } else if (type == "reasoning") {
      const std::string text = content_.text_of(item["content"]);
      append_line(assistant_turn().reasoning,
                  text.empty() ? content_.text_of(item["summary"]) : text);
    } else if (type == "function_call") {
      const Field arguments = item["arguments"];
      add_call(item, flat_name(item),
               arguments.is_object() ? arguments.object_json() : arguments.text());
    } else if (type == "custom_tool_call") {
      add_call(item, flat_name(item), json_object({{kCustomInput, item["input"].text()}}).str());
    } else if (type == "tool_search_call" && is_clients) {
      add_call(item, kToolSearchName, item["arguments"].json_or("{}"));
    } else if (type == "function_call_output" || type == "custom_tool_call_output") {
      content_.add(result_of(item), item["output"]);
    } else if (type == "additional_tools") {
      tools_.add(item["tools"]);
    } else if (type == "tool_search_output") {
      const std::string found = join(tools_.add(item["tools"]), ", ");
      append_line((is_clients ? result_of(item) : assistant_turn()).content,
                  found.empty() ? "[No tool was found.]" : "[Now available: " + found + "]");
    } else {
      // A hosted tool's call was the model's doing. Anything else was said to it.
      content_.add_note(type.ends_with("_call") ? assistant_turn() : messages_.emplace_back(),
                        item);
    }
  }

  void add_message(const Field& item) {
    const std::string role = item["role"].one_of({"system", "developer", "user", "assistant"});
    if (role != "assistant") {
      messages_.push_back({role == "user" ? ChatRole::kUser : ChatRole::kSystem});
    }
    content_.add(role == "assistant" ? assistant_turn() : messages_.back(),
                 item["content"].required());
  }

  void add_call(const Field& item, std::string name, std::string arguments) {
    assistant_turn().tool_calls.push_back(
        {item["call_id"].text(), std::move(name), std::move(arguments)});
  }

  ChatMessage& result_of(const Field& item) {
    messages_.push_back({.role = ChatRole::kTool, .tool_call_id = item["call_id"].text_or("")});
    return messages_.back();
  }

  // One turn of the model's is several items: reasoning, then a message, then calls.
  ChatMessage& assistant_turn() {
    if (messages_.empty() || messages_.back().role != ChatRole::kAssistant) {
      messages_.push_back({.role = ChatRole::kAssistant});
    }
    return messages_.back();
  }

  const Call& call_;
  ContentReader content_;
  ToolList& tools_;
  std::vector<ChatMessage> messages_;
};

// The assistant's message is continued, but not our note of a hosted tool's call.
PromptEnd prompt_end(const Field& input) {
  const std::vector<Field> items = input.is_array() ? input.items() : std::vector<Field>();
  return !items.empty() && items.back()["role"] ? PromptEnd::kContinueOrNewTurn
                                                : PromptEnd::kNewTurn;
}

void refuse_what_needs_a_service(const Field& body) {
  for (const char* key : {"conversation", "prompt"}) {
    if (body[key]) {
      body[key].fail("is not supported: send previous_response_id, or the whole history as input",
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
}

std::optional<OverflowPolicy> read_truncation(const Field& field) {
  if (!field) return std::nullopt;
  return field.one_of({"auto", "disabled"}) == "auto" ? OverflowPolicy::kTruncateLeft
                                                      : OverflowPolicy::kReject;
}

}  // namespace

ResponsesRequest read_responses_request(const Call& call, const Field& body) {
  refuse_what_needs_a_service(body);
  RequestedOutput output = read_output(body);
  ResponsesRequest request{.job = read_job(call, body),
                           .names = {"input", "reasoning", output.field},
                           .overflow = read_truncation(body["truncation"])};
  ToolList tools;
  tools.add(body["tools"]);
  Conversation& conversation = request.conversation;
  const bool is_stored = body["store"].boolean().value_or(true) && call.responses.is_enabled();
  StoredTurn turn{.previous = read_previous_turn(call)};
  conversation.messages = InputReader(call, tools).read(body, turn, is_stored);
  if (is_stored) request.turn = std::move(turn);
  conversation.end = prompt_end(body["input"]);
  conversation.tools = std::move(tools.tools);
  conversation.output = std::move(output.format);
  request.tools = std::move(tools.client_tools);
  read_tool_choice(conversation, body, {.names_custom_tools = true, .name_of = flat_name});
  read_thinking(conversation, call, body);
  check_ignore_eos(request.job, conversation);
  check_other_fields(call, body, FieldTable::kGeneration);
  report_skipped_tools(call, tools.skipped);
  return request;
}

}  // namespace hf2q::server
