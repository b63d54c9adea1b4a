#include "text/reply/call_grammar.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/url_text.h"
#include "text/conversation.h"
#include "text/reply/pattern.h"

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

Rule with_python_constants(GrammarBuilder& builder, Rule json) {
  std::vector<Rule> spellings{json};
  for (const auto& [python, constant] : kPythonConstants) {
    if (builder.matches(json, constant)) spellings.push_back(builder.literal(python));
  }
  return builder.choice(spellings);
}

class CallGrammar {
 public:
  CallGrammar(GrammarBuilder& builder, const ReplyRules& rules)
      : b_(builder), rules_(rules), syntax_(*rules.calls) {}

  CallRules all_calls(const std::vector<ToolDetail>& details, size_t& reached) {
    for (reached = 0; reached < rules_.tools.size(); ++reached) {
      const Tool& tool = rules_.tools[reached];
      try {
        arguments_.push_back(arguments(tool, details[reached]));
      } catch (const GrammarTooLarge&) {
        throw;
      } catch (const InputError& error) {
        throw ChatError(ChatError::Part::kTools,
                        fmt::format("tool {}: {}", json_quote(tool.name), error.what()));
      }
    }
    const CallForm& form = syntax_.form;
    const Rule call = any_tool(form.head);
    Rule more = Rule::kEmpty;
    if (syntax_.between && rules_.tool_choice.parallel) {
      more = b_.repeat(b_.sequence({pattern(*syntax_.between), call}), 0, kUnbounded);
    }
    std::vector<Rule> options;
    for (const std::string& open : opens_of(syntax_)) {
      options.push_back(b_.sequence({pattern(open), call, more, ending(form.close)}));
    }
    for (const CallForm& other : syntax_.other_forms) options.push_back(lone_call(other));
    if (rules_.takes_bare_call()) options.push_back(lone_call(*syntax_.bare_form));
    made_.rule = b_.choice(options);
    return std::move(made_);
  }

 private:
  Rule markup(std::string_view text) { return b_.markup(rules_.tokenizer(), text); }

  Rule slot(std::string_view slot, std::string_view name) {
    if (slot == kNameSlot) return b_.literal(name);
    if (slot == kIndexSlot) return b_.regex("[0-9]{1,4}");
    return b_.regex(syntax_.ids == CallSyntax::Ids::kNineCharacters ? "[A-Za-z0-9]{9}"
                                                                    : "[A-Za-z0-9_-]{1,64}");
  }

  Rule pattern(std::string_view text, std::string_view name = "") {
    std::vector<Rule> options;
    for (const std::string& spelling : spellings_of(text)) {
      std::vector<Rule> parts;
      for (std::string_view rest = spelling; !rest.empty();) {
        const std::string_view literal = first_literal(rest);
        parts.push_back(literal.empty() ? slot(rest.substr(0, 1), name) : markup(literal));
        rest.remove_prefix(std::max<size_t>(literal.size(), 1));
      }
      options.push_back(b_.sequence(parts));
    }
    return b_.choice(options);
  }

  // The reply may end before the white space at its end.
  Rule ending(std::string_view close) {
    const size_t size = close.find_last_not_of(kWhiteSpace) + 1;
    return b_.sequence(
        {pattern(close.substr(0, size)), b_.optional(b_.literal(close.substr(size)))});
  }

  Rule any_tool(std::string_view head) {
    std::vector<Rule> tools;
    for (size_t i = 0; i < arguments_.size(); ++i) {
      tools.push_back(b_.sequence({pattern(head, rules_.tools[i].name), arguments_[i]}));
    }
    return b_.choice(tools);
  }

  Rule lone_call(const CallForm& form) {
    return b_.sequence({pattern(form.open), any_tool(form.head), ending(form.close)});
  }

  ArgumentSyntax argument_syntax() {
    ArgumentSyntax syntax{.has_python_literals = syntax_.has_python_literals};
    if (syntax_.arguments == CallSyntax::Arguments::kGemma) {
      syntax.raw_quote = {markup(kGemmaQuote), std::string(kGemmaQuote)};
      syntax.has_python_null = true;
    } else if (syntax_.arguments == CallSyntax::Arguments::kTagged) {
      syntax.write_tag = [this](const Parameter& parameter) { return tagged(parameter); };
    } else if (syntax_.arguments == CallSyntax::Arguments::kPython) {
      syntax.write_tag = [this](const Parameter& parameter) { return keyword(parameter); };
      syntax.tag_separator = b_.any_of({",", ", "});
      syntax.quotes_tagged_strings = true;
    }
    return syntax;
  }

  Rule arguments(const Tool& tool, ToolDetail detail) {
    const ArgumentSyntax syntax = argument_syntax();
    Json schema = schema_of(tool);
    const bool is_whole = tool.strict || detail == ToolDetail::kWhole;
    if (!is_whole) schema = detail == ToolDetail::kTypes ? types_only(schema) : Json::object();
    Arguments made = arguments_rule(b_, schema, syntax,
                                    tool.strict ? Strictness::kStrict : Strictness::kRelaxed);
    if (!is_whole) made.relaxed = {""};
    for (const std::string& pointer : made.relaxed) {
      made_.relaxed.push_back(percent_encode(tool.name) + "#" + percent_encode(pointer, "/$"));
    }
    for (Parameter& parameter : made.parameters) {
      parameter.json = with_python_constants(b_, parameter.json);
    }
    made_.parameters.push_back(std::move(made.parameters));
    if (!syntax.write_tag) return made.rule;
    if (syntax.quotes_tagged_strings) return b_.sequence({made.rule, b_.literal(")")});
    // DeepSeek leaves an empty line in a call that has no arguments.
    return b_.sequence({made.rule, b_.optional(b_.literal("\n")), markup(syntax_.tags.end)});
  }

  ListEntry tagged(const Parameter& parameter) {
    const ParameterTags& tags = syntax_.tags;
    const Rule padding = b_.literal(tags.padding);
    const Rule text = b_.without(parameter.text, tags.close);
    const Rule value =
        b_.choice({b_.sequence({markup(tags.string_flag), padding, text, padding}),
                   b_.sequence({markup(tags.json_flag), padding,
                                with_python_constants(b_, parameter.json), padding})});
    const Rule name = b_.without(parameter.name, tags.key_close);
    return {b_.sequence({markup(tags.open), name, markup(tags.key_close)}),
            b_.sequence({value, markup(tags.close), b_.literal(tags.separator)})};
  }

  ListEntry keyword(const Parameter& parameter) {
    const Rule name = b_.intersect(parameter.name, b_.regex(R"([^=,) \t\r\n][^=]*)"));
    return {b_.sequence({name, b_.literal("=")}), parameter.json};
  }

  GrammarBuilder& b_;
  const ReplyRules& rules_;
  const CallSyntax& syntax_;
  std::vector<Rule> arguments_;  // for each tool
  CallRules made_;
};

}  // namespace

CallRules call_rules(GrammarBuilder& builder, const ReplyRules& rules,
                     const std::vector<ToolDetail>& details, size_t& reached) {
  return CallGrammar(builder, rules).all_calls(details, reached);
}

}  // namespace hf2q
