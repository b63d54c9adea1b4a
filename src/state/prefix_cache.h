// Snapshots in radix trees, each under the tokens that led to it.
//
// The cache has no memory of its own: its snapshots hold pages and slots of the same pools as
// running sequences, so one budget covers both. Whoever finds a pool empty calls `evict`.
//
// An entry serves a prompt up to the last boundary that they share, or to its end if the prompt has
// all its tokens. What is found and what is dropped never depend on how far two sequences agree
// beyond that; see `boundaries.h`.
//
// Every node but a root has a snapshot or at least two children.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "state/boundaries.h"
#include "state/state_manager.h"

namespace hf2q {

// How many tokens two sequences start with in common.
int common_prefix(std::span<const Token> a, std::span<const Token> b);

// Who may use an entry. Each scope has a tree of its own.
struct CacheScope {
  std::string salt;
  // One request alone, whatever its salt. It has no secret from itself, so it may resume at any
  // token. Such entries must not reach a KvOffload.
  std::optional<uint64_t> owner;
  std::string adapter;  // the identity of the LoRA adapter that computed the state, if any did

  bool operator<(const CacheScope& other) const {
    return std::tie(owner, adapter, salt) < std::tie(other.owner, other.adapter, other.salt);
  }
};

class PrefixCache {
  struct Node;

 public:
  explicit PrefixCache(Boundaries boundaries = {}) : boundaries_(std::move(boundaries)) {}
  PrefixCache(const PrefixCache&) = delete;
  PrefixCache& operator=(const PrefixCache&) = delete;
  ~PrefixCache();

  const Boundaries& boundaries() const { return boundaries_; }

  // `tokens` start with the snapshot's own. Any after those are its guard, which goes no further
  // than the next boundary: a prompt must have them too, so the snapshot's length does not become a
  // boundary. Shorter entries that this one can stand in for are dropped. One that is `passing`
  // need not be saved.
  void insert(const CacheScope& scope, std::span<const Token> tokens, Snapshot snapshot,
              bool passing = false);

  // Valid until the cache changes.
  struct Match {
    const Snapshot* snapshot = nullptr;  // null if `length` is 0
    int length = 0;                      // at which to restore it
    int boundary = 0;                    // up to which the prompt had to agree with the entry
    int seen = 0;  // the last boundary in the tree, though there may be no state to resume it
    Node* entry = nullptr;
  };

  // The longest prefix of `tokens`, up to `max_length`, at which every kind of state can resume.
  Match find(const CacheScope& scope, std::span<const Token> tokens, int max_length);

  // Makes the match's entry the last to be evicted.
  void use(const Match& match);

  // Drops the snapshot that has gone unused the longest. False if there is none.
  bool evict();

  struct Entry {
    CacheScope scope;
    std::vector<Token> tokens;  // with the guard
    Snapshot snapshot;
    uint64_t last_use = 0;  // higher for each insertion or use
  };

  // The one that `evict` would drop. There must be one.
  Entry oldest() const { return entry_of(*by_age_.front()); }

  // Of the `count` oldest, the first whose `last_use` is later than that.
  std::optional<Entry> oldest_after(uint64_t last_use, int count) const;

  // The newest that has been inserted or used since this last gave it.
  std::optional<Entry> take_unsaved();

  int size() const { return static_cast<int>(by_age_.size()); }

 private:
  struct Node {
    Node* parent = nullptr;
    const CacheScope* scope = nullptr;  // a key of `roots_`
    std::vector<Token> edge;            // the tokens since the parent
    int depth = 0;                      // tokens since the root
    std::map<Token, std::unique_ptr<Node>> children;
    std::optional<Snapshot> snapshot;
    std::list<Node*>::iterator age;  // if it has a snapshot
    uint64_t last_use = 0;
    bool unsaved = false;
  };

  // The node on whose edge a walk along `tokens` stops, and after how many tokens.
  static std::pair<Node*, int> descend(Node& root, std::span<const Token> tokens);

  // The nodes with snapshots at or below `top`, outside the subtree `skipped`.
  static std::vector<Node*> entries_below(Node& top, const Node* skipped);

  static Entry entry_of(const Node& node);
  static Node* add_child(Node& parent, std::span<const Token> edge);
  static Node* split(Node& node, int depth);
  int last_boundary(const CacheScope& scope, std::span<const Token> tokens, int length) const;
  void mark_used(Node& node);
  void drop(Node* node);

  Boundaries boundaries_;
  std::map<CacheScope, Node> roots_;  // each has a child
  std::list<Node*> by_age_;           // oldest first
  uint64_t uses_ = 0;
};

}  // namespace hf2q
