// SentencePiece's precompiled character map: the normalization rules of a Unigram model (NFKC, with
// some changes), as a double-array trie from texts to their replacements.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hf2q {

class CharMap {
 public:
  // An empty blob changes nothing. A malformed one is an InputError.
  explicit CharMap(std::string_view blob);

  // `text` is valid UTF-8, and so is the result.
  std::string apply(std::string_view text) const;

 private:
  std::optional<std::string_view> shortest_match(std::string_view text) const;

  std::vector<uint32_t> units_;
  std::string replacements_;  // each ends with a zero byte
};

}  // namespace hf2q
