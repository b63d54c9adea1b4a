// Writes the ids of BOS, EOS and their kin. Up to five files name them, and they often disagree.
#pragma once

#include "text/tokenizer/import.h"
#include "text/tokenizer/token_table.h"

namespace hf2q {

// `tokenizer` is tokenizer.json and `settings` is tokenizer_config.json; the other files are read
// from the source's folder.
void write_token_roles(const TokenizerImport& source, const JsonField& tokenizer,
                       const JsonField& settings, const Scheme& scheme, const TokenTable& table,
                       Metadata& metadata);

}  // namespace hf2q
