// How to generate: the fields for sampling, limits and stops. Every route that generates takes them
// in the spelling of any protocol, and of llama.cpp, vLLM and Ollama.
#pragma once

#include "server/call.h"
#include "server/inference/job.h"
#include "text/conversation.h"

namespace hf2q::server {

constexpr int kMaxChoices = 128;

// A job with no prompt yet, over the server's defaults and the model's. `min_limit` is the lowest
// limit on tokens that it may have.
ReplyJob read_job(const Call& call, const Field& body, int min_limit = 1);

// The same for Ollama's and llama.cpp's own routes, whose penalties have this window by default.
constexpr int kLlamaRepetitionWindow = 64;
ReplyJob read_llama_job(const Call& call, const Field& body);

// Empty if there is none. llama.cpp's `cache_prompt: false` is a salt that no other request has.
std::string read_cache_salt(const Field& body);

// `n`, on the routes that give several choices.
int read_choice_count(const Field& body);

// Throws if so many prompts, which `field` holds, make too many choices.
void check_choice_count(const ReplyJob& job, size_t prompts, const Field& field);

// Throws if `ignore_eos` would run the model past the end of a grammar.
void check_ignore_eos(const ReplyJob& job, const Conversation& conversation);

}  // namespace hf2q::server
