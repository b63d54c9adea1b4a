// Learns how a template writes a call's arguments, from a call with known ones.
#pragma once

#include <optional>
#include <string_view>

#include "text/reply/syntax.h"

namespace hf2q {

// In the order that sorting gives, since some templates sort them.
inline constexpr std::string_view kProbeArguments =
    R"({"key_one": "text_one", "key_two": 7071, "key_zed": "text_zed"})";

struct FoundArguments {
  size_t begin = 0;
  size_t end = 0;
  CallSyntax::Arguments notation = CallSyntax::Arguments::kJson;
  ParameterTags tags;
};

// Where `text` first has kProbeArguments. This is a guess, which a round trip must confirm.
std::optional<FoundArguments> find_probe_arguments(std::string_view text);

}  // namespace hf2q
