// What a request asks of the template and of reasoning, checked and with defaults filled in.
#pragma once

#include <optional>

#include "text/chat/traits.h"
#include "text/conversation.h"
#include "text/jinja/value.h"

namespace hf2q {

struct ChatSettings {
  std::optional<bool> thinking;  // if absent, the template decides
  std::optional<int> reasoning_budget;
  jinja::Dict variables;    // for the template
  jinja::Text instruction;  // to add to the system prompt
};

// Throws a ChatError.
ChatSettings settings_of(const Conversation& conversation, const TemplateTraits& traits);

}  // namespace hf2q
