// Reads a request in the format of OpenAI's Chat Completions.
#pragma once

#include "server/call.h"
#include "server/inference/job.h"
#include "server/inference/prompts.h"
#include "text/conversation.h"

namespace hf2q::server {

struct ChatRequest {
  ReplyJob job;  // with no prompt yet
  Conversation conversation;
  ChatFieldNames names;
  bool uses_functions = false;  // its tools came as `functions`, so a call is a `function_call`
  bool hide_reasoning = false;
};

ChatRequest read_chat_request(const Call& call, const Field& body);

}  // namespace hf2q::server
