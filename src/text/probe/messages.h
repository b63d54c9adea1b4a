// Learns how a model marks its reasoning and its answer, from how its template renders them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "text/probe/probe.h"

namespace hf2q {

struct MessageSyntax {
  std::optional<ReasoningSyntax> reasoning;
  std::optional<AnswerSyntax> answer;
};

MessageSyntax learn_messages(const Probe& probe, std::string_view source);

// What a model would generate for this message, which has no reasoning: from after the generation
// prompt and any empty reasoning, up to a stop token. `first` is the first of its own texts. Empty
// if the rendering does not extend the generation prompt.
std::string generated_text(const Probe& probe, const std::optional<ReasoningSyntax>& reasoning,
                           const Turn& message, std::string_view first);

}  // namespace hf2q
