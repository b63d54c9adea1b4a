// Reads a request in the format of Anthropic's Messages.
#pragma once

#include "server/call.h"
#include "server/inference/job.h"
#include "server/inference/prompts.h"
#include "text/conversation.h"

namespace hf2q::server {

// Clients send a thinking block back only if it has a signature. Ours is this, followed by the
// reasoning itself if the block hides it.
constexpr std::string_view kSignaturePrefix = "hf2q:";

struct MessagesRequest {
  ReplyJob job;  // with no prompt yet
  Conversation conversation;
  ChatFieldNames names;
  bool hide_thinking = false;  // the model reasons, and its blocks are sent empty
};

MessagesRequest read_messages_request(const Call& call, const Field& body);

}  // namespace hf2q::server
