// The fields that offer tools and choose among them, which several protocols spell alike.
#pragma once

#include <string>
#include <vector>

#include "server/call.h"
#include "text/conversation.h"

namespace hf2q::server {

// `name`, `description` and the schema under `schema_key`.
Tool read_tool(const Field& tool, std::string_view schema_key);

// OpenAI's "auto", "none" or "required".
ToolChoice::Kind read_tool_mode(const Field& mode);

// For OpenAI's "allowed_tools": drops every other tool. `field` is blamed for an unknown name.
void keep_tools(Conversation& conversation, const std::vector<std::string>& names,
                const Field& field);

// Tells the client and the log of tools that only a hosted service could run.
void report_skipped_tools(const Call& call, const std::vector<std::string>& types);

}  // namespace hf2q::server
