// The fields that switch reasoning on and off and limit it, in the spelling of any protocol.
#pragma once

#include "server/call.h"
#include "text/conversation.h"

namespace hf2q::server {

// Sets the conversation's `thinking` and `template_arguments`. Of several spellings of one setting,
// ours counts first.
void read_thinking(Conversation& conversation, const Call& call, const Field& body);

}  // namespace hf2q::server
