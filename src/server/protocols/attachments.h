// What a model is shown of things that are neither plain text nor images.
#pragma once

#include <optional>
#include <string>

#include "server/json/field.h"

namespace hf2q::server {

// The text of an attached file: Anthropic's `source`, or OpenAI's object with `file_data`. Nothing
// for a PDF or any other binary file, and for one that is only named.
std::optional<std::string> attached_text(const Field& file);

// "[TYPE: {...}]", with the members of `item` that a model could make sense of.
std::string describe_item(const Field& item);

}  // namespace hf2q::server
