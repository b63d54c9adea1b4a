// What a template can do, learnt by rendering small conversations with it.
#pragma once

#include <string_view>

#include "text/chat/chat_template.h"
#include "text/chat/efforts.h"
#include "text/probe/calls.h"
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
  Dialect dialect;
  std::optional<ReasoningSyntax> reasoning;
  std::optional<AnswerSyntax> answer;
  ToolSupport tools;
  // Of a message with calls:
  bool drops_text_of_calls = false;      // it shows only the calls
  bool text_follows_results = false;     // its text is put after the results, ending the turn
  bool text_excludes_reasoning = false;  // it may have text or reasoning, but not both
  bool reasoning_in_text = false;  // it shows no reasoning, but passes that on if the text has it
  bool skipped_in_alternation = false;  // users and assistants must alternate without it
  bool system_needs_last_user = false;  // the system message is shown only if a user's is last
  std::string_view image_marker;        // empty for a model that takes no images
  bool image_parts = false;  // it writes that marker for an image among a message's parts
};

// An InputError if the template cannot render even one user message, with a tool or without.
TemplateTraits probe_template(const ChatTemplate& chat_template, std::string_view source,
                              const TokenIndex& index);

// `marker` must outlive the traits.
void probe_images(const ChatTemplate& chat_template, const TokenIndex& index,
                  std::string_view marker, TemplateTraits& traits);

}  // namespace hf2q
