#include "text/grammar/grammar.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "text/grammar/schema.h"

namespace hf2q {

Grammar json_object_grammar() { return json_schema_grammar({{"type", "object"}}); }

Grammar json_schema_grammar(const Json& schema) {
  GrammarBuilder builder;
  return builder.finish(schema_rule(builder, schema));
}

Grammar regex_grammar(std::string_view pattern) {
  GrammarBuilder builder;
  return builder.finish(builder.regex(pattern));
}

Grammar choice_grammar(const std::vector<std::string>& choices) {
  if (choices.empty()) throw InputError("the list of choices is empty");
  GrammarBuilder builder;
  std::vector<Rule> options;
  for (const std::string& text : choices) options.push_back(builder.literal(text));
  return builder.finish(builder.choice(options));
}

}  // namespace hf2q
