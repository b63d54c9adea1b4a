#include "text/chat/python_constants.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <span>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "text/jinja/text.h"

namespace hf2q {
namespace {

struct Word {
  std::string text;
  bool is_string = false;

  bool is(std::string_view symbol) const { return !is_string && text == symbol; }
};

std::string_view take_quoted(std::string_view& rest) {
  const std::string triple(3, rest[0]);
  const std::string_view quote = rest.substr(0, rest.starts_with(triple) ? 3 : 1);
  rest.remove_prefix(quote.size());
  size_t end = 0;
  while (end < rest.size() && !rest.substr(end).starts_with(quote))
    end += rest[end] == '\\' ? 2 : 1;
  if (end >= rest.size()) throw InputError("a string is never closed");
  const std::string_view inside = rest.substr(0, end);
  rest.remove_prefix(end + quote.size());
  return inside;
}

Word take_word(std::string_view& rest) {
  const auto in_name = [](unsigned char c) { return c == '_' || std::isalnum(c) != 0; };
  const size_t size = std::find_if_not(rest.begin(), rest.end(), in_name) - rest.begin();
  const std::string name(rest.substr(0, size));
  if (size < rest.size() && (rest[size] == '"' || rest[size] == '\'')) {
    rest.remove_prefix(size);
    const std::string_view inside = take_quoted(rest);
    if (name.empty()) return {jinja::unescape_python(inside), true};
    return {std::string(inside), name == "r" || name == "R"};  // an f-string is computed
  }
  const std::string_view word = rest.substr(0, std::max<size_t>(size, 1));
  rest.remove_prefix(word.size());
  return {std::string(word)};
}

// One logical line. Round brackets are left out, since around strings they only group.
std::vector<Word> take_line(std::string_view& rest) {
  std::vector<Word> words;
  int depth = 0;
  while (!rest.empty() && (depth > 0 || !consume_prefix(rest, "\n"))) {
    if (rest[0] == '#') {
      rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
    } else if (!consume_prefix(rest, "\\\n")) {
      Word word = take_word(rest);
      depth += word.is("(") || word.is("[") || word.is("{");
      depth -= word.is(")") || word.is("]") || word.is("}");
      const bool is_blank = word.is(" ") || word.is("\t") || word.is("\n");
      if (!is_blank && !word.is("(") && !word.is(")")) words.push_back(std::move(word));
    }
  }
  return words;
}

std::optional<std::string> take_string(std::span<const Word>& words) {
  if (words.empty() || !words[0].is_string) return std::nullopt;
  std::string text;
  for (; !words.empty() && words[0].is_string; words = words.subspan(1)) text += words[0].text;
  return text;
}

bool take_symbol(std::span<const Word>& words, std::string_view symbol) {
  if (words.empty() || !words[0].is(symbol)) return false;
  words = words.subspan(1);
  return true;
}

void read_assignment(std::span<const Word> words, std::map<std::string, std::string>& constants) {
  if (words.size() < 3 || !(words[1].is("=") || words[1].is(":"))) return;
  const std::string& name = words[0].text;
  while (!words.empty() && !take_symbol(words, "=")) words = words.subspan(1);
  if (!take_symbol(words, "{")) {
    if (const auto text = take_string(words); text && words.empty()) constants[name] = *text;
    return;
  }
  while (const std::optional<std::string> key = take_string(words)) {
    const auto text = take_symbol(words, ":") ? take_string(words) : std::nullopt;
    if (!text || !(take_symbol(words, ",") || take_symbol(words, "}"))) return;
    constants[fmt::format("{}[{}]", name, *key)] = *text;
  }
}

}  // namespace

std::map<std::string, std::string> python_string_constants(std::string_view script) {
  const std::string text = replace_all(std::string(script), "\r\n", "\n");
  std::map<std::string, std::string> constants;
  for (std::string_view rest = text; !rest.empty();) {
    const bool is_top_level = rest[0] != ' ' && rest[0] != '\t';
    const std::vector<Word> words = take_line(rest);
    if (is_top_level) read_assignment(words, constants);
  }
  return constants;
}

}  // namespace hf2q
