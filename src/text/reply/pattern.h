// A pattern is a piece of a call's syntax, with one byte in place of each thing that varies.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/reply/syntax.h"

namespace hf2q {

inline constexpr std::string_view kNameSlot = "\x01";  // the tool's name
inline constexpr std::string_view kIdSlot = "\x02";    // the call's id, which we replace by our own
inline constexpr std::string_view kIndexSlot = "\x03";  // a count of calls
inline constexpr std::string_view kSlots = "\x01\x02\x03";

// The text before the first slot, and after the last.
std::string_view first_literal(std::string_view pattern);
std::string_view last_literal(std::string_view pattern);

// The pattern itself, and without its id if that is a part that models may leave out.
std::vector<std::string> spellings_of(std::string_view pattern);

// What the template's form may start with.
std::vector<std::string> opens_of(const CallSyntax& syntax);

// The template's form and the model's other forms, in each of their spellings.
std::vector<CallForm> forms_of(const CallSyntax& syntax);

// The bytes that end a tool's name, and that a name therefore cannot hold.
std::string name_ends(const CallSyntax& syntax);

// An id in that style, for the call with this index in a conversation.
std::string numbered_call_id(CallSyntax::Ids ids, std::string_view name, int index);

}  // namespace hf2q
