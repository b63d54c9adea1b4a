#include "text/tokenizer/token_table.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "text/tokenizer/added_tokens.h"
#include "text/tokenizer/keys.h"
#include "text/tokenizer/word_piece.h"

namespace hf2q {
namespace {

namespace keys = tokenizer_keys;

// llama.cpp's reply parser sees these special tokens of Gemma 4 only if they are user-defined.
const std::set<std::string_view> kVisibleMarkers = {
    "<|channel>",       "<channel|>",       "<|tool_call>", "<tool_call|>",
    "<|tool_response>", "<tool_response|>", "<|\"|>"};

}  // namespace

TokenTable::TokenTable(const JsonField& tokenizer, const JsonField& settings, const Scheme& scheme,
                       int rows)
    : is_word_piece_(scheme.word_piece.has_value()),
      spellings_(rows),
      kinds_(rows, TokenKind::kUnused),
      flags_(rows) {
  const JsonField vocabulary = tokenizer["model"]["vocab"];
  if (scheme.unigram) {
    place_scored(vocabulary);
  } else {
    place_numbered(vocabulary, scheme.is_sentence_piece_bpe());
  }
  const JsonField added = tokenizer["added_tokens"];
  for (size_t i = 0; i < added.length(); ++i) add(added[i]["id"].index(), added[i]);
  add_from_settings(settings["added_tokens_decoder"]);
  check_rows();
}

std::optional<Token> TokenTable::find(std::string_view spelling) const {
  const auto found = id_of_spelling_.find(spelling);
  if (found == id_of_spelling_.end()) return std::nullopt;
  return found->second;
}

void TokenTable::write(Metadata& metadata) const {
  std::vector<std::string> spellings;
  std::vector<int64_t> kinds, flagged, flags;
  for (int id = 0; id < size(); ++id) {
    spellings.push_back(spelling_in_file(id));
    kinds.push_back(static_cast<int>(kinds_[id]));
    if (flags_[id] == 0) continue;
    flagged.push_back(id);
    flags.push_back(flags_[id]);
  }
  metadata.set_strings(keys::kTokens, std::move(spellings));
  metadata.set_integers(keys::kKinds, std::move(kinds));
  if (!scores_.empty()) metadata.set_reals(keys::kScores, scores_);
  if (flagged.empty()) return;
  metadata.set_integers(keys::kFlaggedTokens, std::move(flagged));
  metadata.set_integers(keys::kTokenFlags, std::move(flags));
}

std::string TokenTable::spelling_in_file(int id) const {
  if (kinds_[id] == TokenKind::kUnused) return fmt::format("[PAD{}]", id);
  const bool is_piece = is_word_piece_ && kinds_[id] == TokenKind::kNormal;
  return is_piece ? word_piece_spelling(spellings_[id]) : std::string(spellings_[id]);
}

void TokenTable::place_numbered(const JsonField& vocabulary, bool has_byte_tokens) {
  if (!vocabulary.is_object()) vocabulary.fail_type("an object");
  for (const auto& [spelling, id] : vocabulary.json().get_ref<const Json::object_t&>()) {
    place(id.is_number_unsigned() ? id.get<int64_t>() : vocabulary[spelling].index(), spelling,
          has_byte_tokens && parse_byte_token(spelling) ? TokenKind::kByte : TokenKind::kNormal);
  }
}

void TokenTable::place_scored(const JsonField& vocabulary) {
  scores_.assign(size(), kLowestScore);
  for (size_t id = 0; id < vocabulary.length(); ++id) {
    const Json& entry = vocabulary.json()[id];
    if (!entry.is_array() || entry.size() != 2 || !entry[0].is_string() || !entry[1].is_number()) {
      vocabulary[id].fail_type("a piece and its score");
    }
    if (place(static_cast<int64_t>(id), entry[0].get_ref<const std::string&>(),
              TokenKind::kNormal)) {
      scores_[id] = entry[1].get<double>();
    }
  }
}

bool TokenTable::place(int64_t id, std::string_view spelling, TokenKind kind) {
  if (id < 0 || id >= size()) {
    rowless_.insert(id);
    return false;
  }
  if (kinds_[id] != TokenKind::kUnused && spellings_[id] != spelling) {
    if (kind == TokenKind::kNormal) {
      throw InputError("tokenizer.json gives id {} to both {} and {}", id,
                       json_quote(spellings_[id]), json_quote(spelling));
    }
    id_of_spelling_.erase(spellings_[id]);  // a fine-tune has renamed a reserved token
  }
  spellings_[id] = spelling;
  kinds_[id] = kind;
  id_of_spelling_[spelling] = static_cast<Token>(id);
  return true;
}

void TokenTable::add(int64_t id, const JsonField& token) {
  const std::string& content = token["content"].text();
  const bool is_control =
      token["special"].boolean().value_or(false) && !kVisibleMarkers.contains(content);
  if (!place(id, content, is_control ? TokenKind::kControl : TokenKind::kUserDefined)) return;
  const auto flag = [&](const char* key, int bit) {
    return token[key].boolean().value_or(false) ? bit : 0;
  };
  flags_[id] = flag("lstrip", kStripLeft) | flag("rstrip", kStripRight) |
               flag("single_word", kSingleWord) | flag("normalized", kSecondPass);
}

// Some checkpoints list their newest tokens only in tokenizer_config.json.
void TokenTable::add_from_settings(const JsonField& tokens) {
  for (const auto& [key, token] : tokens.members()) {
    const bool is_id =
        !key.empty() && key.size() < 10 && key.find_first_not_of("0123456789") == std::string::npos;
    if (!is_id) token.fail("is not a token id");
    const int id = std::stoi(key);
    if (id >= size() || kinds_[id] == TokenKind::kUnused) add(id, token);
  }
}

void TokenTable::check_rows() const {
  constexpr size_t kMaxListed = 10;
  if (rowless_.empty()) return;
  std::vector<std::string> ids;
  for (auto id = rowless_.begin(); id != rowless_.end() && ids.size() < kMaxListed; ++id) {
    ids.push_back(std::to_string(*id));
  }
  if (rowless_.size() > kMaxListed) ids.push_back(fmt::format("... {}", *rowless_.rbegin()));
  throw InputError(
      "the embedding has {} rows, so the tokenizer's ids {} have none; resize the model's "
      "embeddings or remove those tokens",
      size(), join(ids, ", "));
}

}  // namespace hf2q
