// Has the model summarize the part of a conversation that no longer fits its context.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/call.h"
#include "text/conversation.h"

namespace hf2q::server {

// The tokens to leave in a prompt for what `summarize` gives.
size_t summary_room(const Call& call);

// One turn that stands for the dialogue in `messages`. It is the user's, not the system's, since
// what it repeats was never the system's either. Gives nothing if the context is too small to
// summarize in. Throws what a generation throws.
std::optional<std::vector<ChatMessage>> summarize(const Call& call,
                                                  std::span<const ChatMessage> messages);

}  // namespace hf2q::server
