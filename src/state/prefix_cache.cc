#include "state/prefix_cache.h"

#include <algorithm>

namespace hf2q {
namespace {

// Ranks the snapshots that an entry of `length` tokens might hold. The same prompt again must
// compute its last token, so it needs one that can resume just before that.
std::pair<bool, int> worth(const Snapshot& snapshot, int length) {
  return {snapshot.earliest() < length && snapshot.length() >= length - 1, snapshot.length()};
}

}  // namespace

int common_prefix(std::span<const Token> a, std::span<const Token> b) {
  return static_cast<int>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
}

// Leaf by leaf, since a deep tree would destroy itself recursively.
PrefixCache::~PrefixCache() {
  while (evict()) {
  }
}

void PrefixCache::insert(const CacheScope& scope, std::span<const Token> tokens, Snapshot snapshot,
                         bool passing) {
  if (snapshot.length() == 0) return;
  const auto root = roots_.try_emplace(scope).first;
  root->second.scope = &root->first;
  auto [node, depth] = descend(root->second, tokens);
  if (depth < node->depth) node = split(*node, depth);
  if (depth < std::ssize(tokens)) node = add_child(*node, tokens.subspan(depth));

  if (!node->snapshot) node->age = by_age_.insert(by_age_.end(), node);
  if (!node->snapshot || worth(snapshot, node->depth) >= worth(*node->snapshot, node->depth)) {
    node->snapshot = std::move(snapshot);
  }
  mark_used(*node);
  node->unsaved |= !passing;

  // An entry that ends elsewhere than at a boundary stays. This one does not take over its end, so
  // whoever made it would see by its loss that this one starts with it.
  const int earliest = node->snapshot->earliest();
  for (Node* above = node->parent; above->parent != nullptr && above->depth >= earliest;) {
    Node* const shorter = std::exchange(above, above->parent);
    if (shorter->snapshot && shorter->snapshot->earliest() >= earliest &&
        last_boundary(scope, tokens, shorter->depth) == shorter->depth) {
      drop(shorter);
    }
  }
}

PrefixCache::Match PrefixCache::find(const CacheScope& scope, std::span<const Token> tokens,
                                     int max_length) {
  const auto root = roots_.find(scope);
  if (root == roots_.end()) return {};
  const auto [deepest, seen] = descend(root->second, tokens);
  Match best{.seen = last_boundary(scope, tokens, seen)};
  const auto consider = [&](Node& entry, int boundary) {
    const int length = std::min({boundary, max_length, entry.snapshot->length()});
    if (length == 0 || length < entry.snapshot->earliest() || length < best.length) return;
    // Of equals, the latest: their order in the tree depends on tokens past the boundary.
    if (length == best.length && entry.last_use <= best.entry->last_use) return;
    best = {&*entry.snapshot, length, boundary, best.seen, &entry};
  };

  for (Node* node = deepest; node->parent != nullptr; node = node->parent) {
    if (node->snapshot && node->depth <= seen) consider(*node, node->depth);
  }
  const int by_whole_entry = best.length;
  const Node* searched = nullptr;
  for (Node* node = deepest; node->parent != nullptr; node = node->parent) {
    const int boundary = last_boundary(scope, tokens, std::min(seen, node->depth));
    const int reach = std::min(boundary, max_length);
    if (reach <= by_whole_entry || reach < best.length) break;
    for (Node* const entry : entries_below(*node, std::exchange(searched, node))) {
      consider(*entry, boundary);
    }
  }
  return best;
}

void PrefixCache::use(const Match& match) {
  if (match.entry == nullptr) return;
  mark_used(*match.entry);
  match.entry->unsaved = true;
}

bool PrefixCache::evict() {
  if (by_age_.empty()) return false;
  drop(by_age_.front());
  return true;
}

std::optional<PrefixCache::Entry> PrefixCache::oldest_after(uint64_t last_use, int count) const {
  for (auto node = by_age_.begin(); node != by_age_.end() && count-- > 0; ++node) {
    if ((*node)->last_use > last_use) return entry_of(**node);
  }
  return std::nullopt;
}

std::optional<PrefixCache::Entry> PrefixCache::take_unsaved() {
  for (auto node = by_age_.rbegin(); node != by_age_.rend(); ++node) {
    if (std::exchange((*node)->unsaved, false)) return entry_of(**node);
  }
  return std::nullopt;
}

PrefixCache::Entry PrefixCache::entry_of(const Node& node) {
  Entry entry{*node.scope, std::vector<Token>(node.depth), *node.snapshot, node.last_use};
  for (const Node* part = &node; part->parent != nullptr; part = part->parent) {
    std::copy(part->edge.begin(), part->edge.end(), entry.tokens.begin() + part->parent->depth);
  }
  return entry;
}

std::pair<PrefixCache::Node*, int> PrefixCache::descend(Node& root, std::span<const Token> tokens) {
  Node* node = &root;
  int depth = 0;
  while (depth == node->depth && depth < std::ssize(tokens)) {
    const auto child = node->children.find(tokens[depth]);
    if (child == node->children.end()) break;
    node = child->second.get();
    depth += common_prefix(node->edge, tokens.subspan(depth));
  }
  return {node, depth};
}

PrefixCache::Node* PrefixCache::add_child(Node& parent, std::span<const Token> edge) {
  std::unique_ptr<Node>& child = parent.children[edge.front()];
  child = std::make_unique<Node>();
  child->parent = &parent;
  child->scope = parent.scope;
  child->edge.assign(edge.begin(), edge.end());
  child->depth = parent.depth + static_cast<int>(edge.size());
  return child.get();
}

// Puts a new node on the edge above `node`.
PrefixCache::Node* PrefixCache::split(Node& node, int depth) {
  Node& parent = *node.parent;
  const int head = depth - parent.depth;
  std::unique_ptr<Node> lower = std::move(parent.children.at(node.edge.front()));
  Node* const middle = add_child(parent, std::span(node.edge).first(head));
  node.edge = {node.edge.begin() + head, node.edge.end()};
  node.parent = middle;
  middle->children[node.edge.front()] = std::move(lower);
  return middle;
}

std::vector<PrefixCache::Node*> PrefixCache::entries_below(Node& top, const Node* skipped) {
  std::vector<Node*> nodes = {&top};
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const auto& [token, child] : nodes[i]->children) {
      if (child.get() != skipped) nodes.push_back(child.get());
    }
  }
  std::erase_if(nodes, [](const Node* node) { return !node->snapshot; });
  return nodes;
}

int PrefixCache::last_boundary(const CacheScope& scope, std::span<const Token> tokens,
                               int length) const {
  return scope.owner ? length : boundaries_.last(tokens, length);
}

void PrefixCache::mark_used(Node& node) {
  by_age_.splice(by_age_.end(), by_age_, node.age);
  node.last_use = ++uses_;
}

void PrefixCache::drop(Node* node) {
  by_age_.erase(node->age);
  node->snapshot.reset();
  node->unsaved = false;
  if (node->children.empty()) {
    const Token key = node->edge.front();
    node = node->parent;
    node->children.erase(key);
  }
  if (node->parent == nullptr) {
    if (node->children.empty()) roots_.erase(roots_.find(*node->scope));
    return;
  }
  if (node->snapshot || node->children.size() != 1) return;

  std::unique_ptr<Node> child = std::move(node->children.begin()->second);
  child->edge.insert(child->edge.begin(), node->edge.begin(), node->edge.end());
  child->parent = node->parent;
  std::unique_ptr<Node>& place = node->parent->children.at(node->edge.front());
  place = std::move(child);
}

}  // namespace hf2q
