// The GGUF keys that describe a tokenizer.
#pragma once

namespace hf2q::tokenizer_keys {

// llama.cpp's.
constexpr const char* kChatTemplate = "tokenizer.chat_template";
constexpr const char* kModel = "tokenizer.ggml.model";
constexpr const char* kSplitter = "tokenizer.ggml.pre";
constexpr const char* kTokens = "tokenizer.ggml.tokens";
constexpr const char* kKinds = "tokenizer.ggml.token_type";
constexpr const char* kMerges = "tokenizer.ggml.merges";
constexpr const char* kScores = "tokenizer.ggml.scores";
constexpr const char* kBos = "tokenizer.ggml.bos_token_id";
constexpr const char* kEos = "tokenizer.ggml.eos_token_id";
constexpr const char* kEndOfTurn = "tokenizer.ggml.eot_token_id";
constexpr const char* kEndOfMessage = "tokenizer.ggml.eom_token_id";
constexpr const char* kUnknown = "tokenizer.ggml.unknown_token_id";
constexpr const char* kPadding = "tokenizer.ggml.padding_token_id";
constexpr const char* kClassifier = "tokenizer.ggml.cls_token_id";
constexpr const char* kSeparator = "tokenizer.ggml.seperator_token_id";  // so spelt
constexpr const char* kLowercase = "tokenizer.ggml.normalizer.lowercase";
constexpr const char* kStripAccents = "tokenizer.ggml.normalizer.strip_accents";
constexpr const char* kInfillPrefix = "tokenizer.ggml.fim_pre_token_id";
constexpr const char* kInfillSuffix = "tokenizer.ggml.fim_suf_token_id";
constexpr const char* kInfillMiddle = "tokenizer.ggml.fim_mid_token_id";
constexpr const char* kAddBos = "tokenizer.ggml.add_bos_token";
constexpr const char* kAddEos = "tokenizer.ggml.add_eos_token";
constexpr const char* kAddSpacePrefix = "tokenizer.ggml.add_space_prefix";
constexpr const char* kAddSeparator = "tokenizer.ggml.add_sep_token";  // a second, within a pair
constexpr const char* kCollapseSpaces = "tokenizer.ggml.remove_extra_whitespaces";
constexpr const char* kCharMap = "tokenizer.ggml.precompiled_charsmap";

// Ours, for what those cannot express. A file with the version has them all, less any empty list.
constexpr const char* kVersion = "hf2q.tokenizer.version";
constexpr const char* kNfc = "hf2q.tokenizer.nfc";
constexpr const char* kWholeWords = "hf2q.tokenizer.whole_words";
constexpr const char* kSpacePrefix = "hf2q.tokenizer.space_prefix";
constexpr const char* kStopTokens = "hf2q.tokenizer.stop_token_ids";
constexpr const char* kFlaggedTokens = "hf2q.tokenizer.flagged_token_ids";
constexpr const char* kTokenFlags = "hf2q.tokenizer.token_flags";
constexpr const char* kSplitIdeographs = "hf2q.tokenizer.split_ideographs";  // WordPiece only

constexpr int kCurrentVersion = 1;

}  // namespace hf2q::tokenizer_keys
