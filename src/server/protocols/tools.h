// The fields that offer tools and choose among them, which several protocols spell alike.
#pragma once

#include <string>
#include <vector>

#include "server/call.h"
#include "text/conversation.h"

namespace hf2q::server {

// `name`, `description`, `strict` and the schema under `schema_key`.
Tool read_tool(const Field& tool, std::string_view schema_key);

// For a tool that a history brings in, which may have been offered before.
void add_or_replace(std::vector<Tool>& tools, Tool tool);

// Where OpenAI's two protocols differ in a `tool_choice` that is an object.
struct ChoiceSpelling {
  bool names_custom_tools = false;
  bool nests_allowed_tools = false;  // their mode and list are under "allowed_tools"
  std::string (*name_of)(const Field& tool) = nullptr;
};

// Reads `tool_choice` and `parallel_tool_calls`. "allowed_tools" drops every other tool.
void read_tool_choice(Conversation& conversation, const Field& body,
                      const ChoiceSpelling& spelling);

// `tools` and the choice among them, as Chat Completions and Ollama spell those.
void read_function_tools(Conversation& conversation, const Call& call, const Field& body);

// A call in a history, from its `name` and its `arguments`, which may be an object or its text.
ToolCall read_call(std::string id, const Field& function);

// Tells the client and the log of tools that only a hosted service could run.
void report_skipped_tools(const Call& call, const std::vector<std::string>& types);

}  // namespace hf2q::server
