// Parses the command line, runs a command, and turns its failure into a message and an exit code.
#pragma once

#include <vector>

#include "cli/command.h"

namespace hf2q {

// All of `main`. Ctrl-C becomes the flag of base/interrupt.h.
int run_command_line(int argc, char** argv, const std::vector<Command>& commands);

}  // namespace hf2q
