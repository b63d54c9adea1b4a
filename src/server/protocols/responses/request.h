// Reads a request in the format of OpenAI's Responses. Nothing is stored between requests, so each
// carries its whole history.
#pragma once

#include <map>
#include <string>

#include "server/call.h"
#include "server/job.h"

namespace hf2q::server {

// A model knows only a flat list of functions. This is what the client calls one of them.
struct ClientTool {
  std::string name;
  std::string name_space;
  bool is_custom = false;  // takes free text, which the model passes as the argument kCustomInput
};

constexpr std::string_view kCustomInput = "input";

struct ResponsesRequest {
  Job job;
  std::map<std::string, ClientTool> tools;  // by the name that the model sees
};

// `otherwise` applies if the request has no `truncation`.
ResponsesRequest read_responses_request(const Call& call, const Field& body,
                                        OverflowPolicy otherwise);

}  // namespace hf2q::server
