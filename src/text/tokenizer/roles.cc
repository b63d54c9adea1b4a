#include "text/tokenizer/roles.h"

#include <set>

#include "base/error.h"
#include "text/tokenizer/keys.h"

namespace hf2q {
namespace {

namespace keys = tokenizer_keys;

constexpr const char* kOllamaStopTokens = "tokenizer.ggml.eos_token_ids";

// llama.cpp's files list at most three stop tokens, and rely on the rest being known by name.
constexpr std::string_view kEndMarkers[] = {"<|im_end|>",
                                            "<|endoftext|>",
                                            "<|eot_id|>",
                                            "<|eom_id|>",
                                            "<|end_of_text|>",
                                            "<eos>",
                                            "<turn|>",
                                            "<|tool_response>",
                                            "[e~[",
                                            "<｜end▁of▁sentence｜>",
                                            "<end_of_turn>",
                                            "<end_of_utterance>",
                                            "<|return|>",
                                            "<|call|>",
                                            "<|observation|>",
                                            "<|eot|>",
                                            "[EOS]",
                                            "[EOT]"};

// What comes before the prefix, the suffix and the middle.
constexpr std::string_view kInfillMarkers[][3] = {
    {"<|fim_prefix|>", "<|fim_suffix|>", "<|fim_middle|>"},
    {"<fim_prefix>", "<fim_suffix>", "<fim_middle>"},
    {"<｜fim▁begin｜>", "<｜fim▁hole｜>", "<｜fim▁end｜>"},
};

std::vector<Token> read_stop_tokens(const Metadata& metadata, const Vocabulary& vocabulary,
                                    const AddedTokens& added) {
  std::set<Token> stop;
  for (const char* key : {keys::kEos, keys::kEndOfTurn, keys::kEndOfMessage}) {
    if (const auto token = vocabulary.token_at(metadata, key)) stop.insert(*token);
  }
  for (const char* key : {keys::kStopTokens, kOllamaStopTokens}) {
    if (!metadata.contains(key)) continue;
    for (const int64_t id : metadata.integers(key)) stop.insert(vocabulary.checked(id, key));
  }
  if (!metadata.contains(keys::kStopTokens)) {
    for (const std::string_view text : kEndMarkers) {
      if (const auto token = added.find(text)) stop.insert(*token);
    }
    // This ends Phi's turn, but only one of the messages in a Harmony reply.
    const auto end = added.find("<|end|>");
    if (end && !added.find("<|channel|>") && !added.find("<|content|>")) stop.insert(*end);
  }
  return {stop.begin(), stop.end()};
}

std::optional<TokenRoles::Infill> read_infill(const Metadata& metadata,
                                              const Vocabulary& vocabulary,
                                              const AddedTokens& added) {
  auto prefix = vocabulary.token_at(metadata, keys::kInfillPrefix);
  auto suffix = vocabulary.token_at(metadata, keys::kInfillSuffix);
  auto middle = vocabulary.token_at(metadata, keys::kInfillMiddle);
  for (const auto& markers : kInfillMarkers) {
    if (!prefix) prefix = added.find(markers[0]);
    if (!suffix) suffix = added.find(markers[1]);
    if (!middle) middle = added.find(markers[2]);
  }
  if (!prefix || !suffix || !middle) return std::nullopt;
  return TokenRoles::Infill{*prefix, *suffix, *middle};
}

// Every text has [CLS] and [SEP] around it. llama.cpp's files name them under changing keys, or not
// at all.
TokenRoles read_word_piece_roles(const Metadata& metadata, const Vocabulary& vocabulary,
                                 const AddedTokens& added) {
  const auto find = [&](std::initializer_list<const char*> names, std::string_view usual) {
    for (const char* key : names) {
      if (const auto token = vocabulary.token_at(metadata, key)) return token;
    }
    if (const auto token = added.find(usual)) return token;
    throw InputError("the tokenizer has no {}, and no {}", usual, *names.begin());
  };
  return {.bos = find({keys::kClassifier, keys::kBos}, "[CLS]"),
          .eos = find({keys::kSeparator, keys::kEos}, "[SEP]"),
          .unknown = find({keys::kUnknown}, "[UNK]"),
          .add_bos = true,
          .add_eos = true,
          // llama.cpp may set the key for BERT's single separator.
          .doubles_separator =
              metadata.contains(keys::kVersion) && flag_in(metadata, keys::kAddSeparator, false)};
}

// The defaults are XLM-R's.
TokenRoles read_unigram_roles(const Metadata& metadata, const Vocabulary& vocabulary) {
  const auto required = [&](const char* key) {
    return vocabulary.checked(metadata.integer(key), key);
  };
  return {.bos = required(keys::kBos),
          .eos = required(keys::kEos),
          .unknown = required(keys::kUnknown),
          .add_bos = flag_in(metadata, keys::kAddBos, true),
          .add_eos = flag_in(metadata, keys::kAddEos, true),
          .doubles_separator = flag_in(metadata, keys::kAddSeparator, true)};
}

}  // namespace

TokenRoles read_token_roles(const Metadata& metadata, const Scheme& scheme,
                            const Vocabulary& vocabulary, const AddedTokens& added) {
  if (scheme.word_piece) return read_word_piece_roles(metadata, vocabulary, added);
  if (scheme.unigram) return read_unigram_roles(metadata, vocabulary);
  TokenRoles roles = {.bos = vocabulary.token_at(metadata, keys::kBos),
                      .eos = vocabulary.token_at(metadata, keys::kEos),
                      .unknown = vocabulary.token_at(metadata, keys::kUnknown),
                      .stop = read_stop_tokens(metadata, vocabulary, added),
                      .infill = read_infill(metadata, vocabulary, added)};
  roles.add_bos =
      flag_in(metadata, keys::kAddBos, !scheme.is_byte_level() || scheme.split->add_bos) &&
      roles.bos;
  roles.add_eos = flag_in(metadata, keys::kAddEos, false) && roles.eos;
  roles.doubles_separator = flag_in(metadata, keys::kAddSeparator, false);
  return roles;
}

}  // namespace hf2q
