#include "text/probe/messages.h"

#include <algorithm>

#include "base/strings.h"
#include "text/probe/conventions.h"

namespace hf2q {
namespace {

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(kWhiteSpace) + 1);
}

// The generation prompt, less the reasoning that it opens or closes.
std::string turn_opening(const Probe& probe, const std::optional<ReasoningSyntax>& reasoning) {
  std::string text = probe.generation_prompt();
  if (!reasoning) return text;
  for (const std::string& part : {reasoning->close, reasoning->open + reasoning->label}) {
    const std::string_view solid = trim_end(text);
    if (solid.ends_with(trim_end(part))) text.resize(solid.size() - trim_end(part).size());
  }
  return text;
}

// The tags around "@thought" in `thinking`. The same answer without reasoning is `plain`.
std::optional<ReasoningSyntax> tags_around_thought(const Probe& probe, std::string_view thinking,
                                                   std::string_view plain) {
  const std::string_view close = leading_tag(trim(text_after(thinking, "@thought")));
  if (close.empty() || !in_order(thinking, {"@thought", close, "@answer"})) return std::nullopt;
  const std::string_view before = trim_end(text_before(thinking, "@thought"));
  std::string_view open = before;
  if (!consume_prefix(open, trim_end(probe.generation_prompt())) || trim(open).empty()) {
    // The generation prompt opens it. A tag that stays open in every answer only starts the turn.
    open = before.substr(std::min(before.rfind('<'), before.size()));
    const std::string_view header = text_before(plain, "@answer");
    const bool is_own = before.find(open) == before.size() - open.size() &&
                        (!in_order(header, {open}) || in_order(header, {open, close}));
    if (open.empty() || leading_tag(open) != open || !is_own) return std::nullopt;
  }
  return ReasoningSyntax{.open = std::string(trim(open)), .close = std::string(close)};
}

// An answer has a header if the model must write a marker before it.
std::optional<AnswerSyntax> learn_answer(const Probe& probe,
                                         const std::optional<ReasoningSyntax>& reasoning,
                                         bool has_own_tags) {
  const std::string text =
      generated_text(probe, reasoning, says(ChatRole::kAssistant, "@answer"), "@answer");
  const std::string_view open = text_before(text, "@answer");
  if (trim(open).empty() || !(has_own_tags || probe.has_marker(open))) return std::nullopt;
  return AnswerSyntax{std::string(open), std::string(trim(text_after(text, "@answer")))};
}

// Takes the white space from the rendering, where that has it. False if more than that, or than a
// header, stands between the reasoning and the answer.
bool learn_spacing(const Probe& probe, std::string_view thinking, MessageSyntax& syntax) {
  ReasoningSyntax& reasoning = *syntax.reasoning;
  std::string_view reply = thinking;
  consume_prefix(reply, turn_opening(probe, reasoning));
  const std::string_view text = text_before(reply, "@answer");
  const size_t close = text.rfind(reasoning.close);
  if (close == text.npos) {
    const std::string off = probe.generation_prompt(false);
    const std::string_view gap = text_after(off, reasoning.close);
    if (!gap.empty() && trim(gap).empty()) reasoning.gap = gap;
    return true;
  }
  std::string_view gap = text.substr(close + reasoning.close.size());
  if (syntax.answer && gap.ends_with(syntax.answer->open)) {
    gap.remove_suffix(syntax.answer->open.size());
  } else if (syntax.answer || !trim(gap).empty()) {
    return false;
  }
  reasoning.gap = gap;
  reasoning.lead = leading_blank(text);
  reasoning.padded = text.find('\n', reasoning.lead.size()) != text.npos;
  return true;
}

}  // namespace

std::string generated_text(const Probe& probe, const std::optional<ReasoningSyntax>& reasoning,
                           const Turn& message, std::string_view first) {
  const std::string rendering = probe.after_ask(message);
  const std::string opening = turn_opening(probe, reasoning);
  std::string_view text = rendering;
  if (!consume_prefix(text, opening) && !consume_prefix(text, trim_end(opening))) return "";
  if (reasoning) {
    const std::string_view before = text_before(text, first);
    const std::string open = reasoning->open + reasoning->label;
    if (in_order(before, {reasoning->close})) {
      text = text_after(text, reasoning->close);
      consume_prefix(text, reasoning->gap);
    } else if (in_order(before, {open})) {
      text = text_after(text, open);
    }
  }
  return std::string(probe.until_stop(text));
}

MessageSyntax learn_messages(const Probe& probe, std::string_view source) {
  Turn answer = says(ChatRole::kAssistant, "@answer");
  const std::string plain = probe.after_ask(answer);
  answer.reasoning = "@thought";
  const std::string thinking = probe.after_ask(answer);

  // Many templates name their tags only to cut reasoning out of old answers.
  const std::optional<ReasoningSyntax> named = reasoning_named_in(source);
  const std::optional<ReasoningSyntax> shown = tags_around_thought(probe, thinking, plain);
  const bool has_own_tags = shown && (!named || named->close != shown->close);
  MessageSyntax syntax = {has_own_tags ? shown : named};
  syntax.answer = learn_answer(probe, syntax.reasoning, has_own_tags);
  if (syntax.reasoning && !learn_spacing(probe, thinking, syntax)) syntax = {named};
  add_answer_conventions(source, syntax.answer);
  return syntax;
}

}  // namespace hf2q
