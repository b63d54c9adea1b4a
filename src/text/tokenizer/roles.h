// The tokens that have a job: starting a text, ending a reply, framing a gap to fill.
#pragma once

#include <optional>
#include <vector>

#include "text/tokenizer/added_tokens.h"

namespace hf2q {

struct TokenRoles {
  struct Infill {
    Token prefix;
    Token suffix;
    Token middle;
  };

  std::optional<Token> bos;
  std::optional<Token> eos;
  std::optional<Token> unknown;
  bool add_bos = false;  // only if there is one
  bool add_eos = false;
  bool doubles_separator = false;  // two EOS stand between the texts of a pair
  std::vector<Token> stop;         // rising
  std::optional<Infill> infill;
};

TokenRoles read_token_roles(const Metadata& metadata, const Scheme& scheme,
                            const Vocabulary& vocabulary, const AddedTokens& added);

}  // namespace hf2q
