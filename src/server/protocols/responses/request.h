// Reads a request in the format of OpenAI's Responses.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "server/call.h"
#include "server/inference/job.h"
#include "server/inference/prompts.h"
#include "server/protocols/responses/store.h"
#include "server/protocols/responses/tools.h"

namespace hf2q::server {

struct ResponsesRequest {
  ReplyJob job;  // with no prompt yet
  Conversation conversation;
  ChatFieldNames names;
  std::map<std::string, ClientTool> tools;  // by the name that the model sees
  std::optional<OverflowPolicy> overflow;   // as its `truncation` has it
  std::optional<StoredTurn> turn;           // with no output yet; absent if it is not to be stored
};

ResponsesRequest read_responses_request(const Call& call, const Field& body);

}  // namespace hf2q::server
