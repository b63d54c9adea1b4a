// Request fields that several protocols spell alike.
#pragma once

#include <string>
#include <vector>

#include "server/call.h"
#include "server/job.h"
#include "server/prompts.h"
#include "text/conversation.h"

namespace hf2q::server {

constexpr int kMaxChoices = 128;
constexpr int kMaxTopLogprobs = 20;

// A job with no prompt yet: `stream`, `ignore_eos` and the sampling fields, over the model's
// defaults.
Job read_job(const Call& call, const Field& body);

// `max_tokens` or `max_completion_tokens`. If both are given, they must agree.
std::optional<int> read_max_tokens(const Field& body, int least);

// One string or an array of them.
std::vector<std::string> read_stop_strings(const Field& field);

// Reads `effort` and `budget`, which each protocol keeps in a place of its own, and our extensions.
void read_thinking(Conversation& conversation, const Call& call, const Field& body,
                   const Field& effort, const Field& budget);

// An output format, and the field that asked for it.
struct RequestedOutput {
  OutputFormat format;
  std::string field;
};

// OpenAI's `{"type": ...}`. The schema is `schema`, which lies at a different depth in each API.
OutputFormat read_typed_output(const Field& format, const Field& schema);

// `response_format`, llama.cpp's `grammar` and `json_schema`, or vLLM's `structured_outputs`.
RequestedOutput read_output(const Field& body);

// Throws if `ignore_eos` would run the model past the end of a grammar.
void check_ignore_eos(const Job& job, const Conversation& conversation);

// A string, or an array of parts whose `type` is among `text_types`. Each part starts a line.
std::string read_text_parts(const Field& content, Field::Words text_types);

// Adds `part` to `text`, on a line of its own.
void append_line(std::string& text, std::string_view part);

// Throws a fitting error for a part of a message whose type has no place there.
[[noreturn]] void refuse_part(const Field& part);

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
