// Compiles all the grammars of a request into one, which its replies share.
#pragma once

#include "text/reply/rules.h"

namespace hf2q {

// Sets the grammar of `rules`, its roots, the parameters and what is relaxed. Throws a ChatError.
void add_grammars(ReplyRules& rules);

}  // namespace hf2q
