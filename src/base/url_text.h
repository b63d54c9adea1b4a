// Text as it stands in a URL.
#pragma once

#include <string>
#include <string_view>

namespace hf2q {

// Undoes escapes such as %20. A "%" that starts none stays as it is.
std::string percent_decode(std::string_view text);

}  // namespace hf2q
