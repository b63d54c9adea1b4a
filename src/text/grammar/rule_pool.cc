// Making rules. Each constructor simplifies, which keeps the number of states finite.
#include "text/grammar/rule_pool.h"

#include <algorithm>

namespace hf2q {
namespace {

constexpr size_t kMaxSteps = 8'000'000;
constexpr size_t kMaxRules = 1'000'000;

uint32_t saturate(uint64_t value) {
  return static_cast<uint32_t>(std::min<uint64_t>(value, UINT32_MAX));
}

// The fewest further digits that can make a multiple of a number with this remainder.
uint32_t digits_to_multiple(uint64_t remainder, uint64_t divisor) {
  uint32_t digits = 0;
  for (uint64_t reach = 1; (divisor - remainder) % divisor >= reach; reach *= 10) {
    remainder = remainder * 10 % divisor;
    ++digits;
  }
  return digits;
}

}  // namespace

RulePool::RulePool() : nodes_(3), slots_(1024, Rule::kNothing) {
  node(Rule::kNothing).life = Life::kDead;
  node(Rule::kEmpty).matches_empty = true;
  node(Rule::kEmpty).longest = 0;
  node(Rule::kUnsure).has_forgotten = true;
  node(Rule::kUnsure).life = Life::kUnsure;
  HF2Q_CHECK(bytes(ByteSet().set()) == Rule::kAnyByte);
  HF2Q_CHECK(repeat(Rule::kAnyByte, 0, kUnbounded) == Rule::kEverything);
}

void RulePool::check_limits() {
  unchecked_steps_ = 0;
  if (steps_ > kMaxSteps || nodes_.size() > kMaxRules) {
    throw GrammarTooLarge(
        "the grammar is too large or too ambiguous: the limits are {} steps at a time "
        "and {} states",
        kMaxSteps, kMaxRules);
  }
  if (watcher_) watcher_(memory_bytes());
}

// Nodes count twice, as they are held twice while their vector grows.
size_t RulePool::memory_bytes() const {
  constexpr size_t kHashEntry = 48;
  return 2 * nodes_.size() * sizeof(Node) + heap_bytes_ + slots_.size() * sizeof(Rule) +
         byte_sets_.size() * (3 * sizeof(ByteSet) + kHashEntry) +
         declared_.capacity() * sizeof(Declared) + json_characters_.size() * kHashEntry;
}

size_t RulePool::slot_of(const Key& key) const {
  uint64_t hash = static_cast<uint64_t>(key.kind);
  for (const uint64_t word : {uint64_t{index(key.first)} << 32 | index(key.second),
                              uint64_t{key.minimum} << 32 | key.maximum}) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  const size_t mask = slots_.size() - 1;
  size_t slot = hash & mask;
  while (slots_[slot] != Rule::kNothing && key != node(slots_[slot])) slot = (slot + 1) & mask;
  return slot;
}

RulePool::Node RulePool::describe(const Key& key) const {
  const Node& first = node(key.first);
  const Node& second = node(key.second);
  Node made = {key};
  made.uses_declared = first.uses_declared || second.uses_declared || key.kind == Kind::kDeclared;
  made.has_forgotten = first.has_forgotten || second.has_forgotten;
  switch (key.kind) {
    case Kind::kConstant:
    case Kind::kDeclared:
    case Kind::kText:
    case Kind::kJsonText:
    case Kind::kList:
    case Kind::kLink:
    case Kind::kKeyBytes: break;
    case Kind::kEntry: made.has_forgotten |= key.maximum > 0; break;
    case Kind::kPick: made.matches_empty = key.minimum != 0; break;
    case Kind::kKey: {
      const Node& pick = node(pick_of(key.second));
      made.matches_empty =
          first.matches_empty && matches_empty(node(pick.second).second) && pick.matches_empty;
      made.has_forgotten |= key.minimum != 0;
      break;
    }
    case Kind::kBytes: made.shortest = made.longest = 1; break;
    case Kind::kSequence:
      made.matches_empty = first.matches_empty && second.matches_empty;
      made.shortest = saturate(uint64_t{first.shortest} + second.shortest);
      made.longest = saturate(uint64_t{first.longest} + second.longest);
      break;
    case Kind::kChoice:
      made.matches_empty = first.matches_empty || second.matches_empty;
      made.shortest = std::min(first.shortest, second.shortest);
      made.longest = std::max(first.longest, second.longest);
      break;
    case Kind::kRepeat:
      made.matches_empty = key.minimum == 0;
      made.shortest = saturate(uint64_t{first.shortest} * key.minimum);
      made.longest = saturate(uint64_t{first.longest} * key.maximum);
      break;
    case Kind::kIntersect:
    case Kind::kSubtract: {
      const bool is_intersection = key.kind == Kind::kIntersect;
      made.matches_empty = first.matches_empty && second.matches_empty == is_intersection;
      made.shortest = std::max(first.shortest, is_intersection ? second.shortest : 0);
      made.longest = std::min(first.longest, is_intersection ? second.longest : kUnbounded);
      if (!made.matches_empty)
        made.life = made.shortest > made.longest ? Life::kDead : Life::kUnknown;
      break;
    }
    case Kind::kMultiple:
      made.matches_empty = key.minimum == 0;
      made.shortest = digits_to_multiple(key.minimum, key.maximum);
      break;
  }
  return made;
}

Rule RulePool::intern(const Key& key) {
  spend(1);
  const size_t slot = slot_of(key);
  if (slots_[slot] != Rule::kNothing) return slots_[slot];

  const auto rule = static_cast<Rule>(nodes_.size());
  nodes_.push_back(describe(key));
  slots_[slot] = rule;
  if (2 * nodes_.size() > slots_.size()) {
    slots_.assign(4 * slots_.size(), Rule::kNothing);
    for (size_t i = index(Rule::kAnyByte); i < nodes_.size(); ++i) {
      slots_[slot_of(nodes_[i])] = static_cast<Rule>(i);
    }
  }
  return rule;
}

Rule RulePool::bytes(const ByteSet& set) {
  if (set.none()) return Rule::kNothing;
  const auto [entry, is_new] = rule_of_bytes_.try_emplace(set);
  if (is_new) {
    entry->second = intern({.kind = Kind::kBytes, .minimum = saturate(byte_sets_.size())});
    byte_sets_.push_back(set);
  }
  return entry->second;
}

Rule RulePool::sequence(Rule first, Rule second) {
  if (first == Rule::kNothing || second == Rule::kNothing) return Rule::kNothing;
  if (first == Rule::kEmpty) return second;
  if (second == Rule::kEmpty || first == Rule::kUnsure) return first;

  std::vector<Rule> leading;
  for (; node(first).kind == Kind::kSequence; first = node(first).second) {
    leading.push_back(node(first).first);
  }
  Rule whole = intern({Kind::kSequence, first, second});
  for (size_t i = leading.size(); i-- > 0;) whole = intern({Kind::kSequence, leading[i], whole});
  return whole;
}

Rule RulePool::choice(const std::vector<Rule>& options) {
  if (options.size() == 1) return options.front();
  std::vector<Rule> flat;
  for (Rule option : options) {
    if (option == Rule::kEverything || option == Rule::kUnsure) return option;
    const size_t before = flat.size();
    for (; node(option).kind == Kind::kChoice; option = node(option).second) {
      flat.push_back(node(option).first);
    }
    if (option != Rule::kNothing) flat.push_back(option);
    spend(flat.size() - before);
  }
  if (flat.empty()) return Rule::kNothing;
  std::sort(flat.begin(), flat.end());
  flat.erase(std::unique(flat.begin(), flat.end()), flat.end());
  Rule whole = flat.front();
  for (size_t i = 1; i < flat.size(); ++i) whole = intern({Kind::kChoice, flat[i], whole});
  return whole;
}

Rule RulePool::repeat(Rule rule, uint32_t minimum, uint32_t maximum) {
  if (minimum > maximum) return Rule::kNothing;
  if (maximum == 0 || rule == Rule::kEmpty) return Rule::kEmpty;
  if (rule == Rule::kNothing) return minimum == 0 ? Rule::kEmpty : Rule::kNothing;
  if (matches_empty(rule)) minimum = 0;
  return intern({.kind = Kind::kRepeat, .first = rule, .minimum = minimum, .maximum = maximum});
}

Rule RulePool::combine(Kind kind, Rule first, Rule second) {
  const bool is_intersection = kind == Kind::kIntersect;
  HF2Q_CHECK(!node(second).uses_declared && !(is_intersection && node(first).uses_declared));
  if (first == Rule::kNothing || first == Rule::kUnsure) return first;
  if (second == Rule::kNothing) return is_intersection ? Rule::kNothing : first;
  if (second == Rule::kEverything || second == first) {
    return is_intersection ? first : Rule::kNothing;
  }
  if (first == Rule::kEmpty) {
    return matches_empty(second) == is_intersection ? first : Rule::kNothing;
  }
  return intern({kind, first, second});
}

Rule RulePool::intersect(Rule first, Rule second) {
  const Rule rule = combine(Kind::kIntersect, first, second);
  return is_alive(rule) ? rule : Rule::kNothing;
}

Rule RulePool::subtract(Rule rule, Rule unwanted) {
  // A list takes one key after another from the same rule, which would nest without end.
  if (const Key inner = node(rule); inner.kind == Kind::kSubtract) {
    rule = inner.first;
    unwanted = choice({inner.second, unwanted});
  }
  const Rule rest = combine(Kind::kSubtract, rule, unwanted);
  return is_alive(rest) ? rest : Rule::kNothing;
}

Rule RulePool::multiple_of(uint32_t divisor) {
  HF2Q_CHECK(divisor > 0);
  return intern({.kind = Kind::kMultiple, .maximum = divisor});
}

Rule RulePool::declare(std::string name) {
  declared_.push_back({.name = std::move(name)});
  return intern({.kind = Kind::kDeclared, .minimum = saturate(declared_.size() - 1)});
}

void RulePool::define(Rule declared, Rule body) {
  HF2Q_CHECK(node(declared).kind == Kind::kDeclared);
  declared_[node(declared).minimum].body = body;
}

}  // namespace hf2q
