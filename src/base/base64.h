#pragma once

#include <string>
#include <string_view>

namespace hf2q {

// Takes either alphabet, with or without padding and line breaks. Anything else is an InputError.
std::string decode_base64(std::string_view text);

}  // namespace hf2q
