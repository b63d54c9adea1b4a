// The fields of other servers and services that hf2q knows of and does not implement. They are
// looked up only for a field that its route has not read.
#pragma once

#include <optional>
#include <string_view>

#include "server/protocols/fields.h"

namespace hf2q::server {

// Whether it is accepted with any value, since it is a hint, or only tunes something that is off.
bool is_advisory(std::string_view name);

// For a field that can change a reply: the values with which it does not, as a JSON array.
std::optional<std::string_view> neutral_values(std::string_view name, FieldTable table);

// Whether it is some server's real field, and so no typo of one of ours.
bool is_foreign(std::string_view name);

}  // namespace hf2q::server
