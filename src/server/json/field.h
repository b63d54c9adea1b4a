// A request's JSON. Whatever is wrong with it, or with a field that is read later, throws a 400.
#pragma once

#include <string_view>

#include "base/json_field.h"

namespace hf2q::server {

using Field = JsonField;

// The root of `text`, which must be a JSON object. `what` names the text in errors.
Field parse_object(std::string_view text, std::string_view what);

// The same, but gives an absent field instead of throwing.
Field try_parse_object(std::string_view text);

}  // namespace hf2q::server
