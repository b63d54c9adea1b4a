// The short text on which the small recipes are calibrated by default. It was written for this
// purpose, by a language model, and shares nothing with the texts that the benchmarks score.
#pragma once

#include <string>
#include <vector>

#include "text/conversation.h"

namespace hf2q {

// Prose, code, several languages, and tool calls.
std::vector<Conversation> built_in_conversations();

// For a model whose template cannot render it.
std::string plain_text(const Conversation& conversation);

}  // namespace hf2q
