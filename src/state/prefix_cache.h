// Snapshots in a radix tree, each under the tokens that led to it.
//
// The cache has no memory of its own: its snapshots hold pages and slots of the same pools as
// running sequences, so one budget covers both. Whoever finds a pool empty calls `evict`.
//
// Every node but the root has a snapshot or at least two children.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "state/state_manager.h"

namespace hf2q {

// How many tokens two sequences start with in common.
int common_prefix(std::span<const Token> a, std::span<const Token> b);

class PrefixCache {
 public:
  PrefixCache() = default;
  PrefixCache(const PrefixCache&) = delete;
  PrefixCache& operator=(const PrefixCache&) = delete;
  ~PrefixCache();

  // `tokens` start with the snapshot's own. Shorter snapshots that it can stand in for are dropped.
  // One that is `passing` is about to be dropped in that way itself, so it need not be saved.
  void insert(std::span<const Token> tokens, Snapshot snapshot, bool passing = false);

  struct Match {
    const Snapshot* snapshot = nullptr;  // valid until the cache changes; null if `length` is 0
    int length = 0;                      // at which to restore it
    int seen = 0;  // the longest prefix in the tree, though there may be no state to resume it
  };

  // The longest prefix of `tokens` at which every kind of state can resume. Counts as a use.
  Match find(std::span<const Token> tokens);

  // Drops the snapshot that has gone unused the longest. False if there is none.
  bool evict();

  struct Entry {
    std::vector<Token> tokens;
    Snapshot snapshot;
  };

  // The one that `evict` would drop. There must be one.
  Entry oldest() const { return entry_of(*by_age_.front()); }

  // The newest that has been inserted or used since this last gave it.
  std::optional<Entry> take_unsaved();

  int size() const { return static_cast<int>(by_age_.size()); }

 private:
  struct Node {
    Node* parent = nullptr;
    std::vector<Token> edge;  // the tokens since the parent
    int depth = 0;            // tokens since the root
    std::map<Token, std::unique_ptr<Node>> children;
    std::optional<Snapshot> snapshot;
    std::list<Node*>::iterator age;  // if it has a snapshot
    bool unsaved = false;
  };

  // The node on whose edge a walk along `tokens` stops, and after how many tokens.
  std::pair<Node*, int> descend(std::span<const Token> tokens);

  static Entry entry_of(const Node& node);
  static Node* add_child(Node& parent, std::span<const Token> edge);
  static Node* split(Node& node, int depth);
  static Node* find_resumable(Node& top, const Node* searched, int length);
  void drop(Node* node);

  Node root_;
  std::list<Node*> by_age_;  // oldest first
};

}  // namespace hf2q
