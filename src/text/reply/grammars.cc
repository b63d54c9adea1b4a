#include "text/reply/grammars.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "text/conversation.h"
#include "text/grammar/gbnf.h"
#include "text/grammar/structural_tag.h"
#include "text/reply/call_grammar.h"

namespace hf2q {
namespace {

using Part = ChatError::Part;

Rule format_rule(GrammarBuilder& b, const ReplyRules& rules) {
  using Kind = OutputFormat::Kind;
  const OutputFormat& output = rules.output;
  switch (output.kind) {
    case Kind::kJsonSchema: return schema_rule(b, parse_json(output.source, "the schema"));
    case Kind::kRegex: return b.regex(output.source);
    case Kind::kChoice:
      if (output.choices.empty()) throw InputError("the list of choices is empty");
      return b.any_of({output.choices.begin(), output.choices.end()});
    case Kind::kGbnf: return gbnf_rule(b, output.source);
    case Kind::kStructuralTag:
      return structural_tag_rule(b, rules.tokenizer(),
                                 parse_json(output.source, "the structural tag"));
    default: return schema_rule(b, {{"type", "object"}});
  }
}

// Finished by itself first, so that its faults are not taken for the tools'.
Rule checked_format_rule(GrammarBuilder& b, const ReplyRules& rules) {
  try {
    const Rule rule = format_rule(b, rules);
    if (rules.may_call() || rules.reasoning) b.finish(rule);
    return rule;
  } catch (const InputError& error) {
    throw ChatError(Part::kOutput, error.what());
  }
}

// An answer in its format. One that is free is held only as far as its header, if it has one.
Rule text_answer_rule(GrammarBuilder& b, const ReplyRules& rules, std::optional<Rule> format) {
  if (!rules.has_messages()) return format.value_or(Rule::kNothing);
  const auto markup = [&](std::string_view text) { return b.markup(rules.tokenizer(), text); };
  const AnswerSyntax& syntax = *rules.answer;
  if (format) return b.sequence({markup(syntax.open), *format, b.optional(markup(syntax.close))});
  return b.choice(
      {markup(syntax.open), rules.may_remark() ? markup(syntax.remark_open) : Rule::kNothing});
}

Rule reasoning_open_rule(GrammarBuilder& b, const ReplyRules& rules) {
  if (!rules.reasoning || rules.first_phase != ReplyPhase::kStart) return Rule::kNothing;
  const Rule lead = b.literal(rules.reasoning->lead);
  return b.sequence({rules.has_messages() ? lead : b.optional(lead),
                     b.markup(rules.tokenizer(), rules.reasoning->open)});
}

void compile(ReplyRules& rules, const std::vector<ToolDetail>& details, size_t& reached) {
  GrammarBuilder b;
  std::vector<Rule> roots;
  const auto add_root = [&](Rule rule) {
    roots.push_back(rule);
    return roots.size() - 1;
  };
  const std::optional<Rule> format =
      rules.has_format() ? std::optional(checked_format_rule(b, rules)) : std::nullopt;
  std::vector<Rule> answers;
  if (!rules.forces_call()) answers.push_back(text_answer_rule(b, rules, format));
  if (rules.may_call()) {
    CallRules calls = call_rules(b, rules, details, reached);
    rules.calls_root = add_root(calls.rule);
    const uint32_t line_ends = rules.has_messages() ? 0 : 2;
    answers.push_back(b.sequence({b.repeat(b.literal("\n"), 0, line_ends), calls.rule}));
    rules.relaxed = std::move(calls.relaxed);
    rules.parameters.assign(rules.tools.size(), {});
    const bool needs_types = rules.calls->arguments == CallSyntax::Arguments::kTagged &&
                             rules.calls->tags.string_flag.empty();
    for (size_t i = 0; i < rules.tools.size() && needs_types; ++i) {
      for (const auto& [name, text, json] : calls.parameters[i]) {
        rules.parameters[i].push_back({.name_root = add_root(name),
                                       .json_root = add_root(json),
                                       .has_strings = text != Rule::kNothing,
                                       .has_others = json != Rule::kNothing});
      }
    }
  }
  if (rules.is_bound() || rules.has_messages()) {
    const Rule answer = b.choice(answers);
    if (rules.first_phase != ReplyPhase::kContent || rules.is_bound()) {
      rules.first_root = add_root(b.choice({answer, reasoning_open_rule(b, rules)}));
    }
    const Rule gap = b.markup(rules.tokenizer(), rules.reasoning ? rules.reasoning->gap : "");
    const Rule next = b.sequence({gap, answer});
    rules.answer_root = add_root(rules.is_bound() ? next : b.optional(next));
  }
  rules.grammar = std::make_shared<SharedGrammar>(*rules.index, b.finish(roots));
}

// The tool that met the limit goes first, as it is likely to be the cause. False once no more can
// be given up.
bool give_up_detail(std::vector<ToolDetail>& details, size_t reached, int attempt) {
  constexpr int kSingleTools = 2;
  if (attempt <= kSingleTools && reached < details.size() &&
      details[reached] == ToolDetail::kWhole) {
    details[reached] = ToolDetail::kTypes;
    return true;
  }
  const ToolDetail maximum = *std::min_element(details.begin(), details.end());
  if (maximum == ToolDetail::kNone) return false;
  std::fill(details.begin(), details.end(),
            maximum == ToolDetail::kWhole ? ToolDetail::kTypes : ToolDetail::kNone);
  return true;
}

}  // namespace

void add_grammars(ReplyRules& rules) {
  if (!rules.has_format() && !rules.may_call() && !rules.has_messages()) return;
  const auto is_strict = [](const Tool& tool) { return tool.strict; };
  const bool can_relax =
      rules.may_call() && !std::all_of(rules.tools.begin(), rules.tools.end(), is_strict);
  const Part part = rules.may_call() ? Part::kTools : Part::kOutput;
  std::vector<ToolDetail> details(rules.tools.size(), ToolDetail::kWhole);
  for (int attempt = 1;; ++attempt) {
    size_t reached = rules.tools.size();
    try {
      return compile(rules, details, reached);
    } catch (const GrammarTooLarge& error) {
      if (can_relax && give_up_detail(details, reached, attempt)) continue;
      if (reached == rules.tools.size()) throw ChatError(part, error.what());
      throw ChatError(
          part, fmt::format("tool {}: {}", json_quote(rules.tools[reached].name), error.what()));
    } catch (const ChatError&) {
      throw;
    } catch (const InputError& error) {
      throw ChatError(part, error.what());
    }
  }
}

}  // namespace hf2q
