// Text as it stands in a URL.
#pragma once

#include <string>
#include <string_view>

namespace hf2q {

// Escapes every byte but letters, digits, `-._~` and those of `kept`.
std::string percent_encode(std::string_view text, std::string_view kept = {});

// Undoes escapes such as %20. A "%" that starts none stays as it is.
std::string percent_decode(std::string_view text);

}  // namespace hf2q
