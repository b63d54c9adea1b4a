#include "text/tokenizer/vocabulary.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "text/tokenizer/keys.h"

namespace hf2q {
namespace {

namespace keys = tokenizer_keys;

constexpr Token kFreeSlot = -1;

// Byte-level vocabularies spell a visible Latin-1 byte as itself, and the other 68, in order, as
// U+0100 and up. This maps a character back to its byte, or to -1.
constexpr auto kByteOfCharacter = [] {
  std::array<int, 256 + 68> bytes{};
  int next_stand_in = 256;
  for (int byte = 0; byte < 256; ++byte) {
    const bool is_visible = (byte > 0x20 && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD);
    bytes[byte] = is_visible ? byte : -1;
    if (!is_visible) bytes[next_stand_in++] = byte;
  }
  return bytes;
}();

}  // namespace

std::optional<uint8_t> parse_byte_token(std::string_view spelling) {
  if (spelling.size() != 6 || !spelling.starts_with("<0x") || spelling[5] != '>') return {};
  uint8_t byte = 0;
  if (std::from_chars(&spelling[3], &spelling[5], byte, 16).ptr != &spelling[5]) return {};
  return byte;
}

std::string byte_level_spelling(std::string_view bytes) {
  std::string spelling;
  for (const uint8_t byte : bytes) {
    const auto stand_ins = kByteOfCharacter.begin() + 256;
    const auto stand_in = kByteOfCharacter[byte] >= 0
                              ? kByteOfCharacter.begin() + byte
                              : std::find(stand_ins, kByteOfCharacter.end(), byte);
    append_utf8(spelling, static_cast<char32_t>(stand_in - kByteOfCharacter.begin()));
  }
  return spelling;
}

Vocabulary::Vocabulary(const Metadata& metadata, const Scheme& scheme)
    : is_byte_level_(scheme.is_byte_level()) {
  const std::vector<std::string>& spellings = metadata.strings(keys::kTokens);
  const std::vector<int64_t>& kinds = metadata.integers(keys::kKinds);
  if (spellings.empty()) throw InputError("{} is empty", keys::kTokens);
  if (kinds.size() != spellings.size()) {
    throw InputError("{} has {} entries for {} tokens", keys::kKinds, kinds.size(),
                     spellings.size());
  }
  slots_.assign(std::bit_ceil(2 * spellings.size()), kFreeSlot);
  for (size_t id = 0; id < spellings.size(); ++id) {
    if (kinds[id] < static_cast<int>(TokenKind::kNormal) ||
        kinds[id] > static_cast<int>(TokenKind::kByte)) {
      throw InputError("{} gives token {} the unknown type {}", keys::kKinds, id, kinds[id]);
    }
    add(spellings[id], static_cast<TokenKind>(kinds[id]));
  }
}

void Vocabulary::add(std::string_view spelling, TokenKind kind) {
  const Token token = size();
  if (kind == TokenKind::kByte) {
    const std::optional<uint8_t> byte = parse_byte_token(spelling);
    if (!byte) {
      throw InputError("token {} is a byte token, but reads \"{}\"", token, printable(spelling));
    }
    pieces_ += static_cast<char>(*byte);
    byte_tokens_[*byte] = token;
  } else if (kind == TokenKind::kNormal || (kind == TokenKind::kUserDefined && !is_byte_level_)) {
    append_bytes(spelling, pieces_);
  } else if (kind != TokenKind::kUnused) {
    pieces_ += spelling;
  }
  kinds_.push_back(kind);
  starts_.push_back(pieces_.size());

  const std::string_view bytes = piece(token);
  if (bytes.empty() || kind == TokenKind::kByte) return;
  if (is_byte_level_ && bytes.size() == 1) byte_tokens_[static_cast<uint8_t>(bytes[0])] = token;
  if (is_marker(token)) return;
  Token& slot = slots_[slot_of(bytes)];
  if (slot == kFreeSlot || kind == TokenKind::kNormal) slot = token;
}

bool Vocabulary::is_added(Token token) const {
  return kinds_[token] == TokenKind::kControl || kinds_[token] == TokenKind::kUserDefined ||
         kinds_[token] == TokenKind::kUnknown;
}

bool Vocabulary::is_marker(Token token) const {
  if (kinds_[token] != TokenKind::kUserDefined) return is_added(token);
  return piece(token).find_first_not_of(" \t\r\n") != std::string_view::npos;
}

size_t Vocabulary::slot_of(std::string_view bytes) const {
  const size_t mask = slots_.size() - 1;
  size_t slot = std::hash<std::string_view>()(bytes) & mask;
  while (slots_[slot] != kFreeSlot && piece(slots_[slot]) != bytes) slot = (slot + 1) & mask;
  return slot;
}

std::optional<Token> Vocabulary::find(std::string_view bytes) const {
  const Token token = slots_[slot_of(bytes)];
  if (token == kFreeSlot) return std::nullopt;
  return token;
}

void Vocabulary::append_bytes(std::string_view spelling, std::string& out) const {
  while (!spelling.empty()) {
    const Utf8Char next = first_utf8_char(spelling);
    const std::string_view character = spelling.substr(0, next.size);
    if (is_byte_level_ && next.code < kByteOfCharacter.size() && kByteOfCharacter[next.code] >= 0) {
      out += static_cast<char>(kByteOfCharacter[next.code]);
    } else if (!is_byte_level_ && character == kSpaceSymbol) {
      out += ' ';
    } else {
      out += character;
    }
    spelling.remove_prefix(next.size);
  }
}

std::optional<Token> Vocabulary::token_at(const Metadata& metadata, std::string_view key) const {
  if (!metadata.contains(key)) return std::nullopt;
  return checked(metadata.integer(key), key);
}

const std::vector<double>& Vocabulary::scores_in(const Metadata& metadata) const {
  const std::vector<double>& scores = metadata.reals(keys::kScores);
  if (std::ssize(scores) != size()) {
    throw InputError("{} has {} entries for {} tokens", keys::kScores, scores.size(), size());
  }
  if (std::any_of(scores.begin(), scores.end(), [](double score) { return std::isnan(score); })) {
    throw InputError("{} holds a value that is not a number", keys::kScores);
  }
  return scores;
}

Token Vocabulary::checked(int64_t id, std::string_view key) const {
  if (id < 0 || id >= size()) {
    throw InputError("{} names token {}, but the vocabulary has {} tokens", key, id, size());
  }
  return static_cast<Token>(id);
}

}  // namespace hf2q
