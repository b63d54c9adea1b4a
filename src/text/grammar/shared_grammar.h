// A grammar that all the replies of a request walk together, so that its rules, and the states and
// masks that any of them works out, are held once. Any thread may call; calls take turns.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "text/grammar/grammar.h"
#include "text/grammar/token_index.h"

namespace hf2q {

class SharedGrammar {
 public:
  // Where one text has got to. Only its grammar may look inside. Dropping one never waits.
  using Position = std::shared_ptr<Rule>;

  // `index` must outlive the grammar.
  SharedGrammar(const TokenIndex& index, Grammar grammar);
  ~SharedGrammar();

  const TokenIndex& index() const { return index_; }

  // The most that it has held so far; this never waits. It grows with the replies, up to a limit.
  // Work that needs more throws GrammarTooLarge.
  size_t memory_bytes() const { return peak_bytes_; }

  // Makes `fill_mask` throw from now on, and a call that is under way too.
  void cancel() { is_cancelled_ = true; }

  // `root` indexes the grammar's roots.
  Position start(size_t root);
  Position fork(const Position& position);
  bool matches(size_t root, std::string_view text);

  // These two move on and return true, or return false and change nothing.
  bool advance(const Position& position, Token token);
  bool advance(const Position& position, std::string_view bytes);
  bool is_complete(const Position& position);
  void fill_mask(const Position& position, std::span<uint32_t> mask);

 private:
  struct Walker;

  void run(const std::function<void()>& task);
  void install(std::unique_ptr<Walker> walker);
  void drop_old_states();
  Position add_position(Rule state);
  void note_size(size_t more_bytes = 0);
  void check_wanted() const;
  void check_size(size_t bytes, size_t limit) const;

  const TokenIndex& index_;
  const size_t kept_limit_;    // bytes of rules that are still in use
  const size_t growth_limit_;  // and of those that are made on top of them
  std::atomic<bool> is_cancelled_ = false;
  std::atomic<size_t> peak_bytes_ = 0;

  std::mutex mutex_;
  std::unique_ptr<Walker> walker_;
  std::vector<Rule> roots_;
  std::vector<std::weak_ptr<Rule>> positions_;
  size_t kept_bytes_ = 0;
  bool is_spoilt_ = false;  // by an exception
  bool is_masking_ = false;
};

}  // namespace hf2q
