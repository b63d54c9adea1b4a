// Cuts a template into lexemes. White space around tags is settled here, as Jinja does with
// `trim_blocks` and `lstrip_blocks`; comments are dropped, and raw blocks become text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hf2q::jinja {

struct Lexeme {
  enum class Kind {
    kText,
    kOutputBegin,  // {{
    kTagBegin,     // {%
    kTagEnd,       // }} or %}
    kWord,         // a name, a keyword or an operator
    kString,       // with its escapes resolved
    kNumber,
    kEnd,
  };
  Kind kind = Kind::kEnd;
  std::string text;
  int line = 0;
};

// The last lexeme is kEnd. Throws an InputError that names the line.
std::vector<Lexeme> lex(std::string_view source);

}  // namespace hf2q::jinja
