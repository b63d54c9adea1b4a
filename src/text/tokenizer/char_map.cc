#include "text/tokenizer/char_map.h"

#include <cstring>

#include "base/error.h"
#include "base/utf8.h"
#include "base/work_scope.h"
#include "text/tokenizer/unicode.h"

namespace hf2q {
namespace {

// A unit of the trie is either a leaf, which holds where its replacement starts, or a node. A node
// has the byte that leads to it, and a number to XOR with its index to get to its children.
constexpr uint32_t kIsLeaf = 1u << 31;
constexpr uint32_t kHasLeaf = 1u << 8;
constexpr uint32_t kHasLongOffset = 1u << 9;

uint32_t label_of(uint32_t unit) { return unit & (kIsLeaf | 0xFF); }
uint32_t offset_of(uint32_t unit) { return unit >> 10 << (unit & kHasLongOffset ? 8 : 0); }

}  // namespace

CharMap::CharMap(std::string_view blob) {
  if (blob.empty()) return;
  uint32_t trie_bytes = 0;
  if (blob.size() >= sizeof trie_bytes) std::memcpy(&trie_bytes, blob.data(), sizeof trie_bytes);
  if (trie_bytes == 0 || trie_bytes % sizeof(uint32_t) != 0 ||
      trie_bytes > blob.size() - sizeof trie_bytes) {
    throw InputError("the tokenizer's character map of {} bytes cannot hold a trie of {}",
                     blob.size(), trie_bytes);
  }
  units_.resize(trie_bytes / sizeof(uint32_t));
  std::memcpy(units_.data(), blob.data() + sizeof trie_bytes, trie_bytes);
  replacements_ = blob.substr(sizeof trie_bytes + trie_bytes);
  if (valid_utf8_prefix(replacements_) < replacements_.size()) {
    throw InputError("the tokenizer's character map has a replacement that is not UTF-8");
  }
}

std::optional<std::string_view> CharMap::shortest_match(std::string_view text) const {
  size_t at = offset_of(units_.front());
  for (const uint8_t byte : text) {
    at ^= byte;
    if (byte == 0 || at >= units_.size() || label_of(units_[at]) != byte) break;
    const bool has_leaf = units_[at] & kHasLeaf;
    at ^= offset_of(units_[at]);
    if (!has_leaf) continue;
    const size_t start = at < units_.size() ? units_[at] & ~kIsLeaf : SIZE_MAX;
    if (start >= replacements_.size() || (replacements_[start] & 0xC0) == 0x80) {
      throw InputError("the tokenizer's character map points outside its replacements");
    }
    return replacements_.c_str() + start;
  }
  return std::nullopt;
}

// SentencePiece takes the longest match at each place. The `tokenizers` library, which embedding
// models are tuned and compared with, replaces a short grapheme whole, and else each character.
std::string CharMap::apply(std::string_view text) const {
  constexpr size_t kLongestWholeGrapheme = 5;
  if (units_.empty()) return std::string(text);
  std::string mapped;
  CancellationPoll poll;
  while (!text.empty()) {
    std::string_view grapheme = text.substr(0, first_grapheme_size(text));
    text.remove_prefix(grapheme.size());
    const auto whole =
        grapheme.size() <= kLongestWholeGrapheme ? shortest_match(grapheme) : std::nullopt;
    if (whole) mapped += *whole;
    while (!whole && !grapheme.empty()) {
      poll.tick();
      const std::string_view character = grapheme.substr(0, first_utf8_char(grapheme).size);
      mapped += shortest_match(character).value_or(character);
      grapheme.remove_prefix(character.size());
    }
  }
  return mapped;
}

}  // namespace hf2q
