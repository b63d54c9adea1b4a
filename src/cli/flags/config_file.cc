#include "cli/flags/config_file.h"

#include <toml++/toml.h>

#include <cstdlib>

#include "base/error.h"
#include "base/files.h"
#include "base/spelling.h"
#include "hub/settings.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kVersionKey = "version";

std::optional<std::string> as_typed(const toml::node& node) {
  if (const auto* text = node.as_string()) return with_home(text->get());
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  return std::nullopt;
}

// The flags that a table may set. --state-root decides which file is read, so no file can set it.
std::vector<const Flag*> settable(const std::vector<Flag>& flags) {
  std::vector<const Flag*> found;
  for (const Flag& flag : flags) {
    if (!flag.long_name().empty() && flag.long_name() != "--state-root") found.push_back(&flag);
  }
  return found;
}

class ConfigReader {
 public:
  ConfigReader(const fs::path& path, const std::vector<Command>& commands)
      : path_(path.string()), commands_(commands) {}

  std::vector<ConfigEntry> read(const std::vector<Flag>& globals) const {
    const toml::table root = parse();
    if (const toml::node* version = root.get(kVersionKey);
        version && version->value_exact<int64_t>() != kConfigVersion) {
      fail(version->source(),
           fmt::format("this hf2q reads only version {}{}", kConfigVersion,
                       version->is_integer() ? "" : ", written as a whole number"));
    }
    std::vector<ConfigEntry> entries;
    for (const auto& [key, node] : root) {
      if (const toml::table* table = node.as_table()) {
        const Command& command = command_named(key);
        for (const auto& [name, value] : *table) {
          entries.push_back(entry(&command, command.flags, name, value));
        }
      } else if (key != kVersionKey) {
        entries.push_back(entry(nullptr, globals, key, node));
      }
    }
    return entries;
  }

 private:
  [[noreturn]] void fail(const toml::source_region& place, std::string_view message) const {
    throw InputError("{}, line {}: {}", path_, place.begin.line, message);
  }

  toml::table parse() const {
    try {
      return toml::parse(read_text_file(path_));
    } catch (const toml::parse_error& error) {
      fail(error.source(), error.description());
    }
  }

  const Command& command_named(const toml::key& key) const {
    std::vector<std::string> names;
    for (const Command& command : commands_) {
      if (!command.reads_config) continue;
      if (command.name == key.str()) return command;
      names.push_back(command.name);
    }
    fail(key.source(), fmt::format("[{}] is not a command that takes settings{}", key.str(),
                                   did_you_mean(key.str(), names)));
  }

  ConfigEntry entry(const Command* command, const std::vector<Flag>& flags, const toml::key& key,
                    const toml::node& node) const {
    std::vector<std::string> names;
    for (const Flag* flag : settable(flags)) {
      names.push_back(flag->long_name().substr(2));
      if (names.back() == key.str()) return {command, flag, values(*flag, key, node)};
    }
    std::string advice = did_you_mean(key.str(), names);
    if (!command && advice.empty())
      advice = "; a command's flag goes in its table, such as [serve]";
    fail(key.source(), fmt::format("unknown key \"{}\"{}{}", key.str(),
                                   command ? " in [" + command->name + "]" : "", advice));
  }

  std::vector<std::string> values(const Flag& flag, const toml::key& key,
                                  const toml::node& node) const {
    const auto refuse = [&](std::string_view wanted) {
      fail(key.source(), fmt::format("{} takes {}", key.str(), wanted));
    };
    if (std::holds_alternative<bool*>(flag.target)) {
      if (!node.is_boolean()) refuse("true or false");
      return {node.value_or(false) ? "true" : "false"};
    }
    std::vector<std::string> texts;
    const auto add = [&](const toml::node& one) {
      const std::optional<std::string> text = as_typed(one);
      if (!text) refuse("a string or a number");
      check_value(flag, key, *text);
      texts.push_back(*text);
    };
    if (node.is_array() && std::holds_alternative<std::vector<std::string>*>(flag.target)) {
      for (const toml::node& element : *node.as_array()) add(element);
    } else {
      add(node);
    }
    return texts;
  }

  // Tries the value on a copy of the flag, so that nothing is set.
  void check_value(const Flag& flag, const toml::key& key, const std::string& text) const {
    const auto check = [&]<typename Value>(Value* /*target*/) {
      Value unused{};
      Flag trial = flag;
      trial.target = &unused;
      trial.take(text);
    };
    try {
      std::visit(check, flag.target);
    } catch (const UsageError& error) {
      fail(key.source(), error.what());
    }
  }

  std::string path_;
  const std::vector<Command>& commands_;
};

}  // namespace

std::string with_home(const std::string& text) {
  const char* home = std::getenv("HOME");
  return home && text.starts_with("~/") ? home + text.substr(1) : text;
}

fs::path config_path(const GlobalOptions& global) {
  const fs::path folder = global.state_root.empty()
                              ? hub::xdg_folder("XDG_CONFIG_HOME", ".config") / "hf2q"
                              : fs::path(global.state_root);
  return folder / "config.toml";
}

std::optional<fs::path> find_config(const GlobalOptions& global) {
  fs::path path;
  try {
    path = config_path(global);
  } catch (const Error&) {
    return std::nullopt;  // a service may have no home folder
  }
  std::error_code unreachable;
  // A link that leads nowhere counts, so that reading it says what is wrong.
  return fs::exists(fs::symlink_status(path, unreachable)) ? std::optional(path) : std::nullopt;
}

std::vector<ConfigEntry> read_config(const fs::path& path, const std::vector<Command>& commands,
                                     const std::vector<Flag>& globals) {
  return ConfigReader(path, commands).read(globals);
}

}  // namespace hf2q
