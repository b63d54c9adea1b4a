#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <cstdio>
#include <map>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/overloaded.h"
#include "base/version.h"

namespace hf2q {
namespace {

// In decimal and in full: the parser's own conversion reads "010" as 8, and takes "nan".
template <typename Number>
Number parse_number(const Flag& flag, const std::string& text) {
  constexpr bool kWhole = std::is_integral_v<Number>;
  char* end = nullptr;
  errno = 0;
  Number number;
  if constexpr (kWhole) {
    number = std::strtoll(text.c_str(), &end, 10);
  } else {
    number = std::strtod(text.c_str(), &end);
  }
  if (text.empty() || *end != 0 || errno != 0 || !(number >= flag.least && number <= flag.most)) {
    throw UsageError("{} takes a {}number from {} to {}, not \"{}\"", flag.names,
                     kWhole ? "whole " : "", flag.least, flag.most, text);
  }
  return number;
}

void add_flag(CLI::App& app, const Flag& flag) {
  const auto add_number = [&]<typename Number>(std::optional<Number>* target) {
    const auto read = [&flag, target](const std::string& text) {
      *target = parse_number<Number>(flag, text);
    };
    app.add_option_function<std::string>(flag.names, read, flag.help)
        ->type_name(flag.number_is_optional      ? "[N]"
                    : std::is_integral_v<Number> ? "N"
                                                 : "X");
  };
  std::visit(Overloaded{
                 [&](bool* target) { app.add_flag(flag.names, *target, flag.help); },
                 [&](std::string* target) { app.add_option(flag.names, *target, flag.help); },
                 [&](std::vector<std::string>* target) {
                   app.add_option(flag.names, *target, flag.help)->allow_extra_args(false);
                 },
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
          word += fmt::format("={:.0f}", flag.most);
        }
      }
    }
    words.push_back(std::move(word));
  }
  return words;
}

struct LogFlags {
  bool verbose = false;
  std::string level = "info";
  std::string format = "text";

  void add_to(CLI::App& app) {
    app.add_flag("-v,--verbose", verbose, "Log everything");
    app.add_option("--log-level", level, "debug, info, warning or error (default: info)");
    app.add_option("--log-format", format, "text or json (default: text)");
  }

  void apply() const {
    const std::map<std::string, log::Level> levels = {{"debug", log::Level::kDebug},
                                                      {"info", log::Level::kInfo},
                                                      {"warn", log::Level::kWarning},
                                                      {"warning", log::Level::kWarning},
                                                      {"error", log::Level::kError}};
    if (!levels.contains(level)) {
      throw UsageError("--log-level takes debug, info, warning or error, not \"{}\"", level);
    }
    if (format != "text" && format != "json") {
      throw UsageError("--log-format takes text or json, not \"{}\"", format);
    }
    log::configure(verbose ? log::Level::kDebug : levels.at(level),
                   format == "json" ? log::Format::kJson : log::Format::kText);
  }
};

void run(int argc, char** argv, const std::vector<Command>& commands) {
  CLI::App app("Converts Hugging Face checkpoints to GGUF, and runs and serves them.", "hf2q");
  app.set_version_flag("--version", fmt::format("hf2q {}", version()));
  app.fallthrough();  // global flags may follow the command
  app.require_subcommand(0, 1);
  LogFlags log_flags;
  log_flags.add_to(app);
  GlobalOptions global;
  app.add_option("--state-root", global.state_root, "The folder of the model store");

  for (const Command& command : commands) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary);
    parser->footer("Example:\n  " + command.example);
    for (const Flag& flag : command.flags) add_flag(*parser, flag);
  }
  std::optional<std::string> mistake;
  try {
    app.parse(arguments(argc, argv, commands));
  } catch (const CLI::Success& request) {  // for help or the version
    app.exit(request);
    return;
  } catch (const CLI::ParseError& error) {
    mistake = fmt::format("{}; see --help", error.what());
  } catch (const UsageError& error) {
    mistake = error.what();
  }
  log_flags.apply();  // a mistake is logged as they say, too
  if (mistake) throw UsageError("{}", *mistake);

  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return command.run(global);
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
  catch_interrupts();
  try {
    run(argc, argv, commands);
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) {
      throw Error("cannot write the output: {}", system_error_text());
    }
    return 0;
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
