#pragma once

#include <cstdint>

namespace hf2q {

// An index into a vocabulary.
using Token = int32_t;

}  // namespace hf2q
