// The program's commands, each in the file of its name.
#pragma once

#include "cli/command.h"

namespace hf2q {

Command convert_command();
Command serve_command();
Command chat_command();
Command generate_command();
Command info_command();
Command bench_command();
Command eval_command();
Command smoke_command();

}  // namespace hf2q
