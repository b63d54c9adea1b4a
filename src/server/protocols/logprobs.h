// Tokens and their log-probabilities, as Chat Completions spells them. Ollama and llama.cpp follow.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "server/call.h"

namespace hf2q::server {

// From `logprobs` and `top_logprobs`: how many alternatives each token is to have.
std::optional<int> read_logprobs(const Field& body);

// The bytes that a token stands for.
std::string token_bytes(const ServedModel& model, Token token);

// The same if they are whole characters, and otherwise as in "bytes:\xf0\x9f".
std::string token_label(const ServedModel& model, Token token);

// JSON has no infinity, so an impossible token gets -9999, as at OpenAI.
float finite_logprob(float logprob);

// An array with an entry for each token, which holds its alternatives.
JsonText logprobs_json(const ServedModel& model, std::span<const ScoredToken> tokens,
                       bool with_ids = false);

}  // namespace hf2q::server
