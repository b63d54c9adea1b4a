// A chat template that a user gives in place of the model's.
#pragma once

#include <string>

namespace hf2q {

// Throws an InputError, which names the file, unless it parses as Jinja.
std::string read_template(const std::string& path);

}  // namespace hf2q
