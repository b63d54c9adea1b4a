// How each coding agent is pointed at a server. Settings go in its environment, its arguments and
// files that last one run, by whichever of these outranks the user's own configuration.
//
// A token never goes in an argument, which every user of the machine can read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "cli/launch/foreground.h"

namespace hf2q {

struct AgentTarget {
  std::string root;   // the server's URL, without "/v1"
  std::string token;  // not empty, since agents insist on one
  std::string model;
  int64_t context = 0;
  std::filesystem::path folder;  // only the user can read it
};

struct AgentSetup {
  std::vector<std::string> arguments;  // before the user's
  EnvironmentChanges environment;
  std::map<std::filesystem::path, std::string> files;  // to write, in the target's folder
};

struct Agent {
  std::string name;  // of its program
  std::string install_command;
  AgentSetup (*set_up)(const AgentTarget& target);
};

const std::vector<Agent>& all_agents();

}  // namespace hf2q
