// A GGUF's metadata as people type and read it.
#pragma once

#include <string>
#include <string_view>

#include "base/metadata.h"

namespace hf2q {

// Reads KEY=VALUE, which keeps the type that KEY has in `metadata`, or KEY:TYPE=VALUE. An array is
// written as JSON. Throws a UsageError for a value that the type cannot hold exactly.
MetadataEntry parse_assignment(std::string_view text, const Metadata& metadata);

// Its type and its value, on one line and cut short if need be.
std::string describe_entry(const MetadataEntry& entry);

}  // namespace hf2q
