#include "text/tokenizer/recognize.h"

#include <algorithm>

#include "base/base64.h"
#include "base/error.h"
#include "base/strings.h"
#include "text/tokenizer/word_piece.h"

namespace hf2q {
namespace {

[[noreturn]] void refuse(const JsonField& step) {
  step.fail("is not supported: " + dump_json(step.json()).substr(0, 300));
}

// The steps of a normalizer or a pre-tokenizer, out of any sequences that hold them under `key`.
std::vector<JsonField> steps_of(const JsonField& part, const char* key) {
  if (!part) return {};
  if (part["type"].text() != "Sequence") return {part};
  std::vector<JsonField> steps;
  for (const JsonField& inner : part[key].items()) {
    std::ranges::copy(steps_of(inner, key), std::back_inserter(steps));
  }
  return steps;
}

// What the normalizer and the pre-tokenizer do, gathered step by step.
class Pipeline {
 public:
  void add_normalizer(const JsonField& step) {
    const std::string& type = step["type"].text();
    if (type == "NFC") {
      scheme_.nfc = true;
    } else if (type == "Prepend" && step["prepend"].text() == kSpaceSymbol) {
      scheme_.space_prefix = SpacePrefix::kEvery;
    } else if (type == "Replace" && is_space(step["pattern"]) &&
               step["content"].text() == kSpaceSymbol) {
      replaces_spaces_ = true;
    } else {
      refuse(step);
    }
  }

  void add_pre_tokenizer(const JsonField& step) {
    const std::string& type = step["type"].text();
    if (is_byte_level_) {
      step.fail("comes after ByteLevel, which is not supported");
    } else if (type == "Split") {
      add_split(step);
    } else if (type == "Digits" && step["individual_digits"].boolean().value_or(false)) {
      patterns_.emplace_back(R"(\p{N})");
    } else if (type == "ByteLevel" && !step["add_prefix_space"].boolean().value_or(true)) {
      is_byte_level_ = true;
      const SplitRule& gpt2 = split_rules().front();
      if (step["use_regex"].boolean().value_or(true)) patterns_.emplace_back(gpt2.patterns.front());
    } else if (type == "Metaspace") {
      add_metaspace(step);
    } else {
      refuse(step);
    }
  }

  Scheme finish(const JsonField& tokenizer) {
    const JsonField model = tokenizer["model"];
    scheme_.whole_words = model["ignore_merges"].boolean().value_or(false);
    if (is_byte_level_ && !replaces_spaces_ && scheme_.space_prefix == SpacePrefix::kNever) {
      scheme_.split = &find_split_rule(tokenizer["pre_tokenizer"]);
    } else if (is_byte_level_ || !replaces_spaces_ || !patterns_.empty()) {
      tokenizer["pre_tokenizer"].fail("is neither byte-level nor in SentencePiece's style");
    } else if (!model["byte_fallback"].boolean().value_or(false)) {
      model["byte_fallback"].fail("must be true in a tokenizer of SentencePiece's style");
    }
    return scheme_;
  }

 private:
  static bool is_space(const JsonField& pattern) { return pattern["String"].text_or("") == " "; }

  void add_split(const JsonField& step) {
    const bool is_inverted = step["invert"].boolean().value_or(false);
    // Gemma splits at spaces when none is left.
    if (replaces_spaces_ && is_space(step["pattern"]) && !is_inverted) return;
    if (!step["pattern"]["Regex"]) refuse(step);
    std::string pattern = replace_all(step["pattern"]["Regex"].text(), "\r", R"(\r)");
    pattern = replace_all(std::move(pattern), "\n", R"(\n)");

    const std::string& behavior = step["behavior"].text();
    if (behavior == "Removed" && is_inverted) {
      drops_gaps_ = true;
    } else if (behavior != "Isolated") {
      refuse(step);
    }
    patterns_.push_back(std::move(pattern));
  }

  void add_metaspace(const JsonField& step) {
    if (step["replacement"].text() != kSpaceSymbol || step["split"].boolean().value_or(true))
      refuse(step);
    replaces_spaces_ = true;
    if (scheme_.space_prefix == SpacePrefix::kEvery) return;
    const std::string& when = step["prepend_scheme"].text();
    if (when == "first") {
      scheme_.space_prefix = SpacePrefix::kFirstUnlessSpaced;
    } else if (when == "always") {
      scheme_.space_prefix = SpacePrefix::kEveryUnlessSpaced;
    } else if (when != "never") {
      refuse(step);
    }
  }

  const SplitRule& find_split_rule(const JsonField& pre_tokenizer) const {
    const auto fits = [&](const SplitRule& rule) {
      return rule.whole_words == scheme_.whole_words;
    };
    const SplitRule* found = nullptr;
    for (const SplitRule& rule : split_rules()) {
      const bool is_same = std::equal(rule.patterns.begin(), rule.patterns.end(), patterns_.begin(),
                                      patterns_.end());
      if (is_same && (found == nullptr || (fits(rule) && !fits(*found)))) found = &rule;
    }
    // A rule of one pattern matches every character, and so leaves no gaps to drop.
    if (found == nullptr || (drops_gaps_ && patterns_.size() > 1)) {
      pre_tokenizer.fail(
          fmt::format("splits text in a way that is not supported: [{}]", join(patterns_, ", ")));
    }
    return *found;
  }

  Scheme scheme_;
  std::vector<std::string> patterns_;
  bool is_byte_level_ = false;
  bool replaces_spaces_ = false;
  bool drops_gaps_ = false;
};

// Early files leave the type out, and are told apart by a key.
bool has_type(const JsonField& model, std::string_view type, const char* telling_key) {
  return model["type"] ? model["type"].text() == type : static_cast<bool>(model[telling_key]);
}

// transformers lets tokenizer_config.json overrule the normalizer.
WordPieceRules recognize_word_piece(const JsonField& tokenizer, const JsonField& settings) {
  const auto require = [](const JsonField& field, const std::string& json) {
    if (const std::string found = field.json_or("null"); found != json) {
      field.fail(fmt::format("is {}, but WordPiece is supported only with {}", found, json));
    }
  };
  const JsonField normalizer = tokenizer["normalizer"];
  require(normalizer["type"], R"("BertNormalizer")");
  require(normalizer["clean_text"], "true");
  require(tokenizer["pre_tokenizer"]["type"], R"("BertPreTokenizer")");
  require(tokenizer["model"]["continuing_subword_prefix"], R"("##")");
  require(tokenizer["model"]["max_input_chars_per_word"], std::to_string(kLongestWordPieceWord));
  const auto flag = [&](const char* setting, const char* key, bool fallback) {
    return settings[setting].boolean().value_or(normalizer[key].boolean().value_or(fallback));
  };
  const bool lowercase = flag("do_lower_case", "lowercase", true);
  return {lowercase, flag("strip_accents", "strip_accents", lowercase),
          flag("tokenize_chinese_chars", "handle_chinese_chars", true)};
}

// Exporters have spelt SentencePiece's removal of extra white space in three ways, which differ
// only in a space at the end. All are read as SentencePiece means it, as transformers does too.
UnigramRules recognize_unigram_normalizer(const JsonField& normalizer) {
  UnigramRules rules;
  std::optional<JsonField> strip;
  for (const JsonField& step : steps_of(normalizer, "normalizers")) {
    const std::string& type = step["type"].text();
    if (type == "Precompiled" && rules.char_map.empty() && !rules.collapses_spaces) {
      try {
        rules.char_map = decode_base64(step["precompiled_charsmap"].text_or(""));
      } catch (const InputError&) {
        step["precompiled_charsmap"].fail("is not base64");
      }
    } else if (type == "Replace" && step["pattern"]["Regex"].text_or("") == " {2,}" &&
               step["content"].is_among(R"([" ", "▁"])")) {
      rules.collapses_spaces = true;
    } else if (type == "Strip") {
      strip = step;
    } else {
      refuse(step);
    }
  }
  if (strip && !rules.collapses_spaces) refuse(*strip);
  return rules;
}

Scheme recognize_unigram(const JsonField& tokenizer) {
  const JsonField byte_fallback = tokenizer["model"]["byte_fallback"];
  if (byte_fallback.boolean().value_or(false)) byte_fallback.fail("is not supported with Unigram");
  Scheme scheme{.unigram = recognize_unigram_normalizer(tokenizer["normalizer"])};
  for (const JsonField& step : steps_of(tokenizer["pre_tokenizer"], "pretokenizers")) {
    const std::string& type = step["type"].text();
    if (type == "WhitespaceSplit" && scheme.space_prefix == SpacePrefix::kNever) {
      scheme.unigram->collapses_spaces = true;
    } else if (type == "Metaspace" && step["replacement"].text() == kSpaceSymbol &&
               step["split"].boolean().value_or(true) &&
               step["add_prefix_space"].boolean().value_or(true) &&
               step["prepend_scheme"].text_or("always") == "always") {
      scheme.space_prefix = SpacePrefix::kEveryUnlessSpaced;
    } else {
      refuse(step);
    }
  }
  if (scheme.space_prefix == SpacePrefix::kNever) {
    tokenizer["pre_tokenizer"].fail("must have a Metaspace step in a Unigram tokenizer");
  }
  return scheme;
}

void check_model(const JsonField& model) {
  if (!has_type(model, "BPE", "merges")) {
    model["type"].fail(fmt::format("is {}, but only BPE, Unigram and WordPiece are supported",
                                   model["type"].json_or("null")));
  }
  for (const char* key : {"continuing_subword_prefix", "end_of_word_suffix"}) {
    if (!model[key].text_or("").empty()) model[key].fail("is not supported");
  }
  const JsonField dropout = model["dropout"];
  if (dropout && !dropout.is_among("[0]")) dropout.fail("is not supported");
}

}  // namespace

Scheme recognize_scheme(const JsonField& tokenizer, const JsonField& settings) {
  if (has_type(tokenizer["model"], "WordPiece", "max_input_chars_per_word")) {
    return {.word_piece = recognize_word_piece(tokenizer, settings)};
  }
  if (has_type(tokenizer["model"], "Unigram", "unk_id")) return recognize_unigram(tokenizer);
  check_model(tokenizer["model"]);
  Pipeline pipeline;
  for (const JsonField& step : steps_of(tokenizer["normalizer"], "normalizers")) {
    pipeline.add_normalizer(step);
  }
  for (const JsonField& step : steps_of(tokenizer["pre_tokenizer"], "pretokenizers")) {
    pipeline.add_pre_tokenizer(step);
  }
  return pipeline.finish(tokenizer);
}

}  // namespace hf2q
