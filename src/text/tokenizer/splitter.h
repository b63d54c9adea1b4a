// Cuts text into the words that byte-level BPE merges one by one.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "text/tokenizer/scheme.h"

namespace hf2q {

class Splitter {
 public:
  explicit Splitter(const SplitRule& rule);
  ~Splitter();

  // Each match of a pattern is a word, and so is each gap between matches. `text` is valid UTF-8.
  std::vector<std::string_view> split(std::string_view text) const;

 private:
  class Pattern;
  std::vector<std::unique_ptr<const Pattern>> patterns_;
};

}  // namespace hf2q
