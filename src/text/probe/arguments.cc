#include "text/probe/arguments.h"

#include "base/strings.h"
#include "text/probe/probe.h"

namespace hf2q {
namespace {

std::optional<FoundArguments> find_tagged(std::string_view text) {
  const auto between = [&](std::string_view first, std::string_view second) {
    return text_before(text_after(text, first), second);
  };
  ParameterTags tags;
  std::string_view rest = between("text_one", "key_two");
  const auto take = [&](std::string_view part) {
    rest.remove_prefix(part.size());
    return std::string(part);
  };
  tags.padding = take(leading_blank(rest));
  tags.close = take(leading_tag(rest));
  tags.separator = take(leading_blank(rest));
  tags.open = rest;

  std::string_view before_string = between("key_one", "text_one");
  std::string_view before_number = between("key_two", "7071");
  for (std::string_view* part : {&before_string, &before_number}) {
    if (part->size() <= tags.padding.size() || !part->ends_with(tags.padding)) return std::nullopt;
    part->remove_suffix(tags.padding.size());
  }
  tags.key_close = before_string == before_number ? before_string : before_string.substr(0, 1);
  tags.string_flag = before_string.substr(tags.key_close.size());
  tags.json_flag = before_number.substr(tags.key_close.size());

  rest = text_after(text_after(text, "text_zed"), tags.close);
  take(leading_blank(rest));
  tags.end = take(leading_tag(rest));
  const std::string_view head = text_before(text, "key_one");
  if (tags.close.empty() || tags.open.empty() || tags.end.empty() || !head.ends_with(tags.open)) {
    return std::nullopt;
  }
  return FoundArguments{head.size() - tags.open.size(), text.size() - rest.size(),
                        CallSyntax::Arguments::kTagged, tags};
}

}  // namespace

std::optional<FoundArguments> find_probe_arguments(std::string_view text) {
  using Arguments = CallSyntax::Arguments;
  if (!in_order(text, {"key_one", "text_one", "key_two", "7071", "key_zed", "text_zed"})) {
    return std::nullopt;
  }
  const std::string_view head = text_before(text, "key_one");
  const auto closed_by = [&](char bracket, size_t begin, Arguments notation) {
    const size_t close = text.find(bracket, text.find("text_zed"));
    return close == text.npos ? std::nullopt
                              : std::optional(FoundArguments{begin, close + 1, notation});
  };
  if (head.ends_with('(')) return closed_by(')', head.size(), Arguments::kPython);
  if (head.ends_with('{')) return closed_by('}', head.size() - 1, Arguments::kGemma);
  const size_t brace = head.rfind('{');
  if (brace != head.npos && trim(head.substr(brace + 1)) == "\"") {
    return closed_by('}', brace, Arguments::kJson);
  }
  return find_tagged(text);
}

}  // namespace hf2q
