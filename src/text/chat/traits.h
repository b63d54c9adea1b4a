// What a template can do, learnt by rendering small conversations with it.
#pragma once

#include <string_view>

#include "text/chat/chat_template.h"
#include "text/chat/efforts.h"
#include "text/reply/syntax.h"

namespace hf2q {

struct TemplateTraits {
  bool needs_tools = false;  // it fails without any
  bool system_role = false;
  bool late_system = false;          // a later system message is rendered, and in its place
  bool repeated_roles = false;       // two user messages may be neighbours
  bool needs_user = false;           // there must be a user's message
  bool user_first = false;           // and it must be the first after the system's
  bool empty_answers = false;        // an assistant's message may be empty
  bool shows_schema = false;         // it renders `response_format`
  std::optional<EffortMap> efforts;  // absent unless it takes `reasoning_effort`
  const ReasoningSyntax* reasoning = nullptr;
  const CallSyntax* calls = nullptr;  // null if it shows no tools, or in a syntax unknown to us
  bool drops_text_of_calls = false;   // of a message that has both, it shows only the calls
  bool text_follows_results = false;  // a caller's text is put after the results, ending the turn
  std::string_view image_marker;      // empty for a model that takes no images
  bool image_parts = false;           // it writes that marker for an image among a message's parts
};

// An InputError if the template cannot render even one user message, with a tool or without.
TemplateTraits probe_template(const ChatTemplate& chat_template, std::string_view source);

// `marker` must outlive the traits.
void probe_images(const ChatTemplate& chat_template, std::string_view marker,
                  TemplateTraits& traits);

}  // namespace hf2q
