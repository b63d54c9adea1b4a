// config.toml, which holds defaults for flags. A table has a command's name, and a key is a flag's
// name without its dashes. Keys before the first table are the global flags.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"

namespace hf2q {

constexpr int kConfigVersion = 1;

// Where it belongs: in --state-root if that is given, and else in the XDG config folder.
std::filesystem::path config_path(const GlobalOptions& global);

// That path, if there is a file.
std::optional<std::filesystem::path> find_config(const GlobalOptions& global);

struct ConfigEntry {
  const Command* command = nullptr;  // null for a global flag
  const Flag* flag = nullptr;
  std::vector<std::string> values;  // as they would be typed
};

// Entries point into the last two arguments. An unknown key, or a value of the wrong kind, is an
// InputError that gives its line, whichever command it is for.
std::vector<ConfigEntry> read_config(const std::filesystem::path& path,
                                     const std::vector<Command>& commands,
                                     const std::vector<Flag>& globals);

// Expands "~/", in a value where no shell would.
std::string with_home(const std::string& text);

}  // namespace hf2q
