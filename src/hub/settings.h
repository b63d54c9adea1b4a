// Where the Hub and its cache are.
#pragma once

#include <filesystem>
#include <string>

namespace hf2q::hub {

struct Settings {
  std::string endpoint;  // with no slash at the end
  std::filesystem::path cache;
  std::string token;
  std::string certificates;  // a file of trusted authorities, in place of the system's
  bool offline = false;
};

// Reads the variables that the official client reads; docs/downloads.md lists them.
Settings settings_from_environment();

// Only the cache's folder, for which no token need be read.
std::filesystem::path cache_from_environment();

// The folder that the XDG variable `name` gives, or else `below_home` in the home folder.
std::filesystem::path xdg_folder(const char* name, const char* below_home);

}  // namespace hf2q::hub
