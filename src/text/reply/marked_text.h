// Marked text is UTF-8 in which each marker token stands between two bytes that UTF-8 never uses.
// So a model that spells out `</think>` in ordinary tokens, to talk about it, does not trigger what
// the token does. In a vocabulary that lacks the token, the spelling is the marker.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/tokenizer/tokenizer.h"

namespace hf2q {

class GrammarMatcher;

constexpr char kMarkerBegin = '\xFF';
constexpr char kMarkerEnd = '\xFE';

// The marker tokens in a piece of syntax, in order.
std::vector<Token> markers_in(const Tokenizer& tokenizer, std::string_view syntax);

std::string marked(const Tokenizer& tokenizer, std::string_view syntax);
std::string unmarked(std::string_view text);

// False if the grammar rules the marked text out. The matcher may then have taken a part of it.
bool try_accept_marked(GrammarMatcher& matcher, const Tokenizer& tokenizer, std::string_view text);

// The size of the longest end of `text` that is the start of `pattern`, but not all of it.
size_t partial_match(std::string_view text, std::string_view pattern);

}  // namespace hf2q
