#include "cli/commands/commands.h"

namespace hf2q {

std::vector<Command> all_commands() {
  return {chat_command(),   convert_command(),    serve_command(), generate_command(),
          info_command(),   bench_command(),      eval_command(),  smoke_command(),
          parity_command(), gguf_patch_command(), cache_command(), setup_command(),
          doctor_command(), completions_command()};
}

}  // namespace hf2q
