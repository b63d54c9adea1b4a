// A command as plain data, so that only one file pays for compiling the command-line parser.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace hf2q {

struct Flag {
  std::string names;  // "-o,--output"; with no dash it is positional
  std::string help;
  // Where the value goes. A bool takes no value, and a vector may be given many times.
  std::variant<bool*, std::string*, std::optional<int64_t>*, std::optional<double>*,
               std::vector<std::string>*>
      target;
  // For numbers: anything outside is a usage error.
  double minimum = 0;
  double maximum = 2147483647;
  bool number_is_optional = false;  // the flag alone then means `maximum`
  std::vector<std::string> words;   // values for a shell to offer
  std::string default_yields_to;    // config.toml's value is not meant for when that flag is typed
  // Elsewhere an empty value is refused. It is usually a variable that was not set, and would count
  // as no flag at all.
  bool may_be_empty = false;

  // "--output", or nothing if it is only positional.
  std::string long_name() const;

  // Stores a value as it was typed: "true" or "false" for a bool. Throws a UsageError for a bad
  // number or an empty value.
  void take(const std::string& text) const;
};

std::vector<Flag> joined(std::vector<Flag> flags, const std::vector<Flag>& more);

// The place of a flag's `word` among its `choices`, or a UsageError that lists them.
int choice_of(std::string_view flag, const std::string& word,
              const std::vector<std::string>& choices);

// Flags that every command has.
struct GlobalOptions {
  std::string state_root;  // empty for the default
  bool verbose = false;
  std::string log_level = "info";
  std::string log_format = "text";
};

std::vector<Flag> global_flags(GlobalOptions& options);

struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Flag> flags;  // they point into memory that `run` keeps alive
  std::function<void(const GlobalOptions&)> run;
  bool reads_config = true;  // false for those that must work while config.toml is broken
  std::string alias;
  // If it is set, it takes all that follows "--", for another program.
  std::vector<std::string>* passed_on = nullptr;
};

// Thrown to end with the exit code of a program that the command ran, and no message.
struct ExitCode {
  int code = 0;
};

}  // namespace hf2q
