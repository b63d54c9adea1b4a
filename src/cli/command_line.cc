#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <cstdio>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/overloaded.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "base/version.h"
#include "cli/flags/config_file.h"
#include "cli/flags/option_flags.h"
#include "self_check/child.h"

namespace hf2q {
namespace {

// The parser reads "[a,b]" as two values, and "++" as the end of a command. A NUL at the end, which
// no argument can have, keeps such a word whole.
std::string shielded(std::string word) {
  if ((word.starts_with('[') && word.ends_with(']')) || word == "++") word += '\0';
  return word;
}

std::string unshielded(const std::string& word) { return word.substr(0, word.find('\0')); }

void add_flag(CLI::App& app, const Flag& flag) {
  const auto take = [&flag](const std::string& text) { flag.take(unshielded(text)); };
  const auto take_each = [&flag](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) flag.take(unshielded(text));
  };
  const auto add_one = [&] {
    return app.add_option_function<std::string>(flag.names, take, flag.help);
  };
  const auto add_list = [&](std::vector<std::string>* /*target*/) {
    app.add_option_function<std::vector<std::string>>(flag.names, take_each, flag.help)
        ->allow_extra_args(!flag.names.starts_with('-'));
  };
  const auto add_number = [&]<typename Number>(std::optional<Number>* /*target*/) {
    add_one()->type_name(flag.number_is_optional ? "[N]" : std::is_integral_v<Number> ? "N" : "X");
  };
  std::visit(Overloaded{
                 [&](bool* target) { app.add_flag(flag.names, *target, flag.help); },
                 [&](std::string* /*target*/) { add_one(); },
                 add_list,
                 add_number,
             },
             flag.target);
}

// The arguments in reverse, as the parser wants them. A flag whose number is optional gets one, so
// that it cannot take a positional argument for it.
std::vector<std::string> arguments(int argc, char** argv, const std::vector<Command>& commands) {
  std::vector<std::string> words;
  for (int i = argc - 1; i > 0; --i) {
    std::string word = argv[i];
    const bool number_follows =
        !words.empty() && words.back().find_first_not_of("0123456789") == std::string::npos;
    for (const Command& command : commands) {
      for (const Flag& flag : command.flags) {
        if (flag.number_is_optional && word == flag.names && !number_follows) {
          word += fmt::format("={:.0f}", flag.maximum);
        }
      }
    }
    words.push_back(shielded(std::move(word)));
  }
  return words;
}

// Gives the words after "--" to a command that passes them on, and returns how many are left.
int pass_on(int argc, char** argv, const std::vector<Command>& commands) {
  char** const dashes = std::find(argv + 1, argv + argc, std::string_view("--"));
  for (char** word = argv + 1; word != dashes && dashes != argv + argc; ++word) {
    const auto command = std::ranges::find(commands, std::string_view(*word), &Command::name);
    if (command == commands.end()) continue;
    if (!command->passed_on) break;
    command->passed_on->assign(dashes + 1, argv + argc);
    return static_cast<int>(dashes - argv);
  }
  return argc;
}

// What to say of words that the parser had no place for. `command` is null if none was named.
std::string explain_extras(const std::vector<std::string>& extras, const Command* command,
                           const std::vector<Command>& commands, const std::vector<Flag>& globals) {
  std::vector<std::string> names;
  if (!command && !extras.front().starts_with('-')) {
    for (const Command& known : commands) names.push_back(known.name);
    return fmt::format("there is no command \"{}\"; choose from {}{}", extras.front(),
                       join(names, ", "), did_you_mean(extras.front(), names));
  }
  const std::string program = command ? "hf2q " + command->name : "hf2q";
  for (const Flag& flag : command ? joined(command->flags, globals) : globals) {
    names.push_back(flag.long_name());
  }
  names.insert(names.end(), {"--help", "--version"});
  for (const std::string& extra : extras) {
    if (!extra.starts_with('-')) continue;
    const std::string typed = extra.substr(0, extra.find('='));
    const std::string guess = did_you_mean(typed, names);
    if (guess.empty() && command && command->passed_on) {
      return fmt::format("{} has no flag {}; put the agent's own after --", program, typed);
    }
    return fmt::format("{} has no flag {}{}", program, typed,
                       guess.empty() ? "; see --help" : guess);
  }
  return fmt::format("{} did not expect \"{}\"; see --help", program, join(extras, " "));
}

void configure_log(const GlobalOptions& global) {
  const int level =
      choice_of("--log-level", global.log_level == "warn" ? "warning" : global.log_level,
                {"debug", "info", "warning", "error"});
  const int format = choice_of("--log-format", global.log_format, {"text", "json"});
  log::configure(global.verbose ? log::Level::kDebug : static_cast<log::Level>(level),
                 static_cast<log::Format>(format));
}

// Gives config.toml's values to the flags that the command line left out, and returns their names.
std::vector<std::string> fill_from_config(const CLI::App& app, const Command& command,
                                          const std::vector<Command>& commands,
                                          const std::vector<Flag>& globals,
                                          const std::filesystem::path& path) {
  std::vector<std::string> names;
  for (const ConfigEntry& entry : read_config(path, commands, globals)) {
    if (entry.command && entry.command != &command) continue;
    const CLI::App& parser = entry.command ? *app.get_subcommand(command.name) : app;
    if (parser.count(entry.flag->long_name()) > 0) continue;
    const std::string& rival = entry.flag->default_yields_to;
    if (!rival.empty() && parser.count(rival) > 0) continue;
    for (const std::string& value : entry.values) entry.flag->take(value);
    names.push_back(entry.flag->long_name());
  }
  return names;
}

void run_configured(const CLI::App& app, const Command& command,
                    const std::vector<Command>& commands, const std::vector<Flag>& globals,
                    const GlobalOptions& global) {
  const std::optional<std::filesystem::path> path = find_config(global);
  if (!path || !command.reads_config) return command.run(global);
  const std::string filled = join(fill_from_config(app, command, commands, globals, *path), ", ");
  try {
    configure_log(global);
    if (!filled.empty()) log::debug("{} sets {}", path->string(), filled);
    command.run(global);
  } catch (const UsageError& error) {
    if (filled.empty()) throw;
    throw UsageError("{} ({} sets {})", error.what(), path->string(), filled);
  }
}

void run(int argc, char** argv, const std::vector<Command>& commands) {
  CLI::App app("Converts Hugging Face checkpoints to GGUF, and runs and serves them.", "hf2q");
  app.set_version_flag("--version", fmt::format("hf2q {}", version()));
  app.fallthrough();  // global flags may follow the command
  app.require_subcommand(0, 1);
  app.footer("Example:\n  hf2q run HuggingFaceTB/SmolLM2-1.7B-Instruct");
  GlobalOptions global;
  const std::vector<Flag> globals = global_flags(global);
  for (const Flag& flag : globals) add_flag(app, flag);
  for (const Command& command : commands) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary);
    if (!command.alias.empty()) parser->alias(command.alias);
    parser->footer("Example:\n  " + command.example);
    for (const Flag& flag : command.flags) add_flag(*parser, flag);
  }
  const auto named_command = [&]() -> const Command* {
    for (const Command& command : commands) {
      if (app.got_subcommand(command.name)) return &command;
    }
    return nullptr;
  };

  std::optional<std::string> mistake;
  try {
    app.parse(arguments(pass_on(argc, argv, commands), argv, commands));
  } catch (const CLI::Success& request) {  // for help or the version
    app.exit(request);
    return;
  } catch (const CLI::ExtrasError&) {
    std::vector<std::string> extras = app.remaining(true);
    for (std::string& extra : extras) extra = unshielded(extra);
    mistake = explain_extras(extras, named_command(), commands, globals);
  } catch (const CLI::ParseError& error) {
    mistake = fmt::format("{}; see --help", error.what());
  } catch (const UsageError& error) {
    mistake = error.what();
  }
  configure_log(global);  // a mistake is logged as the flags say, too
  if (mistake) throw UsageError("{}", *mistake);
  if (const Command* command = named_command()) {
    return run_configured(app, *command, commands, globals, global);
  }
  std::fputs(app.help().c_str(), stderr);
  throw UsageError("name a command");
}

int fail(int exit_code, std::string_view message) {
  log::write(log::Level::kError, message);
  return exit_code;
}

}  // namespace

int run_command_line(int argc, char** argv, const std::vector<Command>& commands) {
  self_check::serve_if_child(argc, argv);
  catch_interrupts();
  name_options_with(flag_for);
  try {
    run(argc, argv, commands);
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) {
      throw Error("cannot write the output: {}", system_error_text());
    }
    return 0;
  } catch (const ExitCode& exit) {
    return exit.code;
  } catch (const Interrupted& error) {
    return fail(130, error.what());
  } catch (const UsageError& error) {
    return fail(2, error.what());
  } catch (const InputError& error) {
    return fail(3, error.what());
  } catch (const std::bad_alloc&) {
    return fail(1, "out of memory");
  } catch (const std::exception& error) {
    return fail(1, error.what());
  }
}

}  // namespace hf2q
