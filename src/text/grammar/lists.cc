// Lists whose entries come in any order. The entries that are left are part of the state, so the
// orders are never spelt out: a state is made only for the one that a reply takes.
#include <algorithm>

#include "text/grammar/rule_pool.h"

namespace hf2q {
namespace {

constexpr uint32_t kRequired = 1;
constexpr uint32_t kRepeats = 2;
constexpr int kEqualityShift = 2;

}  // namespace

Rule RulePool::intern_entry(const Entry& entry) {
  const uint32_t flags = (entry.is_required ? kRequired : 0) | (entry.repeats ? kRepeats : 0) |
                         static_cast<uint32_t>(entry.equality) << kEqualityShift;
  return intern({Kind::kEntry, entry.key, entry.rest, flags, entry.forgotten});
}

RulePool::Entry RulePool::entry_of(Rule entry) const {
  const Key& key = node(entry);
  return {{key.first, key.second, (key.minimum & kRequired) != 0, (key.minimum & kRepeats) != 0,
           static_cast<Equality>(key.minimum >> kEqualityShift)},
          key.maximum};
}

std::vector<Rule> RulePool::entries_of(Rule links) const {
  std::vector<Rule> entries;
  for (; links != Rule::kNothing; links = node(links).second) entries.push_back(node(links).first);
  return entries;
}

Rule RulePool::list(const std::vector<ListEntry>& entries, Rule separator, uint32_t minimum,
                    uint32_t maximum) {
  std::vector<Rule> possible;
  bool may_be_empty = minimum == 0;
  for (const ListEntry& entry : entries) {
    may_be_empty &= !entry.is_required;
    if (entry.key != Rule::kNothing && entry.rest != Rule::kNothing) {
      possible.push_back(intern_entry({entry}));
    } else if (entry.is_required) {
      return Rule::kNothing;
    }
  }
  if (!can_fill(possible, minimum, maximum)) return Rule::kNothing;
  return choice({may_be_empty ? Rule::kEmpty : Rule::kNothing,
                 nonempty_list(possible, separator, minimum, maximum)});
}

// If this holds at the start, it holds whichever entries are written, as `open_list` offers them.
bool RulePool::can_fill(const std::vector<Rule>& entries, uint32_t minimum, uint32_t maximum) {
  uint32_t required = 0;
  uint32_t lacking = minimum;
  for (const Rule rule : entries) {
    const Entry entry = entry_of(rule);
    required += entry.is_required;
    if (lacking == 0) continue;
    if (entry.equality == Equality::kNever) {
      lacking -= entry.repeats ? lacking : 1;
    } else if (entry.repeats) {  // if not, its keys are among those of one that does
      lacking -= count_keys(entry.key, entry.equality, lacking);
    }
  }
  return lacking == 0 && minimum <= maximum && required <= maximum;
}

Rule RulePool::nonempty_list(const std::vector<Rule>& entries, Rule separator, uint32_t minimum,
                             uint32_t maximum) {
  if (entries.empty() || maximum == 0) return Rule::kNothing;
  Rule links = Rule::kNothing;
  for (size_t i = entries.size(); i-- > 0;) links = intern({Kind::kLink, entries[i], links});
  return intern({Kind::kList, links, separator, std::max<uint32_t>(minimum, 1), maximum});
}

void RulePool::open_list(Rule list, const Opening& visit) {
  const Key key = node(list);
  const std::vector<Rule> entries = entries_of(key.first);
  uint32_t required = 0;
  for (const Rule entry : entries) required += entry_of(entry).is_required;
  for (const Rule rule : entries) {
    const Entry entry = entry_of(rule);
    const uint32_t still_required = required - entry.is_required;
    if (still_required >= key.maximum) continue;
    const bool may_end = key.minimum == 1 && still_required == 0;
    visit(in_key(entry.key, intern({Kind::kPick, list, rule, may_end}), false), Rule::kEmpty);
  }
}

Rule RulePool::pick_of(Rule text) const {
  return node(text).kind == Kind::kPick ? text : node(text).second;
}

// The bytes of one node follow a leading 1, which tells how many there are.
Rule RulePool::append_to_key(Rule text, uint8_t byte) {
  const Key last = node(text);
  const bool has_room = last.kind == Kind::kKeyBytes && last.maximum >> 24 == 0;
  const uint64_t packed = (has_room ? uint64_t{last.maximum} << 32 | last.minimum : 1) << 8 | byte;
  return intern({Kind::kKeyBytes, has_room ? last.first : text, pick_of(text),
                 static_cast<uint32_t>(packed), static_cast<uint32_t>(packed >> 32)});
}

std::string RulePool::key_text(Rule text) const {
  std::string bytes;
  for (; node(text).kind == Kind::kKeyBytes; text = node(text).first) {
    uint64_t packed = uint64_t{node(text).maximum} << 32 | node(text).minimum;
    for (; packed > 1; packed >>= 8) bytes += static_cast<char>(packed);
  }
  std::reverse(bytes.begin(), bytes.end());
  return bytes;
}

Rule RulePool::in_key(Rule key, Rule text, bool is_forgotten) {
  if (key == Rule::kNothing || key == Rule::kUnsure) return key;
  if (key == Rule::kEmpty) return after_key(text, is_forgotten);
  return intern({Kind::kKey, key, text, is_forgotten});
}

Rule RulePool::in_forgotten_key(Rule key, Rule text) {
  const Rule pick = pick_of(text);
  const Entry entry = entry_of(node(pick).second);
  if (entry.equality == Equality::kNever) return in_key(key, pick, false);
  // This key may be, or may have to become, one of those that were forgotten.
  if (entry.forgotten > 0 &&
      (matches_empty(key) || !has_more_keys_than(key, entry.equality, entry.forgotten))) {
    return Rule::kUnsure;
  }
  return in_key(key, pick, true);
}

Rule RulePool::after_key(Rule text, bool is_forgotten) {
  const Rule pick = pick_of(text);
  const Entry picked = entry_of(node(pick).second);
  if (picked.equality == Equality::kNever) return sequence(picked.rest, pick);

  const Rule used = is_forgotten ? Rule::kNothing : equal_keys(key_text(text), picked.equality);
  bool may_run_out = false;
  const Rule next = after_entry(pick, [&](Entry& entry) {
    if (entry.equality != picked.equality) return;
    if (is_forgotten) {
      may_run_out |= !has_more_keys_than(entry.key, entry.equality, ++entry.forgotten);
    } else {
      entry.key = subtract(entry.key, used);
    }
  });
  return sequence(picked.rest, may_run_out ? Rule::kUnsure : next);
}

// `update`, if there is one, changes each entry that is left.
Rule RulePool::after_entry(Rule pick, const std::function<void(Entry&)>& update) {
  const Key picked = node(pick);
  const Key list = node(picked.first);
  std::vector<Rule> left;
  for (Rule rule : entries_of(list.first)) {
    Entry entry = entry_of(rule);
    if (rule == picked.second && !entry.repeats) continue;
    if (update && entry.equality != Equality::kNever) {
      update(entry);
      if (entry.key == Rule::kNothing && entry.is_required) return Rule::kNothing;
      if (entry.key == Rule::kNothing) continue;
      rule = intern_entry(entry);
    }
    left.push_back(rule);
  }
  const uint32_t maximum = list.maximum == kUnbounded ? kUnbounded : list.maximum - 1;
  const Rule more =
      sequence(list.second, nonempty_list(left, list.second, list.minimum - 1, maximum));
  return choice({picked.minimum != 0 ? Rule::kEmpty : Rule::kNothing, more});
}

std::vector<Rule> RulePool::open_keys(Rule state) const {
  std::vector<Rule> keys;
  while (state != Rule::kNothing) {
    const bool is_choice = node(state).kind == Kind::kChoice;
    Rule head = is_choice ? node(state).first : state;
    state = is_choice ? node(state).second : Rule::kNothing;
    if (node(head).kind == Kind::kSequence) head = node(head).first;
    if (node(head).kind == Kind::kChoice) {
      const std::vector<Rule> inner = open_keys(head);
      keys.insert(keys.end(), inner.begin(), inner.end());
    } else if (node(head).kind == Kind::kKey &&
               entry_of(node(pick_of(node(head).second)).second).equality != Equality::kNever) {
      keys.push_back(node(head).first);
    }
  }
  return keys;
}

}  // namespace hf2q
