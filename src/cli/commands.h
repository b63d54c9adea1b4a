// The program's commands, each in the file of its name.
#pragma once

#include "cli/command.h"

namespace hf2q {

Command convert_command();

}  // namespace hf2q
