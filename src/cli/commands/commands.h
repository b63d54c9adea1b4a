// The program's commands, each in the file of its name or of its subject.
#pragma once

#include "cli/command.h"

namespace hf2q {

Command convert_command();
Command serve_command();
Command chat_command();
Command run_command();
Command launch_command();
Command pull_command();
Command list_command();
Command ps_command();
Command rm_command();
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

// In the order that --help lists them. Each call gives flags of its own.
inline std::vector<Command> all_commands() {
  return {run_command(),     chat_command(),     launch_command(), serve_command(),
          pull_command(),    list_command(),     ps_command(),     rm_command(),
          convert_command(), generate_command(), info_command(),   bench_command(),
          eval_command(),    smoke_command(),    parity_command(), gguf_patch_command(),
          cache_command(),   setup_command(),    doctor_command(), completions_command()};
}

}  // namespace hf2q
