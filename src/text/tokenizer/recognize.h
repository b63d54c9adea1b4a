// Works out a tokenizer's scheme from the parts that its tokenizer.json lists.
#pragma once

#include "base/json_field.h"
#include "text/tokenizer/scheme.h"

namespace hf2q {

// `settings` is tokenizer_config.json. A part or setting that we cannot follow is an InputError
// that names it.
Scheme recognize_scheme(const JsonField& tokenizer, const JsonField& settings);

}  // namespace hf2q
