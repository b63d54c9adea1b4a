#include "text/tokenizer/role_writer.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "text/tokenizer/keys.h"

namespace hf2q {
namespace {

namespace keys = tokenizer_keys;

// [CLS] query [SEP] document [SEP], and <s> query </s> </s> document </s>.
constexpr std::string_view kBertPair = "0 A0 0 B1 1 ";
constexpr std::string_view kRobertaPair = "0 A0 0 0 B0 0 ";

// The tokens that the post-processor puts around a text.
struct Frame {
  std::optional<Token> before;
  std::optional<Token> after;
  std::string pair;  // the segment of each token and text in a pair, as below; empty if not given
};

std::string pair_layout(const JsonField& pair) {
  std::string layout;
  for (size_t i = 0; i < pair.length(); ++i) {
    const bool is_text = !pair[i]["SpecialToken"];
    const JsonField part = pair[i][is_text ? "Sequence" : "SpecialToken"];
    layout += fmt::format("{}{} ", is_text ? part["id"].text() : "", part["type_id"].index());
  }
  return layout;
}

void read_frame(const JsonField& step, const TokenTable& table, Frame& frame) {
  if (!step) return;
  const std::string& type = step["type"].text();
  if (type == "Sequence") {
    const JsonField steps = step["processors"];
    for (size_t i = 0; i < steps.length(); ++i) read_frame(steps[i], table, frame);
  } else if (type == "TemplateProcessing") {
    const JsonField parts = step["single"];
    std::optional<Token>* side = &frame.before;
    for (size_t i = 0; i < parts.length(); ++i) {
      const JsonField special = parts[i]["SpecialToken"];
      if (!special) {
        side = &frame.after;
        continue;
      }
      if (*side) parts.fail("adds two tokens on one side of the text, which is not supported");
      *side = table.find(special["id"].text());
      if (!*side) special["id"].fail("is not in the vocabulary");
    }
    frame.pair = pair_layout(step["pair"]);
  } else if (type == "BertProcessing" || type == "RobertaProcessing") {
    frame = {table.find(step["cls"][0].text()), table.find(step["sep"][0].text()),
             std::string(type == "BertProcessing" ? kBertPair : kRobertaPair)};
  } else if (type != "ByteLevel") {
    step.fail("is not supported: " + type);
  }
}

// A GGUF can only mean BERT's frame or RoBERTa's.
void write_encoder_roles(const JsonField& tokenizer, const Scheme& scheme, const TokenTable& table,
                         const Frame& frame, Metadata& metadata) {
  const JsonField processor = tokenizer["post_processor"];
  if (!frame.before || !frame.after) processor.fail("should put a token on each side of a text");
  if (!frame.pair.empty() && frame.pair != kBertPair && frame.pair != kRobertaPair) {
    processor["pair"].fail("does not join two texts as BERT does, or as RoBERTa does");
  }
  if (scheme.unigram) {
    metadata.set_integer(keys::kUnknown, tokenizer["model"]["unk_id"].index(table.size()));
    return;
  }
  const JsonField unknown = tokenizer["model"]["unk_token"];
  if (!table.find(unknown.text())) unknown.fail("is not in the vocabulary");
  metadata.set_integer(keys::kUnknown, *table.find(unknown.text()));
}

class RoleWriter {
 public:
  RoleWriter(const TokenizerImport& source, const JsonField& settings, const TokenTable& table)
      : settings_(settings),
        table_(table),
        special_tokens_(JsonField::of_file(source.folder_of("special_tokens_map.json"),
                                           "special_tokens_map.json")),
        config_(JsonField::of_file(source.folder, "config.json")),
        generation_(JsonField::of_file(source.folder_of("generation_config.json"),
                                       "generation_config.json")) {}

  void write_roles(const Frame& frame, bool always_adds_bos, Metadata& metadata) const {
    const std::optional<Token> bos = frame.before ? frame.before : first(tokens_for("bos_token"));
    const std::optional<Token> eos = frame.after ? frame.after : first(tokens_for("eos_token"));
    const bool add_bos = settings_["add_bos_token"].boolean().value_or(false) || always_adds_bos;
    const bool add_eos = settings_["add_eos_token"].boolean().value_or(false);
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
      if (!name) continue;
      const auto token = table_.find((name.is_object() ? name["content"] : name).text());
      if (token) tokens.push_back(*token);
    }
    const auto add_id = [&](const JsonField& id) {
      if (!id.json().is_number_integer()) id.fail_type("a token id or a list of them");
      const auto value = id.json().get<int64_t>();
      if (value >= 0 && value < table_.size()) tokens.push_back(static_cast<Token>(value));
    };
    for (const JsonField& file : {generation_, config_, config_["text_config"]}) {
      const JsonField ids = file[role + "_id"];
      if (ids.is_array()) {
        for (size_t i = 0; i < ids.length(); ++i) add_id(ids[i]);
      } else if (ids) {
        add_id(ids);
      }
    }
    return tokens;
  }

  const JsonField& settings_;
  const TokenTable& table_;
  JsonField special_tokens_;
  JsonField config_;
  JsonField generation_;
};

}  // namespace

void write_token_roles(const TokenizerImport& source, const JsonField& tokenizer,
                       const JsonField& settings, const Scheme& scheme, const TokenTable& table,
                       Metadata& metadata) {
  Frame frame;
  read_frame(tokenizer["post_processor"], table, frame);
  // This is written as llama.cpp's `gemma4`, which always adds BOS.
  const bool always_adds_bos = scheme.is_sentence_piece_bpe() && !scheme.by_scores;

  const RoleWriter writer(source, settings, table);
  writer.write_roles(frame, always_adds_bos, metadata);
  writer.write_stop_tokens(source.end_markers, metadata);
  if (!scheme.is_bpe()) write_encoder_roles(tokenizer, scheme, table, frame, metadata);
  if (frame.before && frame.after) {
    metadata.set_integer(keys::kSeparator, *frame.after);
    metadata.set_boolean(keys::kAddSeparator, frame.pair == kRobertaPair);
  }
}

}  // namespace hf2q
