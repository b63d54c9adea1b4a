#include "text/tokenizer/scheme.h"

#include <algorithm>

#include "base/error.h"
#include "base/option.h"
#include "base/strings.h"
#include "text/tokenizer/keys.h"

namespace hf2q {
namespace {

namespace keys = tokenizer_keys;

// clang-format off
constexpr std::string_view kGpt2 =
    R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";
constexpr std::string_view kLlama3 =
    R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}|)"
    R"( ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
constexpr std::string_view kQwen2 =
    R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}|)"
    R"( ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
constexpr std::string_view kQwen35 =
    R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}|)"
    R"( ?[^\s\p{L}\p{M}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
constexpr std::string_view kTekken =
    R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+|)"
    R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*|)"
    R"(\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
constexpr std::string_view kO200k =
    R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+)"
    R"((?i:'s|'t|'re|'ve|'m|'ll|'d)?|)"
    R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*)"
    R"((?i:'s|'t|'re|'ve|'m|'ll|'d)?|)"
    R"(\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
constexpr std::string_view kKimi =
    R"([\p{Han}]+|)"
    R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}&&[^\p{Han}]]*)"
    R"([\p{Ll}\p{Lm}\p{Lo}\p{M}&&[^\p{Han}]]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?|)"
    R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}&&[^\p{Han}]]+)"
    R"([\p{Ll}\p{Lm}\p{Lo}\p{M}&&[^\p{Han}]]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?|)"
    R"(\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
constexpr std::string_view kHanAndKana = "[\u4E00-\u9FA5\u3040-\u309F\u30A0-\u30FF]+";
constexpr std::string_view kDeepSeek =
    R"([!"#$%&'()*+,\-./:;<=>?@\[\\\]^_`{|}~][A-Za-z]+|[^\r\n\p{L}\p{P}\p{S}]?[\p{L}\p{M}]+|)"
    R"( ?[\p{P}\p{S}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
// clang-format on

// Files from before the key existed lack it, and Ollama writes "default" for a rule that it does
// not know. Llama 3's vocabulary can be told by its markers.
const SplitRule& split_rule_of(const Metadata& metadata) {
  if (metadata.contains(keys::kSplitter) && metadata.string(keys::kSplitter) != "default") {
    return split_rule_named(metadata.string(keys::kSplitter));
  }
  const std::vector<std::string>& tokens = metadata.strings(keys::kTokens);
  const auto has = [&](const char* token) {
    return std::find(tokens.begin(), tokens.end(), token) != tokens.end();
  };
  if (has("<|begin_of_text|>") && has("<|start_header_id|>")) return split_rule_named("llama-bpe");
  throw InputError(
      "{0} is missing or \"default\", so the file does not say how its tokenizer splits text; "
      "convert the checkpoint, or name the rule with `{1} {0}:string=NAME`",
      keys::kSplitter, Option::kPatchKey);
}

void read_our_keys(const Metadata& metadata, Scheme& scheme) {
  if (const int64_t version = metadata.integer(keys::kVersion); version != keys::kCurrentVersion) {
    throw InputError("{} is {}, but this hf2q reads version {}: upgrade it, or convert again",
                     keys::kVersion, version, keys::kCurrentVersion);
  }
  const int64_t prefix = metadata.integer(keys::kSpacePrefix);
  const auto last = scheme.is_byte_level() ? SpacePrefix::kNever : SpacePrefix::kFirstUnlessSpaced;
  if (prefix < 0 || prefix > static_cast<int>(last)) {
    throw InputError("{} cannot be {} for this tokenizer", keys::kSpacePrefix, prefix);
  }
  scheme.space_prefix = static_cast<SpacePrefix>(prefix);
  scheme.nfc = metadata.boolean(keys::kNfc);
  scheme.whole_words = metadata.boolean(keys::kWholeWords);
  scheme.by_scores = false;
}

WordPieceRules read_word_piece_rules(const Metadata& metadata) {
  const bool lowercase = flag_in(metadata, keys::kLowercase, true);
  return {lowercase, flag_in(metadata, keys::kStripAccents, lowercase),
          flag_in(metadata, keys::kSplitIdeographs, true)};
}

UnigramRules read_unigram_rules(const Metadata& metadata) {
  UnigramRules rules{.collapses_spaces = flag_in(metadata, keys::kCollapseSpaces, false)};
  if (!metadata.contains(keys::kCharMap)) return rules;
  for (const int64_t byte : metadata.integers(keys::kCharMap)) {
    rules.char_map += static_cast<char>(byte);
  }
  return rules;
}

void write_unigram_rules(const UnigramRules& rules, Metadata& metadata) {
  metadata.set_boolean(keys::kCollapseSpaces, rules.collapses_spaces);
  std::vector<int64_t> bytes;
  for (const uint8_t byte : rules.char_map) bytes.push_back(byte);
  if (!bytes.empty()) metadata.set_integers(keys::kCharMap, std::move(bytes), ValueType::kU8);
}

}  // namespace

bool flag_in(const Metadata& metadata, const char* key, bool fallback) {
  return metadata.contains(key) ? metadata.boolean(key) : fallback;
}

std::span<const SplitRule> split_rules() {
  static const std::vector<SplitRule> rules = {
      {.names = {"gpt-2", "modern-bert", "roberta-bpe", "granite-docling", "phi-2"},
       .patterns = {kGpt2}},
      {.names = {"smollm", "starcoder", "refact", "command-r"}, .patterns = {R"(\p{N})", kGpt2}},
      {.names = {"llama-bpe", "llama3", "llama-v3", "falcon3", "lfm2"},
       .patterns = {kLlama3},
       .whole_words = true,
       .add_bos = true},
      {.names = {"glm4", "glm5"}, .patterns = {kLlama3}, .whole_words = true},
      {.names = {"smaug-bpe", "dbrx", "chatglm-bpe"}, .patterns = {kLlama3}},
      {.names = {"qwen2", "deepseek-r1-qwen"}, .patterns = {kQwen2}},
      {.names = {"qwen35"}, .patterns = {kQwen35}},
      {.names = {"tekken", "pixtral"}, .patterns = {kTekken}, .whole_words = true, .add_bos = true},
      {.names = {"minimax-m2"}, .patterns = {kO200k}},
      {.names = {"gpt-4o", "llama4", "inkling2"}, .patterns = {kO200k}, .whole_words = true},
      {.names = {"kimi-k2"}, .patterns = {kKimi}, .whole_words = true},
      {.names = {"deepseek-v3", "joyai-llm"},
       .patterns = {R"(\p{N}{1,3})", kHanAndKana, kDeepSeek}},
  };
  return rules;
}

const SplitRule& split_rule_named(std::string_view name) {
  std::vector<std::string> known;
  for (const SplitRule& rule : split_rules()) {
    if (std::find(rule.names.begin(), rule.names.end(), name) != rule.names.end()) return rule;
    known.emplace_back(rule.names.front());
  }
  throw InputError("the pre-tokenizer \"{}\" ({}) is not supported; these are: {}", printable(name),
                   keys::kSplitter, join(known, ", "));
}

Scheme read_scheme(const Metadata& metadata) {
  Scheme scheme;
  const std::string& model = metadata.string(keys::kModel);
  if (model == "gpt2") {
    scheme.split = &split_rule_of(metadata);
    scheme.whole_words = scheme.split->whole_words;
  } else if (model == "llama" || model == "gemma4") {
    scheme.by_scores = model == "llama";
    if (flag_in(metadata, keys::kAddSpacePrefix, model == "llama")) {
      scheme.space_prefix = SpacePrefix::kEvery;
    }
  } else if (model == "t5") {
    scheme.unigram = read_unigram_rules(metadata);
    if (flag_in(metadata, keys::kAddSpacePrefix, false)) scheme.space_prefix = SpacePrefix::kEvery;
  } else if (model == "bert") {
    scheme.word_piece = read_word_piece_rules(metadata);
  } else {
    throw InputError(
        "the tokenizer \"{}\" ({}) is not supported; gpt2, llama, gemma4, t5 and bert are",
        printable(model), keys::kModel);
  }
  if (metadata.contains(keys::kVersion)) read_our_keys(metadata, scheme);
  return scheme;
}

void write_scheme(const Scheme& scheme, Metadata& metadata) {
  const bool has_prefix = scheme.space_prefix != SpacePrefix::kNever;
  if (scheme.is_byte_level()) {
    metadata.set_string(keys::kModel, "gpt2");
    metadata.set_string(keys::kSplitter, std::string(scheme.split->names.front()));
  } else if (scheme.unigram) {
    metadata.set_string(keys::kModel, "t5");
    metadata.set_string(keys::kSplitter, "default");
    metadata.set_boolean(keys::kAddSpacePrefix, has_prefix);
    write_unigram_rules(*scheme.unigram, metadata);
  } else if (scheme.word_piece) {
    metadata.set_string(keys::kModel, "bert");
    metadata.set_boolean(keys::kLowercase, scheme.word_piece->lowercase);
    metadata.set_boolean(keys::kStripAccents, scheme.word_piece->strip_accents);
    metadata.set_boolean(keys::kSplitIdeographs, scheme.word_piece->split_ideographs);
  } else {
    metadata.set_string(keys::kModel, scheme.by_scores ? "llama" : "gemma4");
    if (scheme.by_scores) metadata.set_string(keys::kSplitter, "default");
    metadata.set_boolean(keys::kAddSpacePrefix, has_prefix);
  }
  metadata.set_integer(keys::kVersion, keys::kCurrentVersion);
  metadata.set_boolean(keys::kNfc, scheme.nfc);
  metadata.set_boolean(keys::kWholeWords, scheme.whole_words);
  metadata.set_integer(keys::kSpacePrefix, static_cast<int>(scheme.space_prefix));
}

}  // namespace hf2q
