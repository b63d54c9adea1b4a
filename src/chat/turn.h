// One reply, from the request to its footer on the screen.
#pragma once

#include <string>
#include <vector>

#include "chat/client.h"

namespace hf2q::chat {

struct Turn {
  // What the conversation keeps of the reply. Reasoning is left out, as templates leave it out of
  // past turns. Calls are kept as text, since a server refuses a call that has no result.
  std::string answer;
  Outcome outcome;
  bool stopped = false;  // by Ctrl-C, which the caller has yet to forgive
};

Turn take_turn(Client& client, const std::string& model, const std::vector<Message>& messages,
               const ReplyOptions& options);

}  // namespace hf2q::chat
