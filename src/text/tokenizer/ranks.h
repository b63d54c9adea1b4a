// Tokenizers that come as tiktoken's ranks: a list of byte strings, in which an earlier one is
// merged first. Each is rewritten as the tokenizer.json that splits text in the same way.
#pragma once

#include <filesystem>

#include "base/json_field.h"

namespace hf2q {

constexpr const char* kTekkenName = "tekken.json";       // Mistral's
constexpr const char* kTiktokenName = "tiktoken.model";  // Kimi's

Json tokenizer_from_tekken(const JsonField& tekken);

// `settings` is tokenizer_config.json, which has the special tokens, and names the script that has
// the pattern.
Json tokenizer_from_tiktoken(const std::filesystem::path& path, const JsonField& settings);

}  // namespace hf2q
