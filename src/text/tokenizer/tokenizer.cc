#include "text/tokenizer/tokenizer.h"

#include "base/error.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "base/work_scope.h"
#include "text/tokenizer/added_tokens.h"
#include "text/tokenizer/decoder.h"
#include "text/tokenizer/keys.h"
#include "text/tokenizer/merger.h"
#include "text/tokenizer/roles.h"
#include "text/tokenizer/splitter.h"
#include "text/tokenizer/stretch_memo.h"
#include "text/tokenizer/unicode.h"
#include "text/tokenizer/unigram.h"
#include "text/tokenizer/word_piece.h"

namespace hf2q {
namespace {

// Merging one endless word takes the most.
constexpr uint64_t kMemoryPerTextByte = 32;

bool needs_space_prefix(SpacePrefix rule, std::string_view stretch, bool is_first) {
  if (rule == SpacePrefix::kNever || rule == SpacePrefix::kEvery)
    return rule != SpacePrefix::kNever;
  return !stretch.starts_with(' ') && (is_first || rule == SpacePrefix::kEveryUnlessSpaced);
}

}  // namespace

// Encoding cuts out the added tokens, normalizes each stretch between them, splits it into words,
// and merges each word up from its bytes or characters, or spells it by WordPiece or Unigram.
struct Tokenizer::Parts {
  explicit Parts(const Metadata& metadata)
      : scheme(read_scheme(metadata)),
        vocabulary(metadata, scheme),
        added(metadata, vocabulary),
        roles(read_token_roles(metadata, scheme, vocabulary, added)) {
    if (scheme.is_byte_level()) splitter.emplace(*scheme.split);
    if (scheme.is_bpe()) merger.emplace(metadata, scheme, vocabulary);
    if (scheme.unigram) unigram.emplace(metadata, *scheme.unigram, vocabulary, *roles.unknown);
  }

  std::vector<Token> encode(std::string_view text, const AddedTokens::Scope& scope,
                            StretchMemo* memo = nullptr) const {
    if (const size_t valid = valid_utf8_prefix(text); valid < text.size()) {
      throw InputError("the text is not valid UTF-8 at byte {}", valid);
    }
    if (text.size() > INT32_MAX / 4) throw InputError("the text is too long to tokenize");
    const MemoryReservation memory(kMemoryPerTextByte * text.size());
    std::vector<Token> tokens;
    Merger::Scratch scratch;
    for (const AddedTokens::Span& span : added.split(text, scope)) {
      const std::string_view stretch = text.substr(span.begin, span.end - span.begin);
      const bool is_first = span.begin == 0;  // which may decide on a space before it
      if (span.token) {
        tokens.push_back(*span.token);
      } else if (memo == nullptr || is_first) {
        add_stretch(normalize(stretch, is_first), tokens, scratch);
      } else if (!memo->recall(stretch, tokens)) {
        const size_t begin = tokens.size();
        add_stretch(normalize(stretch, is_first), tokens, scratch);
        memo->keep(stretch, std::span(tokens).subspan(begin));
      }
    }
    return tokens;
  }

  void add_stretch(std::string_view stretch, std::vector<Token>& tokens,
                   Merger::Scratch& scratch) const {
    if (scheme.word_piece) {
      spell_words(stretch, tokens);
    } else if (unigram) {
      unigram->add_pieces(stretch, tokens);
    } else if (splitter) {
      for (const std::string_view word : splitter->split(stretch)) add_word(word, tokens, scratch);
    } else {
      add_word(stretch, tokens, scratch);
    }
  }

  std::string normalize(std::string_view text, bool is_first) const {
    if (scheme.word_piece) return normalize_for_word_piece(text, *scheme.word_piece);
    std::string stretch = scheme.nfc ? to_nfc(text) : std::string(text);
    if (scheme.is_byte_level()) return stretch;
    if (unigram) stretch = unigram->normalize(stretch);
    if (stretch.empty()) return stretch;
    stretch = replace_all(std::move(stretch), kSpaceSymbol, " ");
    return needs_space_prefix(scheme.space_prefix, stretch, is_first) ? " " + stretch : stretch;
  }

  // Words that were added to an uncased vocabulary show only once the text is in lower case.
  void spell_words(std::string_view stretch, std::vector<Token>& tokens) const {
    for (const AddedTokens::Span& span : added.split(stretch, {.control_tokens = false})) {
      if (span.token) {
        tokens.push_back(*span.token);
      } else {
        add_word_pieces(stretch.substr(span.begin, span.end - span.begin), vocabulary,
                        *roles.unknown, tokens);
      }
    }
  }

  void add_word(std::string_view word, std::vector<Token>& tokens, Merger::Scratch& scratch) const {
    scratch.poll.tick();
    if (const auto whole = scheme.whole_words ? vocabulary.find(word) : std::nullopt) {
      tokens.push_back(*whole);
      return;
    }
    const size_t begin = tokens.size();
    if (scheme.is_byte_level()) {
      add_bytes(word, tokens);
    } else {
      add_characters(word, tokens);
    }
    merger->merge(tokens, begin, scratch);
  }

  // Returns false if a byte has no token. The reference leaves such a byte out, and so do we.
  bool add_bytes(std::string_view bytes, std::vector<Token>& tokens) const {
    const size_t before = tokens.size();
    for (const char byte : bytes) {
      if (const auto token = vocabulary.byte_token(byte)) tokens.push_back(*token);
    }
    return tokens.size() == before + bytes.size();
  }

  void add_characters(std::string_view word, std::vector<Token>& tokens) const {
    const size_t begin = tokens.size();
    while (!word.empty()) {
      const std::string_view character = word.substr(0, first_utf8_char(word).size);
      word.remove_prefix(character.size());
      const size_t before = tokens.size();
      if (const auto token = vocabulary.find(character)) {
        tokens.push_back(*token);
      } else if (!add_bytes(character, tokens)) {
        tokens.resize(before);
        const bool follows_unknown = before > begin && tokens.back() == roles.unknown;
        if (roles.unknown && !follows_unknown) tokens.push_back(*roles.unknown);
      }
    }
  }

  Scheme scheme;
  Vocabulary vocabulary;
  AddedTokens added;
  TokenRoles roles;
  std::optional<Splitter> splitter;
  std::optional<Merger> merger;
  std::optional<Unigram> unigram;
};

bool Tokenizer::is_in(const Metadata& metadata) {
  return metadata.contains(tokenizer_keys::kTokens);
}

Tokenizer::Tokenizer(const Metadata& metadata) : parts_(std::make_unique<Parts>(metadata)) {}

Tokenizer::~Tokenizer() = default;

std::vector<Token> Tokenizer::encode(std::string_view text, const EncodeOptions& options) const {
  std::vector<Token> tokens = parts_->encode(text, {.control_tokens = options.parse_special});
  if (!options.add_special) return tokens;
  const TokenRoles& roles = parts_->roles;
  const bool has_bos = !tokens.empty() && tokens.front() == roles.bos;
  const bool has_eos = !tokens.empty() && tokens.back() == roles.eos;
  if (roles.add_bos && !has_bos) tokens.insert(tokens.begin(), *roles.bos);
  if (roles.add_eos && !has_eos) tokens.push_back(*roles.eos);
  return tokens;
}

std::vector<Token> Tokenizer::encode(const Prompt& prompt, StretchMemo* memo) const {
  return parts_->encode(prompt.text, {.plain = prompt.plain}, memo);
}

std::vector<Token> Tokenizer::encode_infill(std::string_view prefix,
                                            std::string_view suffix) const {
  const TokenRoles& roles = parts_->roles;
  if (!roles.infill) {
    throw InputError("this model has no fill-in-the-middle tokens, so it cannot take a suffix");
  }
  std::vector<Token> tokens;
  const auto add = [&](Token marker, std::string_view text) {
    const Prompt::Range whole[] = {{0, text.size()}};
    const std::vector<Token> plain = parts_->encode(text, {.plain = whole});
    tokens.push_back(marker);
    tokens.insert(tokens.end(), plain.begin(), plain.end());
  };
  if (roles.add_bos) tokens.push_back(*roles.bos);
  add(roles.infill->prefix, prefix);
  add(roles.infill->suffix, suffix);
  tokens.push_back(roles.infill->middle);
  return tokens;
}

std::string_view Tokenizer::piece(Token token) const {
  return parts_->vocabulary.piece(parts_->vocabulary.checked(token, "the input"));
}

std::string Tokenizer::decode(std::span<const Token> tokens) const {
  StreamDecoder decoder(*this, StreamDecoder::Start::kNewText);
  std::string text;
  CancellationPoll poll;
  for (const Token token : tokens) {
    poll.tick();
    text += decoder.push(token);
  }
  return text + decoder.finish();
}

int Tokenizer::size() const { return parts_->vocabulary.size(); }

TokenKind Tokenizer::kind(Token token) const {
  return parts_->vocabulary.kind(parts_->vocabulary.checked(token, "the input"));
}

std::optional<Token> Tokenizer::find_marker(std::string_view text) const {
  return parts_->added.find(text);
}

bool Tokenizer::is_marker(Token token) const {
  return parts_->vocabulary.is_marker(parts_->vocabulary.checked(token, "the input"));
}

bool Tokenizer::adds_space_prefix() const {
  return parts_->scheme.word_piece || parts_->scheme.space_prefix != SpacePrefix::kNever;
}

std::optional<Token> Tokenizer::bos() const { return parts_->roles.bos; }

std::optional<Token> Tokenizer::eos() const { return parts_->roles.eos; }

bool Tokenizer::adds_bos() const { return parts_->roles.add_bos; }

bool Tokenizer::adds_eos() const { return parts_->roles.add_eos; }

bool Tokenizer::doubles_separator() const { return parts_->roles.doubles_separator; }

std::span<const Token> Tokenizer::stop_tokens() const { return parts_->roles.stop; }

}  // namespace hf2q
