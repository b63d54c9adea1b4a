// What a model is asked, so that its answers can serve as calibration text.
#pragma once

#include <vector>

#include "text/conversation.h"

namespace hf2q {

// Code, prose, reasoning, several languages, and tool calls.
std::vector<Conversation> calibration_prompts();

}  // namespace hf2q
