// The file that --chat-template-file names.
#pragma once

#include <string>

namespace hf2q {

// Throws an InputError, which names the file, unless it parses as Jinja.
std::string read_template(const std::string& path);

}  // namespace hf2q
