#pragma once

#include <string_view>

namespace hf2q {

// The release number, as in "0.1.0".
std::string_view version();

}  // namespace hf2q
