#pragma once

#include <string_view>

#include "base/error.h"

namespace hf2q {

// A conversation that cannot be served, and the part of it that is at fault.
class ChatError : public InputError {
 public:
  enum class Part { kMessages, kTools, kToolChoice, kThinking, kOutput, kTemplateArguments };

  ChatError(Part part, std::string_view message) : InputError("{}", message), part_(part) {}
  Part part() const { return part_; }

 private:
  Part part_;
};

}  // namespace hf2q
