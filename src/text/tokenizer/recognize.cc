#include "text/tokenizer/recognize.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "text/tokenizer/word_piece.h"

namespace hf2q {
namespace {

// What the normalizer and the pre-tokenizer do, gathered step by step.
class Pipeline {
 public:
  void add_normalizer(const JsonField& step) {
    if (!step) return;
    const std::string& type = step["type"].text();
    if (type == "Sequence") {
      const JsonField steps = step["normalizers"];
      for (size_t i = 0; i < steps.length(); ++i) add_normalizer(steps[i]);
    } else if (type == "NFC") {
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
    if (!step) return;
    const std::string& type = step["type"].text();
    if (type == "Sequence") {
      const JsonField steps = step["pretokenizers"];
      for (size_t i = 0; i < steps.length(); ++i) add_pre_tokenizer(steps[i]);
    } else if (is_byte_level_) {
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
  [[noreturn]] static void refuse(const JsonField& step) {
    step.fail("is not supported: " + dump_json(step.json()).substr(0, 300));
  }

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
    const SplitRule* found = nullptr;
    for (const SplitRule& rule : split_rules()) {
      const bool is_same = std::equal(rule.patterns.begin(), rule.patterns.end(), patterns_.begin(),
                                      patterns_.end());
      if (is_same && (found == nullptr || rule.whole_words == scheme_.whole_words)) found = &rule;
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

void check_model(const JsonField& model) {
  if (!has_type(model, "BPE", "merges")) {
    model["type"].fail(fmt::format("is {}, but only BPE and WordPiece are supported",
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
  check_model(tokenizer["model"]);
  Pipeline pipeline;
  pipeline.add_normalizer(tokenizer["normalizer"]);
  pipeline.add_pre_tokenizer(tokenizer["pre_tokenizer"]);
  return pipeline.finish(tokenizer);
}

}  // namespace hf2q
