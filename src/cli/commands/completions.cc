// `hf2q completions`: tab completion. A shell's script only hands the line back to this command, so
// it never goes out of date.
#include <algorithm>
#include <memory>
#include <sstream>

#include "base/error.h"
#include "cli/commands/commands.h"
#include "hub/model_store.h"
#include "hub/ollama_store.h"

namespace hf2q {
namespace {

using Words = std::vector<std::string>;

// Each script falls back to file names.
constexpr const char* kBashScript = R"sh(_hf2q() {
  local IFS=$'\n'
  COMPREPLY=($("$1" completions --line "${COMP_LINE:0:COMP_POINT}" 2>/dev/null))
}
complete -o default -F _hf2q hf2q
)sh";

constexpr const char* kZshScript = R"sh(#compdef hf2q
_hf2q() {
  local -a found
  found=(${(f)"$($words[1] completions --line "${words[1,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _hf2q ]]; then _hf2q; else compdef _hf2q hf2q; fi
)sh";

constexpr const char* kFishScript = R"sh(function __hf2q_complete
    set -l found (hf2q completions --line (commandline -cp) 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path (commandline -ct)
    end
end
complete -c hf2q -f -a '(__hf2q_complete)'
)sh";

const Words kShells = {"bash", "zsh", "fish"};
constexpr const char* kScripts[] = {kBashScript, kZshScript, kFishScript};

struct CompletionFlags {
  std::string shell;
  std::string line;
};

// The words after the program's name. The last is the one being typed, and may be empty.
Words words_of(const std::string& line) {
  Words words;
  std::istringstream stream(line);
  for (std::string word; stream >> word;) words.push_back(word);
  if (line.ends_with(' ')) words.emplace_back();
  if (!words.empty()) words.erase(words.begin());
  return words;
}

const Flag* flag_named(const std::vector<Flag>& flags, const std::string& word) {
  if (!word.starts_with('-')) return nullptr;
  for (const Flag& flag : flags) {
    if (("," + flag.names + ",").find("," + word + ",") != std::string::npos) return &flag;
  }
  return nullptr;
}

Words values_of(const Flag& flag, const GlobalOptions& global) {
  if (flag.names != "MODEL" && !flag.long_name().ends_with("-model")) return flag.words;
  Words names = hub::ModelStore(global.state_root).repositories();
  for (const hub::OllamaModel& model : hub::ollama_models()) names.push_back(model.short_name());
  return names;
}

// What could stand in the last word's place, whatever has been typed of it.
Words candidates(const Words& words, GlobalOptions global) {
  const std::vector<Command> commands = all_commands();
  std::vector<Flag> flags = global_flags(global);
  const Command* command = nullptr;
  const Flag* awaiting_value = nullptr;
  int positionals = 0;
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    if (const Flag* owner = std::exchange(awaiting_value, nullptr)) {
      if (owner->names == "--state-root") owner->take(words[i]);
    } else if (const Flag* flag = flag_named(flags, words[i])) {
      const bool stands_alone =
          std::holds_alternative<bool*>(flag->target) || flag->number_is_optional;
      if (!stands_alone) awaiting_value = flag;
    } else if (command) {
      positionals += words[i].starts_with('-') ? 0 : 1;
    } else {
      const auto found = std::ranges::find(commands, words[i], &Command::name);
      if (found == commands.end()) return {};
      command = &*found;
      flags = joined(flags, command->flags);
    }
  }

  if (awaiting_value) return values_of(*awaiting_value, global);
  Words names;
  if (words.back().starts_with('-')) {
    for (const Flag& flag : flags) names.push_back(flag.long_name());
    names.emplace_back("--help");
  } else if (!command) {
    for (const Command& known : commands) names.push_back(known.name);
  } else {
    for (const Flag& flag : command->flags) {
      if (!flag.names.starts_with('-') && positionals-- == 0) return values_of(flag, global);
    }
  }
  return names;
}

void complete(const CompletionFlags& flags, const GlobalOptions& global) {
  if (flags.shell.empty() == flags.line.empty()) throw UsageError("give either --shell or --line");
  if (!flags.shell.empty()) {
    return fmt::print("{}", kScripts[choice_of("--shell", flags.shell, kShells)]);
  }
  const Words words = words_of(flags.line);
  if (words.empty()) return;
  for (const std::string& candidate : candidates(words, global)) {
    if (candidate.starts_with(words.back())) fmt::print("{}\n", candidate);
  }
}

}  // namespace

Command completions_command() {
  const auto flags = std::make_shared<CompletionFlags>();
  return {
      .name = "completions",
      .summary = "Print a script that gives a shell tab completion",
      .example = "hf2q completions --shell bash",
      .flags = {{.names = "--shell",
                 .help = "bash, zsh or fish",
                 .target = &flags->shell,
                 .words = kShells},
                {"--line", "For those scripts: print the ways to finish this line", &flags->line}},
      .run = [flags](const GlobalOptions& global) { complete(*flags, global); },
      .reads_config = false};
}

}  // namespace hf2q
