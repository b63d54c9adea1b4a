#include "text/reply/pattern.h"

#include <fmt/format.h>

#include "base/strings.h"

namespace hf2q {

std::string_view first_literal(std::string_view pattern) {
  return pattern.substr(0, pattern.find_first_of(kSlots));
}

std::string_view last_literal(std::string_view pattern) {
  return pattern.substr(pattern.find_last_of(kSlots) + 1);
}

std::vector<std::string> spellings_of(std::string_view pattern) {
  std::vector<std::string> spellings = {std::string(pattern)};
  for (const std::string_view id : {", \"id\": \"\x02\"", "[CALL_ID]\x02"}) {
    if (pattern.find(id) != pattern.npos) spellings.push_back(replace_all(spellings[0], id, ""));
  }
  return spellings;
}

std::vector<std::string> opens_of(const CallSyntax& syntax) {
  if (syntax.other_opener.empty()) return {syntax.form.open};
  return {syntax.form.open, syntax.other_opener + syntax.form.open.substr(syntax.opener.size())};
}

std::vector<CallForm> forms_of(const CallSyntax& syntax) {
  std::vector<CallForm> forms = syntax.other_forms;
  for (const std::string& head : spellings_of(syntax.form.head)) {
    for (const std::string& open : opens_of(syntax))
      forms.push_back({open, head, syntax.form.close});
  }
  return forms;
}

std::string name_ends(const CallSyntax& syntax) {
  std::string ends = std::string(kWhiteSpace) + "\"\\<>{}";
  for (const CallForm& form : forms_of(syntax)) {
    const std::string after_name = form.head.substr(kNameSlot.size(), 1);
    if (ends.find(after_name) == ends.npos) ends += after_name;
  }
  return ends;
}

std::string numbered_call_id(CallSyntax::Ids ids, std::string_view name, int index) {
  return ids == CallSyntax::Ids::kIndexed ? fmt::format("functions.{}:{}", name, index)
                                          : fmt::format("call{:05}", index % 100'000);
}

}  // namespace hf2q
