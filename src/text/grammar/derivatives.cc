// What is left of a rule after each byte. All 256 are worked out at once, as a few sets.
#include <algorithm>
#include <queue>

#include "base/strings.h"
#include "text/grammar/rule_pool.h"

namespace hf2q {
namespace {

constexpr int kMaxDepth = 400;

// Adds an edge, or widens one that leads to the same rule.
void add_edge(std::vector<RulePool::Edge>& edges, const ByteSet& bytes, Rule next) {
  if (next == Rule::kNothing || bytes.none()) return;
  for (RulePool::Edge& edge : edges) {
    if (edge.next == next) {
      edge.bytes |= bytes;
      return;
    }
  }
  edges.push_back({bytes, next});
}

}  // namespace

// Gathers the edges of alternatives. Where they share a byte, it leads to a choice.
class RulePool::EdgeUnion {
 public:
  explicit EdgeUnion(RulePool& pool) : pool_(pool) {}

  // The edges of `head`, each going on to `tail`.
  void add(Rule head, Rule tail) {
    pool_.spend(1);
    for (const Edge& edge : pool_.edges(head)) add(edge.bytes, pool_.sequence(edge.next, tail));
  }

  void add(ByteSet bytes, Rule next) {
    if (next == Rule::kNothing) return;
    pool_.spend(1 + blocks_.size() / 16);
    for (size_t i = 0; (bytes & covered_).any(); ++i) {
      const ByteSet shared = blocks_[i].bytes & bytes;
      if (shared.none()) continue;
      if (shared != blocks_[i].bytes) {
        pool_.spend(blocks_[i].others.size());
        blocks_.push_back({blocks_[i].bytes ^ shared, blocks_[i].next, blocks_[i].others});
        blocks_[i].bytes = shared;
      }
      blocks_[i].others.push_back(next);
      bytes ^= shared;
    }
    if (bytes.any()) blocks_.push_back({bytes, next});
    covered_ |= bytes;
  }

  std::vector<Edge> finish() {
    std::vector<Edge> edges;
    edges.reserve(blocks_.size());
    for (Block& block : blocks_) {
      if (!block.others.empty()) {
        block.others.push_back(block.next);
        block.next = pool_.choice(block.others);
      }
      add_edge(edges, block.bytes, block.next);
    }
    return edges;
  }

 private:
  struct Block {
    ByteSet bytes;
    Rule next;
    std::vector<Rule> others;
  };

  RulePool& pool_;
  std::vector<Block> blocks_;  // share no byte
  ByteSet covered_;
};

void RulePool::descend() {
  if (++depth_ > kMaxDepth) {
    throw GrammarTooLarge("the grammar is nested more than {} levels deep", kMaxDepth);
  }
}

std::span<const RulePool::Edge> RulePool::edges(Rule rule) {
  if (node(rule).progress == Progress::kDerived) return node(rule).edges;
  // Any other rule that is met again leads on to the declared one that closes the circle.
  if (node(rule).progress == Progress::kDeriving && node(rule).kind == Kind::kDeclared) {
    throw InputError("the rule {} can begin with itself; left recursion is not supported",
                     printable(declared_[node(rule).minimum].name));
  }
  descend();
  node(rule).progress = Progress::kDeriving;
  std::vector<Edge> found = derive(rule);
  --depth_;
  node(rule).progress = Progress::kDerived;
  heap_bytes_ += found.capacity() * sizeof(Edge) + 2 * sizeof(void*);
  node(rule).edges = std::move(found);
  return node(rule).edges;
}

void RulePool::for_each_opening(Rule rule, const Opening& visit) {
  const Key key = node(rule);
  switch (key.kind) {
    case Kind::kSequence:
      for (; node(rule).kind == Kind::kSequence; rule = node(rule).second) {
        visit(node(rule).first, node(rule).second);
        if (!matches_empty(node(rule).first)) return;
      }
      return visit(rule, Rule::kEmpty);
    case Kind::kChoice:
      for (; node(rule).kind == Kind::kChoice; rule = node(rule).second) {
        visit(node(rule).first, Rule::kEmpty);
      }
      return visit(rule, Rule::kEmpty);
    case Kind::kRepeat:
      return visit(key.first, repeat(key.first, key.minimum == 0 ? 0 : key.minimum - 1,
                                     key.maximum == kUnbounded ? kUnbounded : key.maximum - 1));
    case Kind::kDeclared: return visit(declared_[key.minimum].body, Rule::kEmpty);
    case Kind::kText:
    case Kind::kJsonText: return open_text(rule, visit);
    case Kind::kList: return open_list(rule, visit);
    case Kind::kPick: return visit(after_entry(rule, nullptr), Rule::kEmpty);
    case Kind::kKey:  // its own bytes are the caller's to follow
      if (matches_empty(key.first)) visit(after_key(key.second, key.minimum != 0), Rule::kEmpty);
      return;
    default: return;
  }
}

std::vector<RulePool::Edge> RulePool::derive(Rule rule) {
  if (rule == Rule::kUnsure) return {{ByteSet().set(), rule}};
  const Key key = node(rule);
  EdgeUnion all(*this);
  std::vector<Edge> found;
  switch (key.kind) {
    case Kind::kBytes: return {{byte_sets_[key.minimum], Rule::kEmpty}};
    case Kind::kIntersect:
    case Kind::kSubtract:
      for (const Edge& edge : derive_combination(key)) {
        const Life life = search(edge.next);
        if (life == Life::kAlive) found.push_back(edge);
        if (life == Life::kUnsure) add_edge(found, edge.bytes, Rule::kUnsure);
      }
      return found;
    case Kind::kMultiple:
      for (int digit = 0; digit < 10; ++digit) {
        const auto remainder =
            static_cast<uint32_t>((uint64_t{key.minimum} * 10 + digit) % key.maximum);
        add_edge(found, ByteSet().set('0' + digit),
                 intern({.kind = Kind::kMultiple, .minimum = remainder, .maximum = key.maximum}));
      }
      return found;
    case Kind::kKey:
      for (const Edge& edge : edges(key.first)) {
        all.add(edge.bytes, in_forgotten_key(edge.next, key.second));
      }
      break;
    default: break;
  }
  for_each_opening(rule, [&all](Rule head, Rule tail) { all.add(head, tail); });
  return all.finish();
}

std::vector<RulePool::Edge> RulePool::derive_combination(Key key) {
  const std::span<const Edge> seconds = edges(key.second);
  std::vector<Edge> found;
  for (const Edge& first : edges(key.first)) {
    spend(1 + seconds.size() / 16);
    ByteSet alone = first.bytes;
    for (const Edge& second : seconds) {
      const ByteSet shared = first.bytes & second.bytes;
      if (shared.none()) continue;
      add_edge(found, shared, combine(key.kind, first.next, second.next));
      alone ^= shared;
    }
    if (key.kind == Kind::kSubtract) add_edge(found, alone, first.next);
  }
  return found;
}

// Looks for a match, going first where the least text remains, and remembers what it learns.
RulePool::Life RulePool::search(Rule rule) {
  if (node(rule).life != Life::kUnknown) return node(rule).life;

  Life outcome = Life::kDead;
  std::unordered_map<Rule, Rule> reached_from = {{rule, Rule::kNothing}};
  std::priority_queue<std::pair<uint32_t, Rule>> open;
  open.emplace(0, rule);
  while (!open.empty()) {
    Rule at = open.top().second;
    open.pop();
    for (const Edge& edge : derive_combination(node(at))) {
      const Node& next = node(edge.next);
      if (next.life == Life::kAlive) {
        for (; at != Rule::kNothing; at = reached_from[at]) node(at).life = Life::kAlive;
        return Life::kAlive;
      }
      if (next.life == Life::kUnsure) outcome = Life::kUnsure;
      if (next.life == Life::kUnknown && reached_from.emplace(edge.next, at).second) {
        open.emplace(UINT32_MAX - next.shortest, edge.next);
      }
    }
  }
  for (const auto& reached : reached_from) node(reached.first).life = outcome;
  return outcome;
}

// Where the search forgot too much to tell, each byte is tried. Blanks, which lead furthest round,
// come last.
bool RulePool::is_alive(Rule rule) {
  if (search(rule) == Life::kUnsure) {
    descend();
    int byte = UINT8_MAX;
    while (byte >= 0 && after(rule, static_cast<uint8_t>(byte)) == Rule::kNothing) --byte;
    node(rule).life = byte >= 0 ? Life::kAlive : Life::kDead;
    --depth_;
  }
  return node(rule).life == Life::kAlive;
}

Rule RulePool::within_horizon(Rule rule, uint32_t horizon) {
  const bool is_sequence = node(rule).kind == Kind::kSequence;
  const Key head = node(is_sequence ? node(rule).first : rule);
  const Rule tail = is_sequence ? node(rule).second : Rule::kEmpty;
  if (head.kind == Kind::kKey && !matches_empty(head.first)) {
    return sequence(in_forgotten_key(within_horizon(head.first, horizon), head.second), tail);
  }
  if (head.kind != Kind::kRepeat || head.maximum < horizon) return rule;
  return sequence(repeat(head.first, std::min(head.minimum, horizon), kUnbounded), tail);
}

Rule RulePool::after(Rule rule, std::string_view bytes) {
  for (const uint8_t byte : bytes) rule = after(rule, byte);
  return rule;
}

Rule RulePool::after(Rule rule, uint8_t byte) {
  Rule next = Rule::kNothing;
  for (const Edge& edge : edges(rule)) {
    if (edge.bytes[byte]) next = edge.next;
  }
  if (!node(next).has_forgotten) return next;

  const Key key = node(rule);
  if (key.kind == Kind::kSubtract) return subtract(after(key.first, byte), after(key.second, byte));
  std::vector<Rule> options;
  if (key.kind == Kind::kKey) {
    const Rule text = append_to_key(key.second, byte);
    options.push_back(in_key(after(key.first, byte), text, false));
  }
  for_each_opening(
      rule, [&](Rule head, Rule tail) { options.push_back(sequence(after(head, byte), tail)); });
  return choice(options);
}

}  // namespace hf2q
