// The tokens of stretches of text that one tokenizer has lately encoded. A conversation comes back
// whole with every turn, and on a GPU encoding it again takes nearly as long as its new tokens do.
//
// A stretch is all the text between two added tokens, so its tokens depend on nothing around it.
// Safe to share between threads.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/token.h"

namespace hf2q {

class StretchMemo {
 public:
  explicit StretchMemo(size_t budget_bytes) : generation_bytes_(budget_bytes / 2) {}

  // Adds the stretch's tokens to `tokens`, or says that they are not known.
  bool recall(std::string_view stretch, std::vector<Token>& tokens);

  void keep(std::string_view stretch, std::span<const Token> tokens);

 private:
  using Generation = std::map<std::string, std::vector<Token>, std::less<>>;

  void make_room(size_t bytes);

  const size_t generation_bytes_;
  std::mutex mutex_;
  // When `newer_` is full it replaces `older_`. A stretch that is recalled moves to `newer_`.
  Generation newer_;
  Generation older_;
  size_t newer_bytes_ = 0;
};

}  // namespace hf2q
