#include "state/prefix_cache.h"

#include <algorithm>

namespace hf2q {

int common_prefix(std::span<const Token> a, std::span<const Token> b) {
  return static_cast<int>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
}

// Leaf by leaf, since a deep tree would destroy itself recursively.
PrefixCache::~PrefixCache() {
  while (evict()) {
  }
}

void PrefixCache::insert(std::span<const Token> tokens, Snapshot snapshot, bool passing) {
  if (snapshot.length() == 0) return;
  tokens = tokens.first(snapshot.length());
  auto [node, depth] = descend(tokens);
  if (depth < node->depth) node = split(*node, depth);
  if (depth < snapshot.length()) node = add_child(*node, tokens.subspan(depth));

  if (node->snapshot) by_age_.erase(node->age);
  node->snapshot = std::move(snapshot);
  node->age = by_age_.insert(by_age_.end(), node);
  node->unsaved = !passing;

  const int earliest = node->snapshot->earliest();
  for (Node* above = node->parent; above != &root_ && above->depth >= earliest;) {
    Node* const shorter = std::exchange(above, above->parent);
    if (shorter->snapshot && shorter->snapshot->earliest() >= earliest) drop(shorter);
  }
}

PrefixCache::Match PrefixCache::find(std::span<const Token> tokens) {
  auto [node, seen] = descend(tokens);
  for (const Node* searched = nullptr; node != &root_; node = node->parent) {
    const int length = std::min(seen, node->depth);
    if (Node* const found = find_resumable(*node, searched, length)) {
      by_age_.splice(by_age_.end(), by_age_, found->age);
      found->unsaved = true;
      return {.snapshot = &*found->snapshot, .length = length, .seen = seen};
    }
    searched = node;
  }
  return {.seen = seen};
}

bool PrefixCache::evict() {
  if (by_age_.empty()) return false;
  drop(by_age_.front());
  return true;
}

std::optional<PrefixCache::Entry> PrefixCache::take_unsaved() {
  for (auto node = by_age_.rbegin(); node != by_age_.rend(); ++node) {
    if (std::exchange((*node)->unsaved, false)) return entry_of(**node);
  }
  return std::nullopt;
}

PrefixCache::Entry PrefixCache::entry_of(const Node& node) {
  Entry entry{std::vector<Token>(node.depth), *node.snapshot};
  for (const Node* part = &node; part->parent != nullptr; part = part->parent) {
    std::copy(part->edge.begin(), part->edge.end(), entry.tokens.begin() + part->parent->depth);
  }
  return entry;
}

std::pair<PrefixCache::Node*, int> PrefixCache::descend(std::span<const Token> tokens) {
  Node* node = &root_;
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

// A node at or below `top`, outside the subtree `searched`, that can be restored at `length`.
PrefixCache::Node* PrefixCache::find_resumable(Node& top, const Node* searched, int length) {
  std::vector<Node*> pending = {&top};
  while (!pending.empty()) {
    Node* const node = pending.back();
    pending.pop_back();
    if (node->snapshot && node->snapshot->earliest() <= length) return node;
    for (const auto& [token, child] : node->children) {
      if (child.get() != searched) pending.push_back(child.get());
    }
  }
  return nullptr;
}

void PrefixCache::drop(Node* node) {
  by_age_.erase(node->age);
  node->snapshot.reset();
  if (node->children.empty()) {
    const Token key = node->edge.front();
    node = node->parent;
    node->children.erase(key);
  }
  if (node == &root_ || node->snapshot || node->children.size() != 1) return;

  std::unique_ptr<Node> child = std::move(node->children.begin()->second);
  child->edge.insert(child->edge.begin(), node->edge.begin(), node->edge.end());
  child->parent = node->parent;
  std::unique_ptr<Node>& place = node->parent->children.at(node->edge.front());
  place = std::move(child);
}

}  // namespace hf2q
