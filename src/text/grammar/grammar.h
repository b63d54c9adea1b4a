// A finished grammar: the rules at which a text may start, and all that they use.
#pragma once

#include <vector>

#include "text/grammar/rule_pool.h"

namespace hf2q {

struct Grammar {
  RulePool pool;
  std::vector<Rule> roots;
};

}  // namespace hf2q
