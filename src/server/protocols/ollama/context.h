// The `context` of Ollama's /api/generate: an array of integers that a client sends back to go on
// with a conversation. It holds messages, and not a prompt, so the chat template renders every
// turn.
//
// Version 1 is its mark, and then for each message the mark of its role and the tokens of its text.
// Marks lie above every vocabulary.
#pragma once

#include <vector>

#include "server/call.h"
#include "text/conversation.h"

namespace hf2q::server {

std::vector<ChatMessage> read_context(const Call& call, const Field& context);

// Keeps only the messages' roles and text.
std::vector<Token> context_of(const Call& call, const std::vector<ChatMessage>& messages);

}  // namespace hf2q::server
