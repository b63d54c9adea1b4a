// Copying a rule to a new pool. This finishes a grammar, since only now is it known which declared
// rules can end or be empty, and it frees the states that a long reply has left behind.
#include <algorithm>

#include "text/grammar/rule_pool.h"

namespace hf2q {

class RulePool::Extraction {
 public:
  Extraction(RulePool& source, RulePool& target, std::span<const Rule> roots)
      : source_(source), target_(target), can_end_(source.size()), can_be_empty_(source.size()) {
    find_needed(roots);
    while (learn_more()) target_.spend(needed_.size() / 16);
  }

  bool can_end(Rule rule) const { return can_end_[index(rule)]; }

  std::vector<Rule> copy_all(std::span<const Rule> roots) {
    copies_.resize(source_.size(), Rule::kNothing);
    for (const Rule rule : needed_) {
      if (can_end_[index(rule)]) copies_[index(rule)] = copy(rule);
    }
    std::vector<Rule> declared;
    for (const Rule rule : needed_) {
      if (source_.node(rule).kind != Kind::kDeclared || !can_end_[index(rule)]) continue;
      target_.define(copy_of(rule), copy_of(body_of(rule)));
      declared.push_back(copy_of(rule));
    }
    // Left recursion shows here, and not in the middle of a reply.
    for (const Rule rule : declared) target_.edges(rule);
    std::vector<Rule> copies;
    for (const Rule root : roots) copies.push_back(copy_of(root));
    return copies;
  }

 private:
  Rule body_of(Rule rule) const { return source_.declared_[source_.node(rule).minimum].body; }
  Rule copy_of(Rule rule) const { return copies_[index(rule)]; }

  void find_needed(std::span<const Rule> roots) {
    std::vector<bool> is_needed(source_.size());
    std::vector<Rule> open(roots.begin(), roots.end());
    while (!open.empty()) {
      const Rule rule = open.back();
      open.pop_back();
      if (is_needed[index(rule)]) continue;
      is_needed[index(rule)] = true;
      needed_.push_back(rule);
      const Node& node = source_.node(rule);
      open.push_back(node.kind == Kind::kDeclared ? body_of(rule) : node.first);
      open.push_back(node.second);
    }
    std::sort(needed_.begin(), needed_.end());
  }

  // Both properties pass from parts to wholes in the same way.
  bool follows(const std::vector<bool>& holds, Rule rule) const {
    const Node& node = source_.node(rule);
    const bool first = holds[index(node.first)];
    const bool second = holds[index(node.second)];
    if (node.kind == Kind::kChoice) return first || second;
    if (node.kind == Kind::kRepeat) return first || node.minimum == 0;
    if (node.kind == Kind::kDeclared) return holds[index(body_of(rule))];
    if (node.kind == Kind::kSequence) return first && second;

    // The rest belong to lists, which know from the start whether they can be empty.
    if (&holds == &can_be_empty_) return node.matches_empty;
    if (node.kind == Kind::kList) return list_can_end(node);
    return node.kind == Kind::kLink || (first && second);
  }

  bool list_can_end(const Node& list) const {
    uint64_t maximum = 0;
    for (const Rule rule : source_.entries_of(list.first)) {
      const Entry entry = source_.entry_of(rule);
      if (!can_end(rule) && entry.is_required) return false;
      if (can_end(rule)) maximum += entry.repeats ? kUnbounded : 1;
    }
    return maximum >= list.minimum;
  }

  bool learn_more() {
    bool has_learnt = false;
    for (const Rule rule : needed_) {
      const Node& node = source_.node(rule);
      const bool ends = node.uses_declared ? follows(can_end_, rule) : rule != Rule::kNothing;
      const bool is_empty = node.uses_declared ? follows(can_be_empty_, rule) : node.matches_empty;
      has_learnt |= ends != can_end_[index(rule)] || is_empty != can_be_empty_[index(rule)];
      can_end_[index(rule)] = ends;
      can_be_empty_[index(rule)] = is_empty;
    }
    return has_learnt;
  }

  Rule copy(Rule rule) {
    const Node& node = source_.node(rule);
    const Rule first = copy_of(node.first);
    const Rule second = copy_of(node.second);
    switch (node.kind) {
      case Kind::kConstant: return rule;
      case Kind::kBytes: return target_.bytes(source_.byte_sets_[node.minimum]);
      case Kind::kSequence: return target_.sequence(first, second);
      case Kind::kChoice:
        // Link by link: sorting the list again at each would take quadratic time.
        if (first == Rule::kNothing) return second;
        return second == Rule::kNothing ? first : target_.intern({Kind::kChoice, first, second});
      case Kind::kRepeat: return target_.repeat(first, node.minimum, node.maximum);
      case Kind::kDeclared: {
        const Rule declared = target_.declare(source_.declared_[node.minimum].name);
        target_.node(declared).matches_empty = can_be_empty_[index(rule)];
        return declared;
      }
      case Kind::kText:
      case Kind::kJsonText:
        return target_.rest_of_text(node.kind, target_.keep_text(source_.texts_[node.minimum]),
                                    node.maximum);
      case Kind::kLink:
        if (first == Rule::kNothing) return second;
        break;
      case Kind::kList:
        if (!target_.can_fill(target_.entries_of(first), node.minimum, node.maximum)) {
          return Rule::kNothing;
        }
        break;
      case Kind::kPick:
      case Kind::kKey:
      case Kind::kKeyBytes:
        if (first == Rule::kNothing || second == Rule::kNothing) return Rule::kNothing;
        break;
      case Kind::kEntry:
      case Kind::kIntersect:
      case Kind::kSubtract:
      case Kind::kMultiple: break;
    }
    const Rule same = target_.intern({node.kind, first, second, node.minimum, node.maximum});
    target_.node(same).life = Life::kAlive;
    return same;
  }

  RulePool& source_;
  RulePool& target_;
  std::vector<Rule> needed_;  // rising, so parts come before wholes
  std::vector<bool> can_end_;
  std::vector<bool> can_be_empty_;
  std::vector<Rule> copies_;
};

std::vector<Rule> RulePool::extract(std::span<const Rule> roots, RulePool& target) {
  target.raw_quote_ = raw_quote_;
  return Extraction(*this, target, roots).copy_all(roots);
}

bool RulePool::can_end(Rule rule) {
  if (!node(rule).uses_declared) return rule != Rule::kNothing;
  return Extraction(*this, *this, {&rule, 1}).can_end(rule);
}

}  // namespace hf2q
