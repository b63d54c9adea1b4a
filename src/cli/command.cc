#include "cli/command.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "base/error.h"
#include "base/overloaded.h"
#include "base/spelling.h"
#include "base/strings.h"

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
  if (*end != 0 || errno != 0 || !(number >= flag.minimum && number <= flag.maximum)) {
    throw UsageError("{} takes a {}number from {} to {}, not \"{}\"", flag.names,
                     kWhole ? "whole " : "", flag.minimum, flag.maximum, text);
  }
  return number;
}

}  // namespace

std::string Flag::long_name() const {
  const size_t start = names.find("--");
  return start == names.npos ? "" : names.substr(start, names.find(',', start) - start);
}

void Flag::take(const std::string& text) const {
  if (text.empty() && !may_be_empty) throw UsageError("{} needs a value that is not empty", names);
  std::visit(Overloaded{
                 [&](bool* value) { *value = text == "true"; },
                 [&](std::string* value) { *value = text; },
                 [&](std::vector<std::string>* values) { values->push_back(text); },
                 [&]<typename Number>(std::optional<Number>* value) {
                   *value = parse_number<Number>(*this, text);
                 },
             },
             target);
}

std::vector<Flag> joined(std::vector<Flag> flags, const std::vector<Flag>& more) {
  flags.insert(flags.end(), more.begin(), more.end());
  return flags;
}

int choice_of(std::string_view flag, const std::string& word,
              const std::vector<std::string>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), word);
  if (found == choices.end()) {
    throw UsageError("{} takes one of {}, not \"{}\"{}", flag, join(choices, ", "), word,
                     did_you_mean(word, choices));
  }
  return static_cast<int>(found - choices.begin());
}

std::vector<Flag> global_flags(GlobalOptions& options) {
  return {
      {.names = "-v,--verbose",
       .help = "Log everything",
       .target = &options.verbose,
       .default_yields_to = "--log-level"},
      {.names = "--log-level",
       .help = "debug, info, warning or error (default: info)",
       .target = &options.log_level,
       .words = {"debug", "info", "warning", "error"}},
      {.names = "--log-format",
       .help = "text or json (default: text)",
       .target = &options.log_format,
       .words = {"text", "json"}},
      {"--state-root", "The folder of config.toml and the model store", &options.state_root},
  };
}

}  // namespace hf2q
