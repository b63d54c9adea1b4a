#include "text/tokenizer/import.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <unordered_map>

#include "base/error.h"
#include "base/strings.h"
#include "text/tokenizer/added_tokens.h"
#include "text/tokenizer/keys.h"
#include "text/tokenizer/recognize.h"
#include "text/tokenizer/word_piece.h"

namespace hf2q {
namespace {

namespace keys = tokenizer_keys;

// llama.cpp's reply parser sees these special tokens of Gemma 4 only if they are user-defined.
const std::set<std::string_view> kVisibleMarkers = {
    "<|channel>",       "<channel|>",       "<|tool_call>", "<tool_call|>",
    "<|tool_response>", "<tool_response|>", "<|\"|>"};

// The tokens, one for each row of the embedding.
class TokenTable {
 public:
  TokenTable(const JsonDocument& tokenizer, const JsonDocument& settings, const Scheme& scheme,
             int rows)
      : is_word_piece_(scheme.word_piece.has_value()),
        spellings_(rows),
        kinds_(rows, TokenKind::kUnused),
        flags_(rows) {
    const JsonField vocabulary = tokenizer["model"]["vocab"];
    if (!vocabulary.json().is_object()) vocabulary.fail_type("an object");
    for (const auto& [spelling, id] : vocabulary.json().get_ref<const Json::object_t&>()) {
      const bool is_byte = !scheme.is_byte_level() && !is_word_piece_ && parse_byte_token(spelling);
      place(id.is_number_unsigned() ? id.get<int64_t>() : vocabulary[spelling].id(), spelling,
            is_byte ? TokenKind::kByte : TokenKind::kNormal);
    }
    const JsonField added = tokenizer["added_tokens"];
    for (size_t i = 0; i < added.length(); ++i) add(added[i]["id"].id(), added[i]);
    add_from_settings(settings["added_tokens_decoder"]);
    check_rows();
  }

  int size() const { return static_cast<int>(spellings_.size()); }

  std::optional<Token> find(std::string_view spelling) const {
    const auto found = id_of_spelling_.find(spelling);
    if (found == id_of_spelling_.end()) return std::nullopt;
    return found->second;
  }

  void write(Metadata& metadata) const {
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
    if (flagged.empty()) return;
    metadata.set_integers(keys::kFlaggedTokens, std::move(flagged));
    metadata.set_integers(keys::kTokenFlags, std::move(flags));
  }

 private:
  std::string spelling_in_file(int id) const {
    if (kinds_[id] == TokenKind::kUnused) return fmt::format("[PAD{}]", id);
    const bool is_piece = is_word_piece_ && kinds_[id] == TokenKind::kNormal;
    return is_piece ? word_piece_spelling(spellings_[id]) : std::string(spellings_[id]);
  }

  bool place(int64_t id, std::string_view spelling, TokenKind kind) {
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

  void add(int64_t id, const JsonField& token) {
    const std::string& content = token["content"].string();
    const bool is_control =
        token["special"].boolean_or(false) && !kVisibleMarkers.contains(content);
    if (!place(id, content, is_control ? TokenKind::kControl : TokenKind::kUserDefined)) return;
    const auto flag = [&](const char* key, int bit) {
      return token[key].boolean_or(false) ? bit : 0;
    };
    flags_[id] = flag("lstrip", kStripLeft) | flag("rstrip", kStripRight) |
                 flag("single_word", kSingleWord) | flag("normalized", kSecondPass);
  }

  // Some checkpoints list their newest tokens only in tokenizer_config.json.
  void add_from_settings(const JsonField& tokens) {
    if (tokens.is_null()) return;
    if (!tokens.json().is_object()) tokens.fail_type("an object");
    for (const auto& [key, value] : tokens.json().get_ref<const Json::object_t&>()) {
      const bool is_id = !key.empty() && key.size() < 10 &&
                         key.find_first_not_of("0123456789") == std::string::npos;
      if (!is_id) tokens[key].fail("is not a token id");
      const int id = std::stoi(key);
      if (id >= size() || kinds_[id] == TokenKind::kUnused) add(id, tokens[key]);
    }
  }

  void check_rows() const {
    constexpr size_t kMostListed = 10;
    if (rowless_.empty()) return;
    std::vector<std::string> ids;
    for (auto id = rowless_.begin(); id != rowless_.end() && ids.size() < kMostListed; ++id) {
      ids.push_back(std::to_string(*id));
    }
    if (rowless_.size() > kMostListed) ids.push_back(fmt::format("... {}", *rowless_.rbegin()));
    throw InputError(
        "the embedding has {} rows, so the tokenizer's ids {} have none; resize the model's "
        "embeddings or remove those tokens",
        size(), join(ids, ", "));
  }

  bool is_word_piece_;
  std::vector<std::string_view> spellings_;  // into the documents
  std::vector<TokenKind> kinds_;
  std::vector<int> flags_;
  std::unordered_map<std::string_view, Token> id_of_spelling_;
  std::set<int64_t> rowless_;
};

// Each merge as "left right". tokenizer.json has them so, or as pairs.
std::vector<std::string> read_merges(const JsonField& merges) {
  std::vector<std::string> lines(merges.length());
  for (size_t i = 0; i < lines.size(); ++i) {
    const Json& merge = merges.json()[i];
    if (merge.is_string()) {
      lines[i] = merge.get<std::string>();
    } else if (merge.is_array() && merge.size() == 2 && merge[0].is_string() &&
               merge[1].is_string()) {
      lines[i] = merge[0].get<std::string>() + " " + merge[1].get<std::string>();
    }
    if (std::count(lines[i].begin(), lines[i].end(), ' ') != 1) {
      merges[i].fail("should be two tokens, neither with a space in it");
    }
  }
  return lines;
}

// Scores under which llama.cpp merges in the order of the list.
std::vector<double> scores_for(const std::vector<std::string>& merges, const TokenTable& table) {
  std::vector<double> scores(table.size(), -1e9);
  for (size_t rank = merges.size(); rank-- > 0;) {
    const auto token = table.find(replace_all(merges[rank], " ", ""));
    if (token) scores[*token] = -static_cast<double>(rank);
  }
  return scores;
}

// The tokens that the post-processor puts around a text.
struct Frame {
  std::optional<Token> before;
  std::optional<Token> after;
};

void read_frame(const JsonField& step, const TokenTable& table, Frame& frame) {
  if (step.is_null()) return;
  const std::string& type = step["type"].string();
  if (type == "Sequence") {
    const JsonField steps = step["processors"];
    for (size_t i = 0; i < steps.length(); ++i) read_frame(steps[i], table, frame);
  } else if (type == "TemplateProcessing") {
    const JsonField parts = step["single"];
    std::optional<Token>* side = &frame.before;
    for (size_t i = 0; i < parts.length(); ++i) {
      const JsonField special = parts[i]["SpecialToken"];
      if (special.is_null()) {
        side = &frame.after;
        continue;
      }
      if (*side) parts.fail("adds two tokens on one side of the text, which is not supported");
      *side = table.find(special["id"].string());
      if (!*side) special["id"].fail("is not in the vocabulary");
    }
  } else if (type == "BertProcessing") {
    frame = {table.find(step["cls"][0].string()), table.find(step["sep"][0].string())};
  } else if (type != "ByteLevel") {
    step.fail("is not supported: " + type);
  }
}

// A GGUF can only mean BERT's own frame: [CLS] query [SEP] in segment 0, document [SEP] in 1.
void write_word_piece_roles(const JsonDocument& tokenizer, const TokenTable& table,
                            const Frame& frame, Metadata& metadata) {
  const JsonField processor = tokenizer["post_processor"];
  if (!frame.before || !frame.after) processor.fail("should put a token on each side of a text");
  const JsonField pair = processor["pair"];
  std::string layout;
  for (size_t i = 0; i < pair.length(); ++i) {
    const bool is_text = pair[i]["SpecialToken"].is_null();
    const JsonField part = pair[i][is_text ? "Sequence" : "SpecialToken"];
    layout += fmt::format("{}{} ", is_text ? part["id"].string() : "", part["type_id"].id());
  }
  if (!layout.empty() && layout != "0 A0 0 B1 1 ")
    pair.fail("does not join two texts as BERT does");

  const JsonField unknown = tokenizer["model"]["unk_token"];
  if (!table.find(unknown.string())) unknown.fail("is not in the vocabulary");
  metadata.set_integer(keys::kUnknown, *table.find(unknown.string()));
  metadata.set_integer(keys::kSeparator, *frame.after);
}

// Writes the ids of BOS, EOS and their kin. Up to four files name them, and they often disagree.
class RoleWriter {
 public:
  RoleWriter(const std::filesystem::path& folder, const JsonDocument& settings,
             const TokenTable& table)
      : settings_(settings),
        table_(table),
        special_tokens_(folder, "special_tokens_map.json"),
        config_(folder, "config.json"),
        generation_(folder, "generation_config.json") {}

  void write_roles(const Frame& frame, bool always_adds_bos, Metadata& metadata) const {
    const std::optional<Token> bos = frame.before ? frame.before : first(tokens_for("bos_token"));
    const std::optional<Token> eos = frame.after ? frame.after : first(tokens_for("eos_token"));
    const bool add_bos = settings_["add_bos_token"].boolean_or(false) || always_adds_bos;
    const bool add_eos = settings_["add_eos_token"].boolean_or(false);
    const auto write = [&](const char* key, std::optional<Token> token) {
      if (token) metadata.set_integer(key, *token);
    };
    write(keys::kBos, bos);
    write(keys::kEos, eos);
    write(keys::kUnknown, first(tokens_for("unk_token")));
    write(keys::kPadding, first(tokens_for("pad_token")));
    metadata.set_boolean(keys::kAddBos, frame.before || (bos && add_bos));
    metadata.set_boolean(keys::kAddEos, frame.after || (eos && add_eos));
  }

  void write_stop_tokens(const std::vector<std::string>& end_markers, Metadata& metadata) const {
    std::vector<Token> named = tokens_for("eos_token");
    for (const std::string& marker : end_markers) {
      if (const auto token = table_.find(marker)) named.push_back(*token);
    }
    std::vector<int64_t> stop;
    for (const Token token : named) {
      if (std::find(stop.begin(), stop.end(), token) == stop.end()) stop.push_back(token);
    }
    // llama.cpp has room for two besides EOS.
    if (stop.size() > 1) metadata.set_integer(keys::kEndOfTurn, stop[1]);
    if (stop.size() > 2) metadata.set_integer(keys::kEndOfMessage, stop[2]);
    if (!stop.empty()) metadata.set_integers(keys::kStopTokens, std::move(stop));
  }

 private:
  static std::optional<Token> first(const std::vector<Token>& tokens) {
    return tokens.empty() ? std::nullopt : std::optional(tokens.front());
  }

  // Every token that some file gives the role, the tokenizer's own choice first. Configs often
  // keep a class's default or -1 for a role that the model lacks, so ids out of range are skipped.
  std::vector<Token> tokens_for(const std::string& role) const {
    std::vector<Token> tokens;
    for (const JsonField& name : {settings_[role], special_tokens_[role]}) {
      if (name.is_null()) continue;
      const auto token = table_.find((name.json().is_object() ? name["content"] : name).string());
      if (token) tokens.push_back(*token);
    }
    const auto add_id = [&](const JsonField& id) {
      if (!id.json().is_number_integer()) id.fail_type("a token id or a list of them");
      const auto value = id.json().get<int64_t>();
      if (value >= 0 && value < table_.size()) tokens.push_back(static_cast<Token>(value));
    };
    for (const JsonField& file : {generation_.root(), config_.root(), config_["text_config"]}) {
      const JsonField ids = file[role + "_id"];
      if (ids.json().is_array()) {
        for (size_t i = 0; i < ids.length(); ++i) add_id(ids[i]);
      } else if (!ids.is_null()) {
        add_id(ids);
      }
    }
    return tokens;
  }

  const JsonDocument& settings_;
  const TokenTable& table_;
  JsonDocument special_tokens_;
  JsonDocument config_;
  JsonDocument generation_;
};

}  // namespace

void import_tokenizer(const TokenizerImport& source, Metadata& metadata) {
  if (!exists(source.folder / "tokenizer.json")) {
    throw InputError(
        "{} has no tokenizer.json; transformers makes one from older tokenizer files, with "
        "AutoTokenizer.from_pretrained(folder).save_pretrained(folder)",
        source.folder.string());
  }
  const JsonDocument tokenizer(source.folder, "tokenizer.json");
  const JsonDocument settings(source.folder, "tokenizer_config.json");
  Scheme scheme = recognize_scheme(tokenizer.root(), settings.root());
  const TokenTable table(tokenizer, settings, scheme, source.embedding_rows);
  std::vector<std::string> merges = read_merges(tokenizer["model"]["merges"]);
  Frame frame;
  read_frame(tokenizer["post_processor"], table, frame);

  // llama.cpp's `gemma4` kind always adds BOS and splits at line ends, so it suits no other model.
  const bool is_sentence_piece = !scheme.is_byte_level() && !scheme.word_piece;
  const bool is_gemma4 =
      is_sentence_piece && scheme.space_prefix == SpacePrefix::kNever && table.find("<bos>");
  scheme.by_scores = is_sentence_piece && !is_gemma4;
  write_scheme(scheme, metadata);
  table.write(metadata);
  if (scheme.by_scores) metadata.set_reals(keys::kScores, scores_for(merges, table));
  if (!scheme.word_piece) metadata.set_strings(keys::kMerges, std::move(merges));

  const RoleWriter roles(source.folder, settings, table);
  roles.write_roles(frame, is_gemma4, metadata);
  roles.write_stop_tokens(source.end_markers, metadata);
  if (scheme.word_piece) write_word_piece_roles(tokenizer, table, frame, metadata);
}

}  // namespace hf2q
