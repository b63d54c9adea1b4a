#include "text/reply/call_grammar.h"

#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/url_text.h"
#include "text/conversation.h"

namespace hf2q {
namespace {

Json schema_of(const Tool& tool) {
  constexpr std::string_view kNoParameters = R"({"type": "object", "additionalProperties": false})";
  return parse_json(tool.parameters.empty() ? kNoParameters : tool.parameters, "the schema");
}

// A tagged value is read by its type, so that is worth keeping when all else is too large.
Json types_only(const Json& schema) {
  Json::object_t properties;
  if (schema.is_object() && schema.contains("properties") && schema["properties"].is_object()) {
    for (const auto& [name, value] : schema["properties"].get_ref<const Json::object_t&>()) {
      Json kept = Json::object();
      if (value.is_object() && value.contains("type")) kept["type"] = value["type"];
      properties.emplace_back(name, std::move(kept));
    }
  }
  return {{"properties", std::move(properties)}, {"additionalProperties", true}};
}

class CallGrammar {
 public:
  CallGrammar(GrammarBuilder& builder, const ReplyRules& rules)
      : b_(builder), rules_(rules), syntax_(*rules.calls) {}

  CallRules all_calls(const std::vector<ToolDetail>& details, size_t& reached) {
    std::vector<Rule> tools;
    for (reached = 0; reached < rules_.tools.size(); ++reached) {
      const Tool& tool = rules_.tools[reached];
      try {
        tools.push_back(b_.sequence({b_.literal(tool.name), markup(syntax_.name_close),
                                     b_.literal(syntax_.gap), arguments(tool, details[reached])}));
      } catch (const GrammarTooLarge&) {
        throw;
      } catch (const InputError& error) {
        throw ChatError(ChatError::Part::kTools,
                        fmt::format("tool {}: {}", json_quote(tool.name), error.what()));
      }
    }
    Rule open = markup(syntax_.call_open);
    if (!syntax_.other_call_open.empty()) open = b_.choice({open, markup(syntax_.other_call_open)});
    const Rule any_tool = b_.choice(tools);
    const Rule call = b_.sequence({open, any_tool, markup(syntax_.call_close)});
    const uint32_t more = syntax_.parallel && rules_.tool_choice.parallel ? kUnbounded : 0;
    made_.rule = b_.sequence({markup(syntax_.block_open), call,
                              b_.repeat(b_.sequence({markup(syntax_.separator), call}), 0, more),
                              markup(syntax_.block_close)});
    if (rules_.takes_bare_call()) {
      const Rule bare =
          b_.sequence({markup(syntax_.bare_open), any_tool, markup(syntax_.bare_close)});
      made_.rule = b_.choice({made_.rule, bare});
    }
    return std::move(made_);
  }

 private:
  Rule markup(std::string_view text) { return b_.markup(rules_.tokenizer(), text); }

  Rule arguments(const Tool& tool, ToolDetail detail) {
    ArgumentSyntax syntax;
    if (syntax_.arguments == CallSyntax::Arguments::kGemma) {
      syntax.raw_quote = {markup(kGemmaQuote), std::string(kGemmaQuote)};
      syntax.has_python_null = true;
    } else if (syntax_.arguments == CallSyntax::Arguments::kTagged) {
      syntax.write_tag = [this](const Parameter& parameter) { return tagged(parameter); };
    }
    Json schema = schema_of(tool);
    const bool is_whole = tool.strict || detail == ToolDetail::kWhole;
    if (!is_whole) schema = detail == ToolDetail::kTypes ? types_only(schema) : Json::object();
    Arguments made = arguments_rule(b_, schema, syntax,
                                    tool.strict ? Strictness::kStrict : Strictness::kRelaxed);
    if (!is_whole) made.relaxed = {""};
    for (const std::string& pointer : made.relaxed) {
      made_.relaxed.push_back(percent_encode(tool.name) + "#" + percent_encode(pointer, "/$"));
    }
    made_.parameters.push_back(std::move(made.parameters));
    if (!syntax.write_tag) return made.rule;
    // DeepSeek leaves an empty line in a call that has no arguments.
    return b_.sequence({made.rule, b_.optional(b_.literal("\n")), markup(syntax_.tags.end)});
  }

  ListEntry tagged(const Parameter& parameter) {
    const ParameterTags& tags = syntax_.tags;
    const Rule padding = b_.literal(tags.padding);
    const Rule text = b_.without(parameter.text, tags.close);
    const Rule value = b_.choice(
        {b_.sequence({markup(tags.string_flag), padding, text, padding}),
         b_.sequence({markup(tags.json_flag), padding, json_value(parameter.json), padding})});
    const Rule name = b_.without(parameter.name, tags.key_close);
    return {b_.sequence({markup(tags.open), name, markup(tags.key_close)}),
            b_.sequence({value, markup(tags.close), b_.literal("\n")})};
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
  CallRules made_;
};

}  // namespace

CallRules call_rules(GrammarBuilder& builder, const ReplyRules& rules,
                     const std::vector<ToolDetail>& details, size_t& reached) {
  return CallGrammar(builder, rules).all_calls(details, reached);
}

}  // namespace hf2q
