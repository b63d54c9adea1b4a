// A finished grammar, and the kinds that a request can ask for. Anything malformed, unsupported,
// too large or impossible to match is an InputError that names the place.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "text/grammar/rule_pool.h"

namespace hf2q {

struct Grammar {
  RulePool pool;
  Rule root = Rule::kNothing;
};

Grammar json_object_grammar();
Grammar json_schema_grammar(const Json& schema);
Grammar regex_grammar(std::string_view pattern);
Grammar choice_grammar(const std::vector<std::string>& choices);

// llama.cpp's grammar notation, starting at the rule `root`.
Grammar gbnf_grammar(std::string_view source);

}  // namespace hf2q
