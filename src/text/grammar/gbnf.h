// llama.cpp's grammar notation. Anything malformed or unsupported is an InputError that names the
// place.
#pragma once

#include <string_view>

#include "text/grammar/builder.h"

namespace hf2q {

// The rule named `root`.
Rule gbnf_rule(GrammarBuilder& builder, std::string_view source);

}  // namespace hf2q
