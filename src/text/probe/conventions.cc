#include "text/probe/conventions.h"

#include <fmt/format.h>

#include "text/probe/probe.h"
#include "text/reply/pattern.h"

namespace hf2q {
namespace {

constexpr const char* kJsonOpen = R"({"name": ")";
constexpr const char* kHermesOpen = "<tool_call>\n{\"name\": \"";
constexpr std::string_view kCommentary = "<|channel|>commentary";

std::string head_with(std::string_view after_name) {
  return fmt::format("{}{}", kNameSlot, after_name);
}

// [{"name": "f", "arguments": {}}, ...]
CallSyntax json_list(const std::string& opener, const std::string& closer) {
  return {.opener = opener,
          .form = {opener + "[" + kJsonOpen, head_with(R"(", "arguments": )"), "}]" + closer},
          .between = std::string("}, ") + kJsonOpen};
}

// In Harmony the recipient may follow the channel, and the content type has several spellings.
void add_harmony_forms(CallSyntax& syntax) {
  for (const std::string_view type : {" <|constrain|>json", "<|constrain|>json", " json", ""}) {
    const std::string rest = fmt::format("{}<|message|>", type);
    syntax.other_forms.push_back(
        {fmt::format("{}{}", kCommentary, syntax.form.open), head_with(rest)});
    syntax.other_forms.push_back(
        {syntax.form.open, head_with(fmt::format("{}{}", kCommentary, rest))});
  }
}

}  // namespace

std::optional<ReasoningSyntax> reasoning_named_in(std::string_view source) {
  const ReasoningSyntax usual[] = {
      {.open = "<|channel>", .label = "thought\n", .close = "<channel|>"},
      {.open = "<think>", .close = "</think>", .gap = "\n\n"},
      {.open = "[THINK]", .close = "[/THINK]", .padded = false},
      {.open = "<|START_THINKING|>", .close = "<|END_THINKING|>", .padded = false},
      {.open = "Here are my reasoning steps:", .close = "[BEGIN FINAL RESPONSE]", .gap = "\n"},
  };
  for (const ReasoningSyntax& syntax : usual) {
    if (in_order(source, {syntax.close})) return syntax;
  }
  return std::nullopt;
}

void add_answer_conventions(std::string_view source, std::optional<AnswerSyntax>& answer) {
  if (answer && answer->open == "<|channel|>final<|message|>") {
    answer->remark_open = fmt::format("{}<|message|>", kCommentary);
  } else if (!answer && in_order(source, {"<response></response>"})) {  // Granite 3
    answer = {.open = "<response>", .close = "</response>", .is_optional = true};
  }
}

void add_call_conventions(CallSyntax& syntax) {
  const CallForm& form = syntax.form;
  if (form.open == kHermesOpen) {
    syntax.bare_form = {kJsonOpen, form.head, "}"};  // as small models often write it
  } else if (form.open == kJsonOpen) {               // Llama 3
    syntax.other_forms.push_back({R"({"type": "function", "name": ")", form.head, form.close});
  } else if (form.head.starts_with(head_with(kCommentary))) {
    add_harmony_forms(syntax);
  }
}

CallSyntax hermes_syntax() {
  const std::string close = "}\n</tool_call>";
  CallSyntax syntax = {.opener = "<tool_call>",
                       .form = {kHermesOpen, head_with(R"(", "arguments": )"), close},
                       .between = close + "\n" + kHermesOpen};
  add_call_conventions(syntax);
  return syntax;
}

std::optional<CallSyntax> unrendered_call_syntax(std::string_view prompt,
                                                 const Tokenizer& tokenizer) {
  if (in_order(prompt, {"<tool_call>", "\"arguments\"", "</tool_call>"})) {  // SmolLM3
    return hermes_syntax();
  }
  if (in_order(prompt, {"<|tool_call|>", "JSON list"})) {  // Granite 3
    CallSyntax syntax = json_list("<|tool_call|>", "");
    syntax.other_opener = "<tool_call>";  // as 3.1 spells it, whatever it is told
    return syntax;
  }
  if (tokenizer.find_marker("<|/tool_call|>")) {  // Phi-4-mini
    return json_list("<|tool_call|>", "<|/tool_call|>");
  }
  if (const std::string opener = "<|tool_call_start|>"; tokenizer.find_marker(opener)) {  // LFM2
    return CallSyntax{.opener = opener,
                      .form = {opener + "[", head_with("("), "]<|tool_call_end|>"},
                      .between = ", ",
                      .arguments = CallSyntax::Arguments::kPython,
                      .has_python_literals = true};
  }
  // Kimi K2, with a template that renders calls only by changing a list, which Jinja's sandbox
  // refuses.
  if (const std::string opener = "<|tool_calls_section_begin|>"; tokenizer.find_marker(opener)) {
    const std::string begin = "<|tool_call_begin|>functions.";
    const std::string head = head_with(fmt::format(":{}<|tool_call_argument_begin|>", kIndexSlot));
    return CallSyntax{.opener = opener,
                      .form = {opener + begin, head, "<|tool_call_end|><|tool_calls_section_end|>"},
                      .between = "<|tool_call_end|>" + begin,
                      .ids = CallSyntax::Ids::kIndexed};
  }
  return std::nullopt;
}

}  // namespace hf2q
