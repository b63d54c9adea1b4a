// The command line's names for the options that other modules' messages refer to.
#pragma once

#include "base/option.h"

namespace hf2q {

const char* flag_for(Option option);

}  // namespace hf2q
