// Names a model by its contents, for state that outlives a process.
#pragma once

#include <string>

#include "formats/gguf.h"

namespace hf2q {

// 32 hexadecimal digits. It reads every byte, since a fine-tune may differ in any of them.
std::string identify(const GgufFile& file);

}  // namespace hf2q
