#include "text/jinja/lexer.h"

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/strings.h"
#include "text/jinja/text.h"

namespace hf2q::jinja {
namespace {

using Kind = Lexeme::Kind;
constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kMaxSourceBytes = 1 << 20;
constexpr size_t kMaxNameBytes = 256;  // so that looking one up is a small step

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_name_byte(char c) {
  return c == '_' || (c & 0x80) != 0 || std::isalnum(static_cast<unsigned char>(c)) != 0;
}

void skip_space(std::string_view& text) { text.remove_prefix(leading_space(text)); }

// Takes a tag's closing `mark` off `text`, and the white space that goes with it.
bool consume_close(std::string_view& text, std::string_view mark, bool trims_line_end) {
  const char sign = text.starts_with('-') || text.starts_with('+') ? text.front() : '\0';
  if (!text.substr(sign ? 1 : 0).starts_with(mark)) return false;
  text.remove_prefix(mark.size() + (sign ? 1 : 0));
  if (sign == '-') skip_space(text);
  if (!sign && trims_line_end) consume_prefix(text, "\n");
  return true;
}

// Takes a whole tag that holds only `word` off `text`.
bool consume_bare_tag(std::string_view& text, std::string_view word, bool trims_line_end) {
  std::string_view rest = text;
  if (!consume_prefix(rest, "{%")) return false;
  if (!consume_prefix(rest, "-")) consume_prefix(rest, "+");
  skip_space(rest);
  if (!consume_prefix(rest, word)) return false;
  skip_space(rest);
  if (!consume_close(rest, "%}", trims_line_end)) return false;
  text = rest;
  return true;
}

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source), rest_(source) {}

  std::vector<Lexeme> run() {
    while (take_text(next_tag())) {
      if (rest_.starts_with("{#")) {
        skip_comment();
      } else if (consume_bare_tag(rest_, "raw", false)) {
        take_raw();
      } else {
        take_tag();
      }
    }
    add(Kind::kEnd, "");
    return std::move(lexemes_);
  }

  int line() {
    const size_t offset = rest_.data() - source_.data();
    line_ += std::count(source_.begin() + counted_, source_.begin() + offset, '\n');
    counted_ = offset;
    return line_;
  }

 private:
  void add(Kind kind, std::string_view text) {
    lexemes_.push_back({kind, std::string(text), line()});
  }

  void take(Kind kind, size_t size) {
    add(kind, rest_.substr(0, size));
    rest_.remove_prefix(size);
  }

  char peek(size_t offset) const { return offset < rest_.size() ? rest_[offset] : '\0'; }

  size_t next_tag() const {
    size_t at = rest_.find('{');
    while (at != kNowhere && peek(at + 1) != '{' && peek(at + 1) != '%' && peek(at + 1) != '#') {
      at = rest_.find('{', at + 1);
    }
    return std::min(at, rest_.size());
  }

  // Takes the text before a tag, and says whether a tag follows.
  bool take_text(size_t size) {
    std::string_view text = rest_.substr(0, size);
    if (peek(size + 2) == '-') {
      text.remove_suffix(trailing_space(text));
    } else if (size < rest_.size() && peek(size + 1) != '{' && peek(size + 2) != '+') {
      const size_t line_start = text.rfind('\n') + 1;
      const bool starts_line =
          line_start > 0 || rest_.data() == source_.data() || rest_.data()[-1] == '\n';
      if (starts_line && line_start + leading_space(text.substr(line_start)) == text.size()) {
        text = text.substr(0, line_start);
      }
    }
    if (!text.empty()) add(Kind::kText, text);
    rest_.remove_prefix(size);
    return !rest_.empty();
  }

  void skip_opening() { rest_.remove_prefix(peek(2) == '-' || peek(2) == '+' ? 3 : 2); }

  void skip_comment() {
    skip_opening();
    while (!consume_close(rest_, "#}", true)) {
      if (rest_.empty()) throw InputError("a comment is never closed");
      rest_.remove_prefix(1);
    }
  }

  void take_raw() {
    for (size_t at = rest_.find("{%"); at != kNowhere; at = rest_.find("{%", at + 1)) {
      if (std::string_view after = rest_.substr(at); consume_bare_tag(after, "endraw", true)) {
        take_text(at);
        rest_ = after;
        return;
      }
    }
    throw InputError("a raw block is never closed");
  }

  void take_tag() {
    const bool is_output = peek(1) == '{';
    add(is_output ? Kind::kOutputBegin : Kind::kTagBegin, "");
    skip_opening();
    int open_braces = 0;
    while (skip_space(rest_),
           open_braces > 0 || !consume_close(rest_, is_output ? "}}" : "%}", !is_output)) {
      if (rest_.empty()) throw InputError("a tag is never closed");
      open_braces += (peek(0) == '{') - (peek(0) == '}');
      take_word();
    }
    add(Kind::kTagEnd, "");
  }

  void take_word() {
    if (peek(0) == '"' || peek(0) == '\'') return take_string();
    if (is_digit(peek(0))) return take_number();
    size_t size = 0;
    while (is_name_byte(peek(size))) ++size;
    if (size > kMaxNameBytes) throw InputError("a name is longer than {} bytes", kMaxNameBytes);
    for (const std::string_view pair : {"==", "!=", "<=", ">=", "//", "**"}) {
      if (rest_.starts_with(pair)) size = 2;
    }
    take(Kind::kWord, std::max<size_t>(size, 1));
  }

  void take_string() {
    size_t end = 1;
    while (end < rest_.size() && rest_[end] != rest_[0]) end += rest_[end] == '\\' ? 2 : 1;
    if (end >= rest_.size()) throw InputError("a string is never closed");
    add(Kind::kString, unescape_python(rest_.substr(1, end - 1)));
    rest_.remove_prefix(end + 1);
  }

  void take_number() {
    const auto end_of_digits = [&](size_t at) {
      while (is_digit(peek(at)) || (peek(at) == '_' && is_digit(peek(at + 1)))) ++at;
      return at;
    };
    size_t end = end_of_digits(0);
    if (rest_.data()[-1] != '.') {  // `rows.0.1` is two look-ups
      if (peek(end) == '.' && is_digit(peek(end + 1))) end = end_of_digits(end + 1);
      const size_t exponent = end + (peek(end + 1) == '-' || peek(end + 1) == '+' ? 2 : 1);
      if ((peek(end) | 0x20) == 'e' && is_digit(peek(exponent))) end = end_of_digits(exponent);
    }
    take(Kind::kNumber, end);
  }

  std::string_view source_;
  std::string_view rest_;
  size_t counted_ = 0;  // `line_` is the line of this offset
  int line_ = 1;
  std::vector<Lexeme> lexemes_;
};

}  // namespace

std::vector<Lexeme> lex(std::string_view source) {
  if (source.size() > kMaxSourceBytes) {
    throw InputError("the template is longer than {}", format_bytes(kMaxSourceBytes));
  }
  std::string text = replace_all(replace_all(std::string(source), "\r\n", "\n"), "\r", "\n");
  if (text.ends_with('\n')) text.pop_back();
  Lexer lexer(text);
  try {
    return lexer.run();
  } catch (const InputError& error) {
    throw InputError("line {}: {}", lexer.line(), error.what());
  }
}

}  // namespace hf2q::jinja
