#include "text/reply/call_grammar.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "text/chat_error.h"

namespace hf2q {
namespace {

Json schema_of(const Tool& tool) {
  constexpr std::string_view kNoParameters = R"({"type": "object", "additionalProperties": false})";
  return parse_json(tool.parameters.empty() ? kNoParameters : tool.parameters, "the schema");
}

class CallGrammar {
 public:
  CallGrammar(GrammarBuilder& builder, const ReplyRules& rules)
      : b_(builder), rules_(rules), syntax_(*rules.calls) {}

  Rule all_calls() {
    std::vector<Rule> tools;
    for (const Tool& tool : rules_.tools) {
      try {
        tools.push_back(b_.sequence({b_.literal(tool.name), markup(syntax_.name_close),
                                     b_.literal(syntax_.gap), arguments(schema_of(tool))}));
      } catch (const InputError& error) {
        throw ChatError(ChatError::Part::kTools,
                        fmt::format("tool {}: {}", json_quote(tool.name), error.what()));
      }
    }
    Rule open = markup(syntax_.call_open);
    if (!syntax_.other_call_open.empty()) open = b_.choice({open, markup(syntax_.other_call_open)});
    const Rule call = b_.sequence({open, b_.choice(tools), markup(syntax_.call_close)});
    const uint32_t more = syntax_.parallel && rules_.tool_choice.parallel ? kUnbounded : 0;
    return b_.sequence({markup(syntax_.block_open), call,
                        b_.repeat(b_.sequence({markup(syntax_.separator), call}), 0, more),
                        markup(syntax_.block_close)});
  }

 private:
  Rule markup(std::string_view text) { return b_.markup(rules_.tokenizer(), text); }

  Rule arguments(const Json& schema) {
    if (syntax_.arguments == CallSyntax::Arguments::kJson) return arguments_rule(b_, schema);
    if (syntax_.arguments == CallSyntax::Arguments::kGemma) {
      const ValueSyntax::Quote quote{markup(kGemmaQuote), std::string(kGemmaQuote)};
      return arguments_rule(
          b_, schema,
          {.raw_quote = quote, .bare_keys = true, .sorted_keys = true, .whitespace = false});
    }
    const Rule parameters =
        parameters_rule(b_, schema, [&](const Parameter& one) { return tagged(one); });
    // DeepSeek leaves an empty line in a call that has no arguments.
    return b_.sequence({parameters, b_.optional(b_.literal("\n")), markup(syntax_.tags.end)});
  }

  Rule tagged(const Parameter& parameter) {
    const ParameterTags& tags = syntax_.tags;
    const Rule padding = b_.literal(tags.padding);
    const Rule text = b_.without(parameter.text, tags.close);
    const Rule value = b_.choice(
        {b_.sequence({markup(tags.string_flag), padding, text, padding}),
         b_.sequence({markup(tags.json_flag), padding, json_value(parameter.json), padding})});
    return b_.sequence({markup(tags.open), b_.without(parameter.name, tags.key_close),
                        markup(tags.key_close), value, markup(tags.close), b_.literal("\n")});
  }

  Rule json_value(Rule json) {
    std::vector<Rule> spellings{json};
    for (const auto& [python, constant] : kPythonConstants) {
      if (&syntax_ == &kQwenXmlCalls && b_.matches(json, constant)) {
        spellings.push_back(b_.literal(python));
      }
    }
    return b_.choice(spellings);
  }

  GrammarBuilder& b_;
  const ReplyRules& rules_;
  const CallSyntax& syntax_;
};

}  // namespace

Rule calls_rule(GrammarBuilder& builder, const ReplyRules& rules) {
  return CallGrammar(builder, rules).all_calls();
}

ParameterTypes::ParameterTypes(const Tool* tool) {
  if (!tool) return;
  parameters_rule(builder_, schema_of(*tool), [&](const Parameter& parameter) {
    parameters_.push_back(parameter);
    return builder_.sequence({parameter.name, builder_.choice({parameter.text, parameter.json})});
  });
}

ParameterTypes::Allowed ParameterTypes::of(std::string_view key) {
  const std::vector<Parameter> candidates = named(key);
  Allowed allowed{.string = candidates.empty(), .other = candidates.empty()};
  for (const Parameter& parameter : candidates) {
    allowed.string = allowed.string || parameter.text != Rule::kNothing;
    allowed.other = allowed.other || parameter.json != Rule::kNothing;
  }
  return allowed;
}

bool ParameterTypes::allows(std::string_view key, std::string_view json) {
  const std::vector<Parameter> candidates = named(key);
  return candidates.empty() ||
         std::any_of(candidates.begin(), candidates.end(), [&](const Parameter& parameter) {
           return builder_.matches(parameter.json, json);
         });
}

std::vector<Parameter> ParameterTypes::named(std::string_view key) {
  std::vector<Parameter> found;
  for (const Parameter& parameter : parameters_) {
    if (builder_.matches(parameter.name, key)) found.push_back(parameter);
  }
  return found;
}

}  // namespace hf2q
