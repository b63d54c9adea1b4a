#include "text/probe/calls.h"

#include <algorithm>
#include <cctype>

#include "base/strings.h"
#include "text/probe/arguments.h"
#include "text/probe/conventions.h"
#include "text/probe/round_trip.h"
#include "text/reply/marked_text.h"
#include "text/reply/pattern.h"

namespace hf2q {
namespace {

// A piece of a rendering, with slots for the probes' names and ids, and for a digit that is alone.
std::string as_pattern(std::string_view text) {
  std::string pattern(text);
  for (int index = 0; index < std::ssize(kProbeToolNames); ++index) {
    pattern = replace_all(std::move(pattern), kProbeToolNames[index], kNameSlot);
    pattern = replace_all(std::move(pattern), probe_call(index, "").id, kIdSlot);
  }
  const auto is_in_word = [&](size_t at) {
    return at < pattern.size() &&
           (std::isalnum(static_cast<unsigned char>(pattern[at])) || pattern[at] == '_');
  };
  for (size_t at = 0; (at = pattern.find_first_of("012", at)) != pattern.npos; ++at) {
    if (!is_in_word(at - 1) && !is_in_word(at + 1)) pattern[at] = kIndexSlot[0];
  }
  return pattern;
}

// Cuts the text before a call's arguments at its name. The close is all that follows them.
std::optional<CallForm> form_around(std::string_view text, const FoundArguments& arguments) {
  const std::string lead = as_pattern(text.substr(0, arguments.begin));
  const size_t name = lead.find(kNameSlot);
  if (name == lead.npos) return std::nullopt;
  return CallForm{lead.substr(0, name), lead.substr(name), as_pattern(text.substr(arguments.end))};
}

// The first marker or tag of `open`, and a word that only labels it. Empty if ordinary text could
// start so.
std::string opener_of(std::string_view open, const Tokenizer& tokenizer) {
  open = first_literal(open);
  std::string_view opener = leading_tag(open);
  if (const std::vector<Token> markers = markers_in(tokenizer, open); !markers.empty()) {
    const std::string_view piece = tokenizer.piece(markers.front());
    opener = open.substr(0, open.find(piece) + piece.size());
  }
  if (opener.empty()) return std::string(open.starts_with('<') ? open : "");
  const std::string_view rest = open.substr(opener.size());
  const bool is_label = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz:") == rest.npos;
  return std::string(is_label ? open : opener);
}

class CallLearner {
 public:
  CallLearner(const Probe& probe, const MessageSyntax& messages)
      : probe_(probe), messages_(messages) {}

  std::optional<CallSyntax> learn() {
    if (!learn_form()) {
      syntax_.ids = CallSyntax::Ids::kIndexed;
      if (!learn_form()) return std::nullopt;
    }
    if (!learn_between() || !learn_opener()) return std::nullopt;
    learn_ids();
    syntax_.has_python_literals = syntax_.arguments == CallSyntax::Arguments::kPython;
    if (!passes_round_trips()) {
      syntax_.has_python_literals = true;
      if (syntax_.arguments != CallSyntax::Arguments::kTagged || !passes_round_trips()) {
        return std::nullopt;
      }
    }
    add_call_conventions(syntax_);
    return syntax_;
  }

 private:
  std::vector<ToolCall> calls_with(std::initializer_list<std::string_view> arguments) const {
    std::vector<ToolCall> calls;
    for (const std::string_view one : arguments) {
      calls.push_back(probe_call(static_cast<int>(calls.size()), one, syntax_.ids));
    }
    return calls;
  }

  std::string text_of(const std::vector<ToolCall>& calls) const {
    const Turn caller = {.role = ChatRole::kAssistant, .calls = calls};
    std::string text = generated_text(probe_, messages_.reasoning, caller, kProbeToolNames[0]);
    return has_headers(messages_.answer) ? text : text.substr(leading_blank(text).size());
  }

  bool learn_form() {
    const std::string text = text_of(calls_with({kProbeArguments}));
    const std::optional<FoundArguments> arguments = find_probe_arguments(text);
    const std::optional<CallForm> form = arguments ? form_around(text, *arguments) : std::nullopt;
    if (!form || form->close.find(kNameSlot) != std::string::npos) return false;
    syntax_.form = *form;
    syntax_.arguments = arguments->notation;
    syntax_.tags = arguments->tags;
    return true;
  }

  // False if two calls end in another way than one does, so that one of the two must be wrong.
  bool learn_between() {
    const std::string text = text_of(calls_with({kProbeArguments, kProbeArguments}));
    const std::optional<FoundArguments> first = find_probe_arguments(text);
    const std::string_view rest = std::string_view(text).substr(first ? first->end : text.size());
    const std::optional<FoundArguments> second = find_probe_arguments(rest);
    const std::optional<CallForm> form = second ? form_around(rest, *second) : std::nullopt;
    if (!form || form->head != syntax_.form.head) return true;
    syntax_.between = form->open;
    return form->close == syntax_.form.close;
  }

  // False if nothing would tell a call from an answer.
  bool learn_opener() {
    if (has_headers(messages_.answer)) return true;
    syntax_.opener = opener_of(syntax_.form.open, probe_.index.tokenizer());
    if (syntax_.opener.empty()) return !first_literal(syntax_.form.open).empty();
    const Turn answer = says(ChatRole::kAssistant, "@answer");
    return !in_order(generated_text(probe_, messages_.reasoning, answer, "@answer"),
                     {syntax_.opener});
  }

  void learn_ids() {
    const std::string lead = syntax_.form.open + syntax_.form.head;
    const std::string indexed =
        as_pattern(numbered_call_id(CallSyntax::Ids::kIndexed, kProbeToolNames[0], 0));
    ToolCall call = probe_call(0, kProbeArguments);
    call.id += "_longer";
    if (in_order(lead, {indexed})) {
      syntax_.ids = CallSyntax::Ids::kIndexed;
    } else if (text_of({call}).empty()) {
      syntax_.ids = CallSyntax::Ids::kNineCharacters;
    }
  }

  // A template that escapes or nests values in a way of its own fails these.
  bool passes_round_trips() const {
    constexpr std::string_view kEveryType = R"({"boolean": true, "key_one": "a <b> & \"c\"\nd",
        "key_two": -12, "list": ["e", "f g"], "object": {"h": [false, 1.5], "i": {"j": "k"}}})";
    std::vector<std::vector<ToolCall>> replies = {calls_with({kEveryType}), calls_with({"{}"})};
    if (syntax_.between) replies.push_back(calls_with({"{}", kEveryType}));
    constexpr std::string_view kSchema = R"({"type": "object", "additionalProperties": true,
        "properties": {"key_one": {"type": "string"}}})";
    const RoundTrip round_trip(probe_.index, syntax_, probe_tools(kSchema));
    return std::ranges::all_of(replies, [&](const std::vector<ToolCall>& calls) {
      return round_trip.gives(text_of(calls), calls);
    });
  }

  const Probe& probe_;
  const MessageSyntax& messages_;
  CallSyntax syntax_;
};

bool shows_result_after(const Probe& probe, const Turn& caller, const ToolCall& call) {
  return in_order(probe.render({says(ChatRole::kUser, "@ask"), caller, result_of(call)}),
                  {"@result"});
}

}  // namespace

ToolSupport learn_tools(const Probe& probe, const MessageSyntax& messages) {
  std::vector<Turn> turns = {says(ChatRole::kUser, "@ask")};
  if (probe.dialect.tools_in_system) turns.insert(turns.begin(), {ChatRole::kSystem});
  const std::string prompt = probe.render(turns);
  const bool shows_tools = in_order(prompt, {"@description"});

  if (const std::optional<CallSyntax> syntax = CallLearner(probe, messages).learn()) {
    // A template that shows no tools may be inherited by a model that has never made a call, as
    // with DeepSeek-R1's distillations. Their vocabularies lack its markers.
    const bool is_trained = shows_tools || (syntax->arguments == CallSyntax::Arguments::kJson &&
                                            probe.has_marker(syntax->opener));
    const ToolCall call = probe_call(0, "{}", syntax->ids);
    const Turn caller = {.role = ChatRole::kAssistant, .calls = {call}};
    if (is_trained && shows_result_after(probe, caller, call)) {
      return {*syntax, shows_tools, true, true};
    }
  }
  const std::optional<CallSyntax> syntax =
      shows_tools ? unrendered_call_syntax(prompt, probe.index.tokenizer()) : std::nullopt;
  if (!syntax) return {hermes_syntax()};
  const Turn caller = says(ChatRole::kAssistant, "@answer");
  return {*syntax, true, false, shows_result_after(probe, caller, probe_call(0, "{}"))};
}

}  // namespace hf2q
