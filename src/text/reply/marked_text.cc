#include "text/reply/marked_text.h"

#include <algorithm>

#include "text/grammar/matcher.h"

namespace hf2q {

std::vector<Token> markers_in(const Tokenizer& tokenizer, std::string_view syntax) {
  std::vector<Token> tokens = tokenizer.encode(syntax);
  std::erase_if(tokens, [&](Token token) {
    return !tokenizer.is_marker(token) || syntax.find(tokenizer.piece(token)) == syntax.npos;
  });
  return tokens;
}

std::string marked(const Tokenizer& tokenizer, std::string_view syntax) {
  std::string text;
  for (const Token marker : markers_in(tokenizer, syntax)) {
    const std::string_view piece = tokenizer.piece(marker);
    const size_t at = syntax.find(piece);
    if (at == syntax.npos) continue;
    text.append(syntax.substr(0, at)).append(1, kMarkerBegin).append(piece).append(1, kMarkerEnd);
    syntax.remove_prefix(at + piece.size());
  }
  return text.append(syntax);
}

std::string unmarked(std::string_view text) {
  std::string bytes(text);
  std::erase_if(bytes, [](char byte) { return byte == kMarkerBegin || byte == kMarkerEnd; });
  return bytes;
}

bool try_accept_marked(GrammarMatcher& matcher, const Tokenizer& tokenizer, std::string_view text) {
  for (size_t begin = 0; (begin = text.find(kMarkerBegin)) != text.npos;) {
    const size_t end = text.find(kMarkerEnd, begin);
    const std::optional<Token> marker =
        tokenizer.find_marker(text.substr(begin + 1, end - begin - 1));
    if (!marker || !matcher.try_accept_text(text.substr(0, begin)) ||
        !matcher.try_accept(*marker)) {
      return false;
    }
    text.remove_prefix(end + 1);
  }
  return matcher.try_accept_text(text);
}

size_t partial_match(std::string_view text, std::string_view pattern) {
  if (pattern.empty()) return 0;
  size_t size = std::min(text.size(), pattern.size() - 1);
  while (size > 0 && !text.ends_with(pattern.substr(0, size))) --size;
  return size;
}

}  // namespace hf2q
