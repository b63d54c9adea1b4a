// `hf2q setup`: asks a few questions, and writes config.toml.
#include <csignal>
#include <cstdio>
#include <iostream>
#include <memory>
#include <random>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/json.h"
#include "base/log.h"
#include "base/strings.h"
#include "cli/commands/commands.h"
#include "cli/flags/config_file.h"
#include "hub/settings.h"
#include "resolve/conversion.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

struct SetupFlags {
  bool accept_defaults = false;
  bool force = false;
};

struct Answers {
  std::string model = "HuggingFaceTB/SmolLM2-1.7B-Instruct";
  std::optional<int64_t> port = 8081;
  bool open_to_network = false;
  bool persist_cache = false;
};

// Asks again until `take` does not throw. An empty line keeps the default.
void ask(std::string_view question, std::string_view shown_default,
         const std::function<void(const std::string&)>& take) {
  for (;;) {
    fmt::print(stderr, "{} [{}] ", question, shown_default);
    std::string line;
    if (!std::getline(std::cin, line))
      throw UsageError("the answers ended early; --accept-defaults asks nothing");
    if (trim(line).empty()) return;
    try {
      return take(std::string(trim(line)));
    } catch (const Error& error) {
      log::warning("{}", error.what());
    }
  }
}

void ask_yes_or_no(std::string_view question, bool& answer) {
  ask(question, "y/N", [&](const std::string& text) {
    answer = choice_of("the question", ascii_lower(text), {"y", "yes", "n", "no"}) < 2;
  });
}

Answers ask_questions() {
  std::signal(SIGINT, SIG_DFL);  // nothing needs cleaning up, and a read would not notice the flag
  Answers answers;
  ask("Which model should `hf2q chat` start with?", answers.model, [&](const std::string& text) {
    const bool is_path = std::holds_alternative<fs::path>(locate_model(text));
    answers.model = is_path ? fs::absolute(text).string() : text;
  });
  ask("Which port should `hf2q serve` listen on?", std::to_string(*answers.port),
      [&](const std::string& text) {
        Flag{"the port", "", &answers.port, 1, 65535}.take(text);
      });
  ask_yes_or_no("May other machines reach it, with a token?", answers.open_to_network);
  ask_yes_or_no("Should it keep its prompt cache on disk, in up to 16 GiB?", answers.persist_cache);
  return answers;
}

std::string random_token() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

// JSON's strings are TOML's too.
std::string config_text(const Answers& answers, const GlobalOptions& global) {
  std::string text = fmt::format(
      "# Defaults for hf2q's flags. A table is a command, and a key is one of its flags without "
      "the\n"
      "# dashes. The command line beats this file.\n"
      "version = {}\n\n[chat]\nmodel = {}\n\n[serve]\nport = {}\n",
      kConfigVersion, json_quote(answers.model), *answers.port);
  if (answers.open_to_network) {
    text += fmt::format("host = \"0.0.0.0\"\nauth-token = \"{}\"\n", random_token());
  }
  if (answers.persist_cache) {
    const fs::path folder = global.state_root.empty()
                                ? hub::xdg_folder("XDG_CACHE_HOME", ".cache") / "hf2q"
                                : fs::absolute(global.state_root);
    text += fmt::format("kv-persist = {}\n", json_quote((folder / "prefixes").string()));
  }
  return text;
}

void set_up(const SetupFlags& flags, const GlobalOptions& global) {
  const fs::path path = config_path(global);
  if (find_config(global) && !flags.force) {
    throw UsageError("{} exists; edit it, or replace it with --force", path.string());
  }
  const Answers answers = flags.accept_defaults ? Answers() : ask_questions();
  const std::string text = config_text(answers, global);
  AtomicFile file(path);
  fs::permissions(file.partial_path(), fs::perms::owner_read | fs::perms::owner_write);
  file.write_at(0, std::as_bytes(std::span(text)));
  file.commit();
  if (answers.open_to_network) log::info("clients need the file's auth-token");
  fmt::print("{}\n", path.string());
}

}  // namespace

Command setup_command() {
  const auto flags = std::make_shared<SetupFlags>();
  return {.name = "setup",
          .summary = "Write config.toml, which holds defaults for flags, and print its path",
          .example = "hf2q setup --accept-defaults",
          .flags = {{"--accept-defaults", "Ask no questions", &flags->accept_defaults},
                    {"--force", "Replace an existing file", &flags->force}},
          .run = [flags](const GlobalOptions& global) { set_up(*flags, global); },
          .reads_config = false};
}

}  // namespace hf2q
