#include "text/tokenizer/added_tokens.h"

#include <algorithm>

#include "base/error.h"
#include "base/utf8.h"
#include "text/tokenizer/keys.h"
#include "text/tokenizer/unicode.h"

namespace hf2q {
namespace {

namespace keys = tokenizer_keys;

// llama.cpp's files have no flags. Phi-3's chat markers take the blanks after them, and its
// vocabulary can be told by its placeholders.
void add_unwritten_flags(const Metadata& metadata, const Vocabulary& vocabulary,
                         std::vector<int>& flags) {
  const std::vector<std::string>& spellings = metadata.strings(keys::kTokens);
  if (std::ranges::find(spellings, "<|placeholder6|>") == spellings.end()) return;
  for (Token token = 0; token < vocabulary.size(); ++token) {
    const std::string& text = spellings[token];
    if (text == "</s>" || (text.starts_with("<|") && text != "<|endoftext|>")) {
      flags[token] = kStripRight;
    }
  }
}

std::vector<int> read_flags(const Metadata& metadata, const Vocabulary& vocabulary) {
  std::vector<int> flags(vocabulary.size());
  if (!metadata.contains(keys::kVersion)) add_unwritten_flags(metadata, vocabulary, flags);
  if (!metadata.contains(keys::kFlaggedTokens)) return flags;
  const std::vector<int64_t>& ids = metadata.integers(keys::kFlaggedTokens);
  const std::vector<int64_t>& values = metadata.integers(keys::kTokenFlags);
  if (ids.size() != values.size()) {
    throw InputError("{} has {} entries for {} tokens", keys::kTokenFlags, values.size(),
                     ids.size());
  }
  for (size_t i = 0; i < ids.size(); ++i) {
    flags[vocabulary.checked(ids[i], keys::kFlaggedTokens)] = static_cast<int>(values[i]);
  }
  return flags;
}

// The character that ends at `end`.
Utf8Char char_before(std::string_view text, size_t end) {
  size_t begin = end - 1;
  while (begin > 0 && (text[begin] & 0xC0) == 0x80) --begin;
  return first_utf8_char(text.substr(begin));
}

bool overlaps(std::span<const Prompt::Range> ranges, size_t begin, size_t end) {
  auto range = std::partition_point(ranges.begin(), ranges.end(),
                                    [&](const Prompt::Range& r) { return r.end <= begin; });
  while (range != ranges.end() && range->begin == range->end) ++range;
  return range != ranges.end() && range->begin < end;
}

bool stands_alone(std::string_view text, AddedTokens::Span within, size_t begin, size_t end) {
  return (begin == within.begin || !is_word_character(char_before(text, begin).code)) &&
         (end == within.end || !is_word_character(first_utf8_char(text.substr(end)).code));
}

}  // namespace

AddedTokens::AddedTokens(const Metadata& metadata, const Vocabulary& vocabulary) {
  const std::vector<std::string>& spellings = metadata.strings(keys::kTokens);
  const std::vector<int> flags = read_flags(metadata, vocabulary);
  for (Token token = 0; token < vocabulary.size(); ++token) {
    const std::string& text = spellings[token];
    // A match of anything but whole characters would leave broken ones around it.
    if (!vocabulary.is_added(token) || text.empty() || valid_utf8_prefix(text) < text.size()) {
      continue;
    }
    Pass& pass = passes_[(flags[token] & kSecondPass) != 0];
    pass.entries.push_back({.text = text,
                            .token = token,
                            .flags = flags[token],
                            .is_control = vocabulary.kind(token) != TokenKind::kUserDefined,
                            .is_marker = vocabulary.is_marker(token)});
    pass.first_bytes[static_cast<uint8_t>(text[0])] = true;
  }
  for (Pass& pass : passes_) {
    std::stable_sort(pass.entries.begin(), pass.entries.end(),
                     [](const Entry& a, const Entry& b) { return a.text < b.text; });
  }
}

std::optional<Token> AddedTokens::find(std::string_view text) const {
  for (const Pass& pass : passes_) {
    const auto found = std::partition_point(pass.entries.begin(), pass.entries.end(),
                                            [&](const Entry& entry) { return entry.text < text; });
    if (found != pass.entries.end() && found->text == text) return found->token;
  }
  return std::nullopt;
}

const AddedTokens::Entry* AddedTokens::Pass::longest_at(std::string_view text, Span within,
                                                        size_t at, const Scope& scope) const {
  const Entry* longest = nullptr;
  // The entries from `low` to `high` start with the `length` bytes at `at`.
  auto low = entries.begin();
  auto high = entries.end();
  for (size_t length = 0; low != high && at + length < within.end;) {
    const int byte = static_cast<uint8_t>(text[at + length]);
    const auto byte_of = [&](const Entry& entry) {
      return length < entry.text.size() ? static_cast<uint8_t>(entry.text[length]) : -1;
    };
    low = std::partition_point(low, high, [&](const Entry& e) { return byte_of(e) < byte; });
    high = std::partition_point(low, high, [&](const Entry& e) { return byte_of(e) == byte; });
    ++length;
    if (low == high || low->text.size() != length) continue;
    if (low->is_control && !scope.control_tokens) continue;
    if (low->is_marker && overlaps(scope.plain, at, at + length)) continue;
    longest = &*low;
  }
  return longest;
}

void AddedTokens::Pass::split(std::string_view text, Span within, const Scope& scope,
                              std::vector<Span>& out) const {
  size_t done = within.begin;
  for (size_t at = within.begin; at < within.end;) {
    const auto may_start = [&](uint8_t byte) { return first_bytes[byte]; };
    at = std::find_if(text.begin() + at, text.begin() + within.end, may_start) - text.begin();
    const Entry* entry = longest_at(text, within, at, scope);
    if (entry == nullptr) {
      ++at;
      continue;
    }
    Span found = {at, at + entry->text.size(), entry->token};
    at = found.end;
    if (entry->flags & kSingleWord && !stands_alone(text, within, found.begin, found.end)) continue;
    while (entry->flags & kStripLeft && found.begin > done) {
      const Utf8Char before = char_before(text, found.begin);
      if (!is_white_space(before.code)) break;
      found.begin -= before.size;
    }
    while (entry->flags & kStripRight && found.end < within.end) {
      const Utf8Char after = first_utf8_char(text.substr(found.end));
      if (!is_white_space(after.code)) break;
      found.end += after.size;
    }
    if (done < found.begin) out.push_back({done, found.begin});
    out.push_back(found);
    done = at = found.end;
  }
  if (done < within.end) out.push_back({done, within.end});
}

std::vector<AddedTokens::Span> AddedTokens::split(std::string_view text, const Scope& scope) const {
  std::vector<Span> spans = {{0, text.size()}};
  for (const Pass& pass : passes_) {
    std::vector<Span> finer;
    for (const Span& span : spans) {
      if (span.token) {
        finer.push_back(span);
      } else {
        pass.split(text, span, scope, finer);
      }
    }
    spans = std::move(finer);
  }
  return spans;
}

}  // namespace hf2q
