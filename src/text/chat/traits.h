// What a template can do, learnt by rendering small conversations with it.
#pragma once

#include <string_view>

#include "text/chat/chat_template.h"
#include "text/reply/syntax.h"

namespace hf2q {

struct TemplateTraits {
  bool system_role = false;
  bool late_system = false;     // a later system message is rendered, and in its place
  bool repeated_roles = false;  // two user messages may be neighbours
  const ReasoningSyntax* reasoning = nullptr;
  const CallSyntax* calls = nullptr;  // null if it shows no tools, or in a syntax unknown to us
  bool text_follows_results = false;  // a caller's text is put after the results, ending the turn
};

// An InputError if the template cannot render even one user message.
TemplateTraits probe_template(const ChatTemplate& chat_template, std::string_view source);

}  // namespace hf2q
