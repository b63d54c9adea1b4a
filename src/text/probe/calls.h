// Learns a model's syntax for tool calls, by rendering calls through its template. A syntax is
// taken only if its grammar accepts the template's own calls, and its reader gives them back
// unchanged.
#pragma once

#include "text/probe/messages.h"
#include "text/probe/probe.h"

namespace hf2q {

// What a template does not render itself is written into the text of its messages.
struct ToolSupport {
  CallSyntax syntax;
  bool shows_tools = false;
  bool shows_calls = false;
  bool shows_results = false;
};

// `probe` has tools.
ToolSupport learn_tools(const Probe& probe, const MessageSyntax& messages);

}  // namespace hf2q
