// A vocabulary, arranged for computing masks. Build one for each model (it takes tens of
// milliseconds) and share it between threads.
#pragma once

#include "text/tokenizer/tokenizer.h"

namespace hf2q {

class TokenIndex {
 public:
  // `tokenizer` must outlive the index.
  explicit TokenIndex(const Tokenizer& tokenizer);

  const Tokenizer& tokenizer() const { return *tokenizer_; }

 private:
  const Tokenizer* tokenizer_;
};

}  // namespace hf2q
