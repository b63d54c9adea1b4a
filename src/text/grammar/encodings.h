// Rules for the bytes that stand for characters.
#pragma once

#include <string_view>

#include "text/grammar/char_set.h"
#include "text/grammar/rule_pool.h"

namespace hf2q {

Rule byte_string(RulePool& pool, std::string_view bytes);

// One character of the set, in UTF-8.
Rule utf8_character_rule(RulePool& pool, const CharSet& set);

// One character of the set, in every spelling that a JSON string has for it.
Rule json_character_rule(RulePool& pool, const CharSet& set);

// The same between Python's single quotes. Only a line end and a tab have two spellings: they may
// also stand as themselves.
Rule python_character_rule(RulePool& pool, const CharSet& set);

}  // namespace hf2q
