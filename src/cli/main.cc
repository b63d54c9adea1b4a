#include "cli/command_line.h"
#include "cli/commands/commands.h"

int main(int argc, char** argv) { return hf2q::run_command_line(argc, argv, hf2q::all_commands()); }
