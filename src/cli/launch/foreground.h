// Runs another program on this one's terminal, while this one's threads go on serving it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hf2q {

using EnvironmentChanges = std::map<std::string, std::string>;

// As a shell would find it.
std::optional<std::filesystem::path> find_on_path(const std::string& name);

// Returns its exit code, or 128 and the signal that ended it. Ctrl-C is the program's alone, and a
// SIGTERM is passed on. Our own log would spoil its screen, so that is held back until it ends.
int run_in_foreground(const std::filesystem::path& program, std::vector<std::string> arguments,
                      const EnvironmentChanges& changes);

}  // namespace hf2q
