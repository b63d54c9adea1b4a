// How to generate: the fields for sampling, limits, reasoning and output, which several protocols
// spell alike.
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

}  // namespace hf2q::server
