// A whole grammar from one source.
#pragma once

#include "text/grammar/gbnf.h"
#include "text/grammar/schema.h"

namespace hf2q {

inline Grammar json_schema_grammar(const Json& schema) {
  GrammarBuilder builder;
  return builder.finish(schema_rule(builder, schema));
}

inline Grammar regex_grammar(std::string_view pattern) {
  GrammarBuilder builder;
  return builder.finish(builder.regex(pattern));
}

inline Grammar gbnf_grammar(std::string_view source) {
  GrammarBuilder builder;
  return builder.finish(gbnf_rule(builder, source));
}

}  // namespace hf2q
