// The program's commands, each in the file of its name.
#pragma once

#include "cli/command.h"

namespace hf2q {

// In the order that --help lists them. Each call gives flags of its own.
std::vector<Command> all_commands();

Command convert_command();
Command serve_command();
Command chat_command();
Command generate_command();
Command info_command();
Command bench_command();
Command eval_command();
Command smoke_command();
Command parity_command();
Command gguf_patch_command();
Command cache_command();
Command setup_command();
Command doctor_command();
Command completions_command();

}  // namespace hf2q
