#include "cli/command_line.h"
#include "cli/commands.h"

int main(int argc, char** argv) {
  using namespace hf2q;
  return run_command_line(argc, argv,
                          {convert_command(), serve_command(), chat_command(), generate_command(),
                           info_command(), bench_command(), eval_command(), smoke_command()});
}
