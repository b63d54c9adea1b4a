// Which pages and slots hold each sequence, changed only by transactions:
//
//   std::optional<Plan> plan = state.plan(appends);  // reserves; nothing is visible yet
//   plan->step.output_rows = ...;
//   program.run(plan->step, requests);
//   state.commit(std::move(*plan));                  // or destroy it
//
// A step writes only past the end of a sequence, and never to a page that was shared when it was
// planned, or to a slot that holds state. So a plan that is not committed leaves no trace, whether
// it ran or not.
//
// A plan may follow one that has not been committed, so that its step can be launched while the
// other runs. It can then be committed only after the other. A snapshot that is taken in between
// may share a page with it, but ends before the rows that it writes.
//
// One thread uses a manager, which must outlive its plans and snapshots.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/error.h"
#include "graph/state_layout.h"
#include "graph/step.h"
#include "state/references.h"

namespace hf2q {

using SequenceId = int64_t;

struct Append {
  SequenceId sequence = 0;
  int past = 0;  // the length that the sequence must have; 0 starts it
  std::span<const Token> tokens;
  int tentative = 0;  // how many of the last tokens `commit` may drop
  // Lengths after `past`, and up to the last certain token, at which `commit` gives a snapshot.
  std::span<const int> snapshot_points;
};

class StateError : public Error {
 public:
  enum class Kind { kEmptyChunk, kOutOfOrder, kAlreadyStarted, kPastContext, kPoisoned };

  StateError(Kind kind, const std::string& message) : Error("{}", message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

// Consecutive pages of one sequence in one group.
struct PageRun {
  int first = 0;
  std::vector<Reference> pages;

  int end() const { return first + static_cast<int>(pages.size()); }
};

// A sequence as it was at some length. It keeps that state alive, and copies none of it.
class Snapshot {
 public:
  int length() const { return length_; }

  // It can be restored at any length from this to its own.
  int earliest() const { return earliest_; }

  // It must hold those pages.
  std::span<const Reference> pages(int group, int first, int end) const {
    return std::span(runs_[group].pages).subspan(first - runs_[group].first, end - first);
  }
  const Reference& slot() const { return slot_; }

 private:
  friend class StateManager;

  int length_ = 0;
  int earliest_ = 0;
  std::vector<PageRun> runs_;  // one per group
  Reference slot_;
};

struct SequenceState {
  Snapshot state;
  uint64_t ticket = 0;           // of its latest plan
  uint64_t followed_ticket = 0;  // of the plan that the latest follows, if any

  bool honours(uint64_t plan) const { return plan == ticket || plan == followed_ticket; }
};

// In place of a count of tokens to keep: the chunk's sequence has been released.
constexpr int kDropped = -1;

// A step, and the pages and slots that are reserved for it. It keeps what the step reads and writes
// out of the pools, even if a sequence is released meanwhile.
class Plan {
 public:
  Step step;  // complete but for its outputs; chunk i is append i

 private:
  friend class StateManager;

  struct Reservation {
    SequenceId sequence = 0;
    std::shared_ptr<const SequenceState> held;
    uint64_t ticket = 0;
    int past = 0;
    int certain = 0;
    int length = 0;
    std::vector<int> snapshot_points;
    std::vector<PageRun> runs;       // per group; they replace the sequence's pages from `first` on
    std::map<int, Reference> slots;  // by the length whose state each has
  };

  const Reservation* find(SequenceId sequence) const;

  std::vector<Reservation> reservations_;
};

class StateManager {
 public:
  StateManager(StateLayout layout, const StateCapacity& capacity, int context);
  StateManager(const StateManager&) = delete;
  StateManager& operator=(const StateManager&) = delete;

  SequenceId create();
  void release(SequenceId sequence);
  int length(SequenceId sequence) const;

  // Reserves for all the appends, or gives nothing if the pools lack the room. A sequence's later
  // plan voids its earlier ones, since both would write the same rows, but for the one that it
  // `follows`. That must have no tentative tokens.
  std::optional<Plan> plan(std::span<const Append> appends, const Plan* follows = nullptr);

  // Makes the first kept[i] tokens of chunk i visible, or all of them if `kept` is empty. Only
  // tentative tokens may be left out, unless the chunk is kDropped. If it throws, no sequence has
  // changed. Gives each chunk's snapshots at its snapshot points.
  std::vector<std::vector<Snapshot>> commit(Plan plan, std::span<const int> kept = {});

  Snapshot snapshot(SequenceId sequence) const;

  // A new sequence with the snapshot's first `length` tokens, or all of them.
  SequenceId restore(const Snapshot& snapshot, std::optional<int> length = {});

  // For state that comes from elsewhere: a page, or in kSlotGroup a slot, which is empty if there
  // is none left; and a snapshot of such pages, which must be those that its length calls for.
  Reference take(int group);
  Snapshot assemble(int length, std::vector<PageRun> runs, Reference slot) const;

  // After a device failure. From now on, sequences can only be released.
  void poison() { poisoned_ = true; }

  struct Growth {
    SequenceId sequence = 0;
    int length = 0;
  };

  // Whether these sequences could reach these lengths side by side, in steps of `step_rows`, once
  // every snapshot and other sequence was gone.
  bool can_hold(std::span<const Growth> growths, int step_rows) const;

  const StateLayout& layout() const { return layout_; }

  // The pages and slots of the pools, and those that are out of them.
  StateCapacity capacity() const;
  StateCapacity used() const;

 private:
  class Origin;

  void check_sound() const;
  void check_chunk(int held, int past, int64_t length) const;
  bool reserve_pages(const Origin& origin, int group, Plan::Reservation& reservation, Step& step);
  bool reserve_slots(Plan::Reservation& reservation, Step& step);
  void extend(Snapshot& state, const Plan::Reservation& reservation, int length) const;
  void cut(Snapshot& state, int length) const;

  StateLayout layout_;
  int context_;
  std::vector<CountedPool> page_pools_;
  CountedPool slot_pool_;
  std::map<SequenceId, std::shared_ptr<SequenceState>> sequences_;
  SequenceId last_sequence_ = 0;
  uint64_t last_ticket_ = 0;
  bool poisoned_ = false;
};

}  // namespace hf2q
