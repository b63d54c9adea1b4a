// A chat request without its wire protocol. JSON travels as text, in the order it arrived.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace hf2q {

enum class ChatRole { kSystem, kUser, kAssistant, kTool };  // a developer message is kSystem

struct ToolCall {
  std::string id;
  std::string name;
  std::string arguments;  // a JSON object; broken JSON from a cut reply is tolerated
};

// A picture in a message, measured but not yet decoded.
struct ImagePart {
  std::string name;  // what errors call it
  std::shared_ptr<const std::string> file;
  int columns = 0;  // of the tokens that it becomes
  int rows = 0;
  size_t at = 0;            // how many bytes of the content come before it
  bool in_history = false;  // the client cannot take it back, so it must not fail a request
};

struct ChatMessage {
  ChatRole role = ChatRole::kUser;
  std::string content;
  std::string reasoning;             // of an assistant
  std::vector<ToolCall> tool_calls;  // of an assistant
  std::string tool_call_id;          // of a tool result
  std::string name;                  // of the speaker, if given
  std::vector<ImagePart> images;     // in order; of a user or a tool result
};

struct Tool {
  std::string name;
  std::optional<std::string> description;
  std::string parameters;  // a JSON Schema; empty if the tool takes none
  bool strict = false;     // refuse a schema that cannot be enforced whole, and do not relax it
};

struct ToolChoice {
  enum class Kind { kAuto, kNone, kRequired, kNamed };
  Kind kind = Kind::kAuto;
  std::string name;      // for kNamed
  bool parallel = true;  // whether one reply may hold several calls
};

// These have no effect on a model that does not reason.
struct ThinkingOptions {
  std::optional<bool> enabled;        // if absent: as the effort says, or else the template
  std::string effort;                 // empty, none, minimal, low, medium, high, xhigh or max
  std::optional<int> budget;          // tokens of reasoning; beats the effort's budget
  std::optional<int> default_budget;  // for when there is neither an effort nor a budget
};

// What the answer must look like. Reasoning and tool calls are not bound by it.
struct OutputFormat {
  enum class Kind { kText, kJsonObject, kJsonSchema, kRegex, kChoice, kGbnf, kStructuralTag };
  Kind kind = Kind::kText;
  std::string source;                // the schema, pattern, grammar or tag
  std::vector<std::string> choices;  // for kChoice
  bool shown = false;                // a schema goes into the prompt even if the template omits it
  std::string description;           // goes with it
};

// How a prompt goes on after its last message.
enum class PromptEnd {
  kContinueOrNewTurn,  // if that is the assistant's, with text and no calls, the reply continues it
  kNewTurn,
  kNothing,  // there is no generation prompt
};

struct Conversation {
  std::vector<ChatMessage> messages;
  PromptEnd end = PromptEnd::kContinueOrNewTurn;
  std::vector<Tool> tools;
  ToolChoice tool_choice;
  ThinkingOptions thinking;
  OutputFormat output;
  std::string template_arguments;  // a JSON object of further template variables, or empty
};

// A conversation that cannot be served, and the part of it that is at fault.
class ChatError : public InputError {
 public:
  enum class Part { kMessages, kTools, kToolChoice, kThinking, kOutput, kTemplateArguments };

  ChatError(Part part, std::string_view message) : InputError("{}", message), part_(part) {}
  Part part() const { return part_; }

 private:
  Part part_;
};

}  // namespace hf2q
