#include "text/tokenizer/decoder.h"

#include <utility>

#include "base/strings.h"
#include "base/utf8.h"

namespace hf2q {

StreamDecoder::StreamDecoder(const Tokenizer& tokenizer, Start start)
    : tokenizer_(&tokenizer),
      drop_space_(start == Start::kNewText && tokenizer.adds_space_prefix()) {}

std::string StreamDecoder::push(Token token) {
  std::string_view piece = tokenizer_->piece(token);
  if (drop_space_ && !piece.empty() && !tokenizer_->is_marker(token)) {
    consume_prefix(piece, " ");
    drop_space_ = false;
  }
  held_ += piece;

  std::string text;
  std::string_view rest = held_;
  while (!rest.empty()) {
    const Utf8Char next = first_utf8_char(rest);
    if (next.kind == Utf8Char::Kind::kIncomplete) break;
    append_utf8(text, next.code);
    rest.remove_prefix(next.size);
  }
  held_.erase(0, held_.size() - rest.size());
  return text;
}

std::string StreamDecoder::finish() { return std::exchange(held_, {}).empty() ? "" : "\uFFFD"; }

}  // namespace hf2q
