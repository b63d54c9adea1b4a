// A conversation: its messages, its commands, and the loop that reads them.
//
// A message joins the conversation only together with an answer, so an error changes nothing. At a
// terminal an error is shown and the chat goes on; with no one there to see it, it is thrown.
#pragma once

#include <string>

#include "chat/client.h"
#include "chat/host.h"
#include "chat/input.h"

namespace hf2q::chat {

constexpr std::string_view kExampleModel = "HuggingFaceTB/SmolLM2-1.7B-Instruct";

struct SessionOptions {
  std::string model;  // empty to choose among the host's
  std::string system;
  ReplyOptions reply;
};

// Returns at /quit, or at the end of the input.
void run_session(Host& host, Input& input, SessionOptions options);

// One message, which is never a command, and its reply. `options` must name the model.
void answer_once(Host& host, const std::string& message, const SessionOptions& options);

}  // namespace hf2q::chat
