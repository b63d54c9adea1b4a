// Reads the string constants of a Python script, without running any of it.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace hf2q {

// Each top-level `NAME = "text"`, with or without a type, brackets or neighbouring literals. An
// entry of a dictionary of such strings is under `NAME[key]`. Anything computed is left out.
std::map<std::string, std::string> python_string_constants(std::string_view script);

}  // namespace hf2q
