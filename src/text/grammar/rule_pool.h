// The rules of a grammar, each stored once, and what is left of a rule after one more byte (its
// Brzozowski derivative). What is left is a rule again, so a rule is also a parser state: its stack
// is a sequence, and its open alternatives are a choice. A state is made only when it is reached.
//
// Invariants:
// - Equal rules have equal ids, and a rule's parts have lower ids than it has. Only the body of a
//   declared rule may come later.
// - A sequence's first part is never a sequence, so that states share their tails.
// - Every rule but kNothing matches some text, so there are no dead ends. For rules that use
//   declared ones, this and `matches_empty` hold only in a pool that `extract` has filled.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace hf2q {

// Belongs to the builder or pool that made it.
enum class Rule : uint32_t {
  kNothing,     // matches no text
  kEmpty,       // matches the empty text
  kAnyByte,     // also part of a character or of a marker
  kEverything,  // any bytes at all
};

constexpr uint32_t kUnbounded = UINT32_MAX;

using ByteSet = std::bitset<256>;

class RulePool {
 public:
  struct Edge {
    ByteSet bytes;
    Rule next;
  };

  RulePool();

  Rule bytes(const ByteSet& set);
  Rule byte(uint8_t value) { return bytes(ByteSet().set(value)); }
  Rule sequence(Rule first, Rule second);
  Rule choice(const std::vector<Rule>& options);
  Rule repeat(Rule rule, uint32_t least, uint32_t most);

  // These two take only rules that use no declared rule.
  Rule intersect(Rule first, Rule second);
  Rule subtract(Rule rule, Rule unwanted);

  // Runs of decimal digits whose value `divisor` divides.
  Rule multiple_of(uint32_t divisor);

  Rule declare(std::string name);
  void define(Rule declared, Rule body);

  bool matches_empty(Rule rule) const { return node(rule).matches_empty; }

  // The ways on from a rule. They share no byte, and none leads to kNothing.
  std::span<const Edge> edges(Rule rule);

  Rule after(Rule rule, std::string_view bytes);

  // A rule that allows the same next `horizon` bytes, with any count beyond them left out. The
  // states of a long counted string then all give the same one.
  Rule within_horizon(Rule rule, uint32_t horizon);

  // Copies what `root` needs into the new pool `target`, less any recursion that can never end.
  Rule extract(Rule root, RulePool& target);

  size_t size() const { return nodes_.size(); }

  // All work is counted, and an InputError ends a task that takes too much. The pool is then unfit
  // for use.
  void start_task() { steps_ = 0; }
  void spend(size_t steps);

 private:
  enum class Kind : uint8_t {
    kConstant,
    kBytes,      // `least` indexes `byte_sets_`
    kSequence,   // `first`, then `second`
    kChoice,     // `first` or `second`: a list, in falling order
    kRepeat,     // `first`, from `least` to `most` times
    kIntersect,  // `first` and `second`
    kSubtract,   // `first` but not `second`
    kMultiple,   // digits that take the remainder `least` to a multiple of `most`
    kDeclared,   // `least` indexes `declared_`
  };

  struct Key {
    Kind kind = Kind::kConstant;
    Rule first = Rule::kNothing;
    Rule second = Rule::kNothing;
    uint32_t least = 0;
    uint32_t most = 0;

    bool operator==(const Key&) const = default;
  };

  enum class Life : uint8_t { kUnknown, kAlive, kDead };
  enum class Progress : uint8_t { kNew, kDeriving, kDerived };

  struct Node : Key {
    uint32_t shortest = 0;  // bounds on the bytes of a match, which guide the search for one
    uint32_t longest = kUnbounded;
    bool matches_empty = false;
    bool uses_declared = false;
    Life life = Life::kAlive;  // unknown only for an intersection or difference not yet searched
    Progress progress = Progress::kNew;
    std::vector<Edge> edges;
  };

  struct Declared {
    std::string name;
    Rule body = Rule::kNothing;
  };

  class EdgeUnion;
  class Extraction;

  static size_t index(Rule rule) { return static_cast<size_t>(rule); }
  Node& node(Rule rule) { return nodes_[index(rule)]; }
  const Node& node(Rule rule) const { return nodes_[index(rule)]; }

  Rule intern(const Key& key);
  Node describe(const Key& key) const;
  size_t slot_of(const Key& key) const;

  // An intersection or difference that may match nothing.
  Rule combine(Kind kind, Rule first, Rule second);
  bool is_alive(Rule rule);

  std::vector<Edge> derive(Rule rule);
  std::vector<Edge> derive_combination(Key key);

  std::vector<Node> nodes_;
  std::vector<Rule> slots_;  // an open-addressed hash table over the keys
  std::vector<ByteSet> byte_sets_;
  std::unordered_map<ByteSet, Rule> rule_of_bytes_;
  std::vector<Declared> declared_;
  size_t steps_ = 0;
  int depth_ = 0;
};

}  // namespace hf2q
