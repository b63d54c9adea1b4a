// The rules of a grammar, each stored once, and what is left of a rule after one more byte (its
// Brzozowski derivative). What is left is a rule again, so a rule is also a parser state: its stack
// is a sequence, and its open alternatives are a choice. States are made only when they are
// reached.
//
// Invariants:
// - Equal rules have equal ids, and a rule's parts have lower ids than it has.
// - A sequence's first part is never a sequence, so that states share their tails.
// - After `extract`, every rule but kNothing matches some text: there are no dead ends.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace hf2q {

// Belongs to the builder or pool that made it.
enum class Rule : uint32_t {
  kNothing,  // matches no text
  kEmpty,    // matches the empty text
};

constexpr uint32_t kUnbounded = UINT32_MAX;

class RulePool {};

}  // namespace hf2q
