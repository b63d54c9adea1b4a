#include "text/grammar/token_index.h"

#include <algorithm>

#include "base/utf8.h"
#include "text/grammar/builder.h"

namespace hf2q {
namespace {

using Entries = std::vector<std::pair<std::string, Token>>;

// The number of characters, if the bytes are those of a plain token.
std::optional<int> plain_length(std::string_view bytes) {
  int length = 0;
  while (!bytes.empty()) {
    const Utf8Char next = first_utf8_char(bytes);
    if (next.kind != Utf8Char::Kind::kValid || ++length > TokenIndex::kLongestPlain ||
        !TokenIndex::plain_characters().contains(next.code)) {
      return std::nullopt;
    }
    bytes.remove_prefix(next.size);
  }
  return length;
}

std::vector<TokenIndex::TrieNode> build_trie(Entries entries, Token no_token) {
  std::sort(entries.begin(), entries.end());
  std::vector<TokenIndex::TrieNode> nodes;
  std::vector<size_t> path;
  const auto close_down_to = [&](size_t depth) {
    for (; path.size() > depth; path.pop_back()) {
      nodes[path.back()].end = static_cast<uint32_t>(nodes.size());
    }
  };
  for (const auto& [bytes, token] : entries) {
    // The last byte is never shared, so tokens with equal bytes each get a node.
    size_t depth = 0;
    while (depth < path.size() && depth + 1 < bytes.size() &&
           nodes[path[depth]].byte == static_cast<uint8_t>(bytes[depth])) {
      ++depth;
    }
    close_down_to(depth);
    for (; depth < bytes.size(); ++depth) {
      path.push_back(nodes.size());
      nodes.push_back({.token = no_token,
                       .depth = static_cast<uint16_t>(depth),
                       .byte = static_cast<uint8_t>(bytes[depth])});
    }
    nodes.back().token = token;
  }
  close_down_to(0);
  return nodes;
}

}  // namespace

const CharSet& TokenIndex::plain_characters() {
  static const CharSet set = ~(CharSet::between(0, 0x1F) | CharSet::of(U"\"\\<\u2028\u2029"));
  return set;
}

TokenIndex::TokenIndex(const Tokenizer& tokenizer)
    : tokenizer_(&tokenizer), plain_masks_(kLongestPlain + 1, std::vector<uint32_t>(mask_words())) {
  Entries plain;
  Entries others;
  for (Token token = 0; token < tokenizer.size(); ++token) {
    for (std::string& bytes : spellings(token)) {
      trie_depth_ = std::max(trie_depth_, bytes.size());
      const std::optional<int> length = plain_length(bytes);
      if (length) allow_token(plain_masks_[*length], token);
      (length ? plain : others).emplace_back(std::move(bytes), token);
    }
  }
  for (int length = 1; length <= kLongestPlain; ++length) {
    for (size_t i = 0; i < mask_words(); ++i)
      plain_masks_[length][i] |= plain_masks_[length - 1][i];
  }
  plain_trie_ = build_trie(std::move(plain), tokenizer.size());
  other_trie_ = build_trie(std::move(others), tokenizer.size());
}

std::vector<std::string> TokenIndex::spellings(Token token) const {
  std::vector<std::string> all;
  if (tokenizer_->is_marker(token)) {
    all.push_back(marker_bytes(token));
    if (tokenizer_->kind(token) != TokenKind::kUserDefined) return all;
  }
  const std::string_view piece = tokenizer_->piece(token);
  const bool could_pass_for_marker = piece.find(marker_bytes(0).front()) != std::string_view::npos;
  if (!piece.empty() && !could_pass_for_marker && !is_stop(token) && piece.size() <= UINT16_MAX) {
    all.emplace_back(piece);
  }
  return all;
}

Rule TokenIndex::after(RulePool& pool, Rule state, Token token) const {
  std::vector<Rule> options;
  for (const std::string& bytes : spellings(token)) options.push_back(pool.after(state, bytes));
  return pool.choice(options);
}

bool TokenIndex::is_stop(Token token) const {
  const std::span<const Token> stop = tokenizer_->stop_tokens();
  return std::find(stop.begin(), stop.end(), token) != stop.end();
}

}  // namespace hf2q
