// Structural tags, as vLLM and XGrammar define them: free text, in which certain strings open a
// part that is constrained. Anything malformed or unsupported is an InputError that names its
// place.
#pragma once

#include "base/json.h"
#include "text/grammar/builder.h"

namespace hf2q {

// `tag` has a `format`, or the older `structures` and `triggers`. A marker in its strings matches
// the marker's token as well as its text.
Rule structural_tag_rule(GrammarBuilder& builder, const Tokenizer& tokenizer, const Json& tag);

}  // namespace hf2q
