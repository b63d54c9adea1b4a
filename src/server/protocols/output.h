// The fields that hold an answer to a format, in the spelling of any protocol.
#pragma once

#include <string>

#include "server/json/field.h"
#include "text/conversation.h"

namespace hf2q::server {

// An output format, and the field that asked for it.
struct RequestedOutput {
  OutputFormat format;
  std::string field;
};

// Throws if the body asks for two.
RequestedOutput read_output(const Field& body);

}  // namespace hf2q::server
