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
//
// A list remembers the keys that it has had, so each text of a key is a state of its own: far too
// many for a mask to visit. So `after` records the text, and `edges` forgets it. Where what was
// forgotten could change the answer, an edge leads to kUnsure, and only `after` can tell.
#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/error.h"

namespace hf2q {

// Belongs to the builder or pool that made it.
enum class Rule : uint32_t {
  kNothing,     // matches no text
  kEmpty,       // matches the empty text
  kUnsure,      // only where an edge leads: see above
  kAnyByte,     // also part of a character or of a marker
  kEverything,  // any bytes at all
};

constexpr uint32_t kUnbounded = UINT32_MAX;

using ByteSet = std::bitset<256>;

class GrammarTooLarge : public InputError {
 public:
  using InputError::InputError;
};

// When two keys of a list are the same key.
enum class Equality : uint8_t {
  kNever,
  kBytes,
  kJsonString,  // whatever their escapes
  kNumber,      // whatever their zeros; they may have no exponent
  kJsonValue,   // arrays and objects, whatever their blanks, spellings and order of keys
  kRawValue,    // the same, with bare keys, and with strings unescaped between raw quotes
};

// A member of an object or an item of an array: a key, and then the rest. The two together may not
// be empty, and only a key that is an array or an object may use a declared rule.
struct ListEntry {
  Rule key = Rule::kEmpty;
  Rule rest = Rule::kEmpty;
  bool is_required = false;
  bool repeats = false;                  // or else it comes at most once
  Equality equality = Equality::kNever;  // no two keys of the same kind of equality are equal
};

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
  Rule repeat(Rule rule, uint32_t minimum, uint32_t maximum);

  // These two take only rules that use no declared rule, but for the first of a difference once
  // `extract` has filled the pool.
  Rule intersect(Rule first, Rule second);
  Rule subtract(Rule rule, Rule unwanted);

  // Runs of decimal digits whose value `divisor` divides.
  Rule multiple_of(uint32_t divisor);

  // From `minimum` to `maximum` entries in any order, with separators between them. Of the entries
  // whose keys are compared, those that repeat share no key, and have all the keys of the others.
  Rule list(const std::vector<ListEntry>& entries, Rule separator, uint32_t minimum,
            uint32_t maximum);

  // The one text of `quote` is what stands around strings for Equality::kRawValue.
  void set_raw_quote(Rule quote) { raw_quote_ = shortest_match(quote); }

  // Every way to write the character inside a JSON string.
  Rule json_character(char32_t code);

  Rule declare(std::string name);
  void define(Rule declared, Rule body);

  bool matches_empty(Rule rule) const { return node(rule).matches_empty; }

  // The ways on from a rule. They share no byte, and none leads to kNothing.
  std::span<const Edge> edges(Rule rule);

  Rule after(Rule rule, std::string_view bytes);

  // A rule with the same edges for the next `horizon` bytes, which leaves out any count beyond them
  // and the text of a key. The states of a long string then all give the same one.
  Rule within_horizon(Rule rule, uint32_t horizon);

  // What may come next of each compared key that the state is in the middle of. The state takes all
  // that these do.
  std::vector<Rule> open_keys(Rule state) const;

  // Copies what `roots` need into the new pool `target`, less any recursion that can never end.
  std::vector<Rule> extract(std::span<const Rule> roots, RulePool& target);

  // Whether the rule is more than such recursion.
  bool can_end(Rule rule);

  size_t size() const { return nodes_.size(); }
  size_t memory_bytes() const;

  // All work is counted, and GrammarTooLarge ends a task that takes too much. After any exception,
  // the pool is fit only for `extract`.
  void start_task() { steps_ = 0; }
  void spend(size_t steps) {
    steps_ += steps;
    if ((unchecked_steps_ += steps) >= kStepsPerCheck) check_limits();
  }

  // Is called several times a millisecond of work with `memory_bytes`, and may throw.
  void watch(std::function<void(size_t)> watcher) { watcher_ = std::move(watcher); }

 private:
  static constexpr size_t kStepsPerCheck = 8192;

  enum class Kind : uint8_t {
    kConstant,
    kBytes,      // `minimum` indexes `byte_sets_`
    kSequence,   // `first`, then `second`
    kChoice,     // `first` or `second`: a list, in falling order
    kRepeat,     // `first`, from `minimum` to `maximum` times
    kIntersect,  // `first` and `second`
    kSubtract,   // `first` but not `second`
    kMultiple,   // digits that take the remainder `minimum` to a multiple of `maximum`
    kDeclared,   // `minimum` indexes `declared_`
    kText,       // `texts_[least]` from byte `maximum` on
    kJsonText,   // the same, with its characters in any of JSON's spellings
    kList,       // `minimum` (at least 1) to `maximum` of the links `first`, separated by `second`
    kPick,  // what follows the entry `second` in the list `first`; `minimum` if it may end there
    kKey,   // `first`, the rest of a key, then what follows the kPick or kKeyBytes `second`;
            // `minimum` if its text is forgotten
    // These are only parts of the last three.
    kLink,   // the entry `first`, before the links `second`
    kEntry,  // the key `first` and the rest `second`; `minimum` has its flags, and `maximum` keys
             // are forgotten
    kKeyBytes,  // up to 7 bytes packed in `minimum` and `maximum`, after `first`, in a key of the
                // kPick `second`
  };

  struct Key {
    Kind kind = Kind::kConstant;
    Rule first = Rule::kNothing;
    Rule second = Rule::kNothing;
    uint32_t minimum = 0;
    uint32_t maximum = 0;

    bool operator==(const Key&) const = default;
  };

  enum class Life : uint8_t { kUnknown, kAlive, kDead, kUnsure };
  enum class Progress : uint8_t { kNew, kDeriving, kDerived };

  struct Node : Key {
    uint32_t shortest = 0;  // bounds on the bytes of a match, which guide the search for one
    uint32_t longest = kUnbounded;
    bool matches_empty = false;
    bool uses_declared = false;
    bool has_forgotten = false;
    Life life = Life::kAlive;  // unknown only for an intersection or difference not yet searched
    Progress progress = Progress::kNew;
    std::vector<Edge> edges;
  };

  struct Declared {
    std::string name;
    Rule body = Rule::kNothing;
  };

  struct Entry : ListEntry {
    uint32_t forgotten = 0;  // keys that it should no longer take, but does
  };

  // One way for a rule to begin.
  using Opening = std::function<void(Rule head, Rule tail)>;

  class EdgeUnion;
  class EqualValues;
  class Extraction;

  static size_t index(Rule rule) { return static_cast<size_t>(rule); }
  Node& node(Rule rule) { return nodes_[index(rule)]; }
  const Node& node(Rule rule) const { return nodes_[index(rule)]; }

  Rule intern(const Key& key);
  Node describe(const Key& key) const;
  size_t slot_of(const Key& key) const;

  // An intersection or difference that may match nothing.
  Rule combine(Kind kind, Rule first, Rule second);
  Life search(Rule rule);
  bool is_alive(Rule rule);

  void check_limits();
  void descend();  // counts a level of recursion in `depth_`

  void for_each_opening(Rule rule, const Opening& visit);
  std::vector<Edge> derive(Rule rule);
  std::vector<Edge> derive_combination(Key key);
  Rule after(Rule rule, uint8_t byte);

  // In lists.cc.
  Rule intern_entry(const Entry& entry);
  Entry entry_of(Rule entry) const;
  std::vector<Rule> entries_of(Rule links) const;
  Rule nonempty_list(const std::vector<Rule>& entries, Rule separator, uint32_t minimum,
                     uint32_t maximum);
  bool can_fill(const std::vector<Rule>& entries, uint32_t minimum, uint32_t maximum);
  void open_list(Rule list, const Opening& visit);
  Rule pick_of(Rule text) const;
  Rule append_to_key(Rule text, uint8_t byte);
  std::string key_text(Rule text) const;
  Rule in_key(Rule key, Rule text, bool is_forgotten);
  Rule in_forgotten_key(Rule key, Rule text);
  Rule after_key(Rule text, bool is_forgotten);
  Rule after_entry(Rule pick, const std::function<void(Entry&)>& update);

  // In distinct_keys.cc.
  uint32_t keep_text(const std::string& text);
  Rule rest_of_text(Kind kind, uint32_t text, uint32_t offset);
  void open_text(Rule rule, const Opening& visit);
  Rule equal_keys(const std::string& text, Equality equality);
  bool has_more_keys_than(Rule keys, Equality equality, uint32_t count);
  uint32_t count_keys(Rule keys, Equality equality, uint32_t maximum);
  std::string shortest_match(Rule rule);
  Rule equal_numbers(std::string_view text);

  // In equal_values.cc.
  Rule equal_values(std::string_view text, Equality equality);
  bool has_more_values_than(Rule values, uint32_t count);

  std::vector<Node> nodes_;
  std::vector<Rule> slots_;  // an open-addressed hash table over the keys
  std::vector<ByteSet> byte_sets_;
  std::unordered_map<ByteSet, Rule> rule_of_bytes_;
  std::vector<Declared> declared_;
  std::unordered_map<char32_t, Rule> json_characters_;
  std::vector<std::string> texts_;  // of keys: far smaller than a rule for each character
  std::unordered_map<std::string, uint32_t> index_of_text_;
  std::string raw_quote_;
  std::function<void(size_t)> watcher_;
  size_t heap_bytes_ = 0;  // of edges and texts
  size_t steps_ = 0;
  size_t unchecked_steps_ = 0;
  int depth_ = 0;
  bool is_counting_values_ = false;
};

}  // namespace hf2q
