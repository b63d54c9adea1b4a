// Tokens to text, as they arrive. Every piece that comes out is whole, valid UTF-8, and the joined
// pieces do not depend on where the tokens cut the characters.
#pragma once

#include <string>

#include "text/tokenizer/tokenizer.h"

namespace hf2q {

class StreamDecoder {
 public:
  enum class Start {
    kNewText,       // a chat reply: drop the space that SentencePiece puts before the first word
    kContinuation,  // a completion, or a reply under a grammar: every byte counts
  };

  // `tokenizer` must outlive the decoder.
  StreamDecoder(const Tokenizer& tokenizer, Start start);

  // The characters that `token` completes. A marker gives its text, so leave out those to be
  // hidden. Bytes that can never become a character give U+FFFD.
  std::string push(Token token);

  // U+FFFD if the tokens ended inside a character, else nothing.
  std::string finish();

 private:
  const Tokenizer* tokenizer_;
  bool drop_space_;
  std::string held_;  // the start of a character
};

}  // namespace hf2q
