// Reshapes a conversation into one that a template accepts. Messages keep their order, so that a
// longer conversation still extends the cached prompt.
#pragma once

#include <span>
#include <vector>

#include "text/chat/chat_template.h"
#include "text/chat/traits.h"

namespace hf2q {

// If the template does not show tools, the turns also carry `tools`, in the generic tool prompt.
// `instruction` ends the system prompt.
std::vector<Turn> fit_to_template(std::span<const ChatMessage> messages,
                                  std::span<const Tool> tools, const jinja::Text& instruction,
                                  const TemplateTraits& traits);

}  // namespace hf2q
