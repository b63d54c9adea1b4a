#include "state/state_manager.h"

#include <algorithm>

#include "graph/state_memory.h"
#include "state/capacity.h"
#include "state/paging.h"

namespace hf2q {
namespace {

using Kind = StateError::Kind;

void add_rows(Step& step, const Append& append, int32_t slot) {
  const auto chunk = static_cast<int32_t>(step.chunks.size());
  const auto length = static_cast<int32_t>(append.tokens.size());
  step.chunks.push_back(
      {.first_row = step.row_count(), .length = length, .past = append.past, .slot = slot});
  step.tokens.insert(step.tokens.end(), append.tokens.begin(), append.tokens.end());
  for (int i = 0; i < length; ++i) step.positions.push_back(append.past + i);
  step.chunk_of_row.resize(step.tokens.size(), chunk);
  step.save_slots.resize(step.tokens.size(), kNoSlot);
}

// Whether a sequence needs a page at a length of `certain` or more, or at one of `snapshot_points`.
bool is_read_later(const Retention& retention, int page, int certain,
                   std::span<const int> snapshot_points) {
  return page >= first_live_page(retention, certain) ||
         std::any_of(snapshot_points.begin(), snapshot_points.end(), [&](int length) {
           return page >= first_live_page(retention, length) && page < end_page(retention, length);
         });
}

}  // namespace

// What a chunk starts from: a sequence, as it will be once any chunk that it follows is committed.
// It copies no reference, which would make that page shared.
class StateManager::Origin {
 public:
  Origin(const Snapshot& state, const Plan::Reservation* followed)
      : state_(state), followed_(followed) {}

  int length() const { return state_.length_ + (followed_ ? followed_->length : 0); }

  const Reference& page(int group, int number) const {
    const bool is_fresh = followed_ && number >= followed_->runs[group].first;
    const PageRun& run = is_fresh ? followed_->runs[group] : state_.runs_[group];
    return run.pages[number - run.first];
  }

  const Reference& slot() const {
    return followed_ && !followed_->slots.empty() ? followed_->slots.at(length()) : state_.slot_;
  }

 private:
  const Snapshot& state_;
  const Plan::Reservation* followed_;
};

StateManager::StateManager(StateLayout layout, const StateCapacity& capacity, int context)
    : layout_(std::move(layout)), context_(context), slot_pool_(capacity.slots) {
  HF2Q_CHECK(capacity.pages.size() == layout_.groups.size());
  for (const int pages : capacity.pages) page_pools_.emplace_back(pages);
}

const Plan::Reservation* Plan::find(SequenceId sequence) const {
  const auto found = std::ranges::find(reservations_, sequence, &Reservation::sequence);
  return found == reservations_.end() ? nullptr : &*found;
}

SequenceId StateManager::create() {
  Snapshot empty;
  empty.runs_.resize(layout_.groups.size());
  return restore(empty);
}

void StateManager::release(SequenceId sequence) { HF2Q_CHECK(sequences_.erase(sequence) == 1); }

int StateManager::length(SequenceId sequence) const {
  check_sound();
  return sequences_.at(sequence)->state.length_;
}

std::optional<Plan> StateManager::plan(std::span<const Append> appends, const Plan* follows) {
  check_sound();
  if (appends.empty()) throw StateError(Kind::kEmptyChunk, "a step has no chunks");
  Plan plan;
  plan.step.page_tables.resize(layout_.groups.size());
  plan.reservations_.reserve(appends.size());
  const uint64_t ticket = ++last_ticket_;
  for (const Append& append : appends) {
    const std::shared_ptr<SequenceState>& sequence = sequences_.at(append.sequence);
    const Plan::Reservation* followed = follows ? follows->find(append.sequence) : nullptr;
    HF2Q_CHECK(!followed || followed->certain == followed->length);
    if (followed &&
        !(sequence->honours(followed->ticket) && followed->past == sequence->state.length_)) {
      throw StateError(Kind::kOutOfOrder, "a chunk follows one that cannot be committed next");
    }
    const Origin origin(sequence->state, followed);
    check_chunk(origin.length(), append.past, std::ssize(append.tokens));
    if (std::exchange(sequence->ticket, ticket) == ticket) {
      throw StateError(Kind::kOutOfOrder, "a step has two chunks of one sequence");
    }
    sequence->followed_ticket = followed ? followed->ticket : 0;
    const auto length = static_cast<int>(append.tokens.size());
    HF2Q_CHECK(append.tentative >= 0 && append.tentative <= length);
    Plan::Reservation& reservation = plan.reservations_.emplace_back(Plan::Reservation{
        .sequence = append.sequence,
        .held = sequence,
        .ticket = ticket,
        .past = append.past,
        .certain = length - append.tentative,
        .length = length,
        .snapshot_points = {append.snapshot_points.begin(), append.snapshot_points.end()}});
    for (const int snapshot_point : append.snapshot_points) {
      HF2Q_CHECK(snapshot_point > append.past &&
                 snapshot_point <= append.past + reservation.certain);
    }
    add_rows(plan.step, append, origin.slot().number());
    for (int group = 0; group < std::ssize(layout_.groups); ++group) {
      if (!reserve_pages(origin, group, reservation, plan.step)) return std::nullopt;
    }
    if (!reserve_slots(reservation, plan.step)) return std::nullopt;
  }
  return plan;
}

bool StateManager::reserve_pages(const Origin& origin, int group, Plan::Reservation& reservation,
                                 Step& step) {
  const Retention& retention = layout_.groups[group];
  const int past = reservation.past;
  const int end = past + reservation.length;
  PageRun& fresh = reservation.runs.emplace_back(PageRun{.first = end_page(retention, past)});
  const auto take_page = [&] {
    return static_cast<bool>(fresh.pages.emplace_back(Reference::take(page_pools_[group])));
  };

  const int rows = past / retention.tokens_per_row;
  const bool writes_last_page =
      rows % retention.page_rows() != 0 && end / retention.tokens_per_row > rows;
  if (writes_last_page && origin.page(group, fresh.first - 1).shared()) {
    --fresh.first;
    if (!take_page()) return false;
    step.page_copies.push_back({.group = group,
                                .from = origin.page(group, fresh.first).number(),
                                .to = fresh.pages[0].number()});
  }

  while (fresh.end() < end_page(retention, end)) {
    if (retention.history_only && !is_read_later(retention, fresh.end(), past + reservation.certain,
                                                 reservation.snapshot_points)) {
      fresh.pages.emplace_back();
    } else if (!take_page()) {
      return false;
    }
  }

  PageTable& table = step.page_tables[group];
  const int first = first_live_page(retention, past);
  table.origins.push_back(static_cast<int32_t>(table.pages.size()) - first);
  for (int page = first; page < fresh.first; ++page) {
    table.pages.push_back(origin.page(group, page).number());
  }
  for (const Reference& page : fresh.pages) table.pages.push_back(page.number());
  return true;
}

bool StateManager::reserve_slots(Plan::Reservation& reservation, Step& step) {
  if (layout_.recurrent.empty()) return true;
  for (const int snapshot_point : reservation.snapshot_points)
    reservation.slots.try_emplace(snapshot_point);
  // With no token kept, the sequence's own slot has the state.
  for (int kept = std::max(1, reservation.certain); kept <= reservation.length; ++kept) {
    reservation.slots.try_emplace(reservation.past + kept);
  }
  for (auto& [length, slot] : reservation.slots) {
    slot = Reference::take(slot_pool_);
    if (!slot) return false;
    step.save_slots[step.chunks.back().first_row + length - reservation.past - 1] = slot.number();
  }
  return true;
}

std::vector<std::vector<Snapshot>> StateManager::commit(Plan plan, std::span<const int> kept) {
  check_sound();
  HF2Q_CHECK(kept.empty() || kept.size() == plan.reservations_.size());
  const auto count_of = [&](size_t i) {
    return kept.empty() ? plan.reservations_[i].length : kept[i];
  };
  for (size_t i = 0; i < plan.reservations_.size(); ++i) {
    const Plan::Reservation& reservation = plan.reservations_[i];
    if (count_of(i) == kDropped) continue;
    if (!sequences_.contains(reservation.sequence) ||
        !reservation.held->honours(reservation.ticket)) {
      throw StateError(Kind::kOutOfOrder, "a chunk's sequence has moved on since it was planned");
    }
    check_chunk(reservation.held->state.length_, reservation.past, reservation.length);
  }

  std::vector<std::vector<Snapshot>> snapshots(plan.reservations_.size());
  for (size_t i = 0; i < plan.reservations_.size(); ++i) {
    const Plan::Reservation& reservation = plan.reservations_[i];
    const int count = count_of(i);
    if (count == kDropped) continue;
    HF2Q_CHECK(count >= reservation.certain && count <= reservation.length);
    if (count == 0) continue;
    Snapshot& state = sequences_.at(reservation.sequence)->state;
    for (const int snapshot_point : reservation.snapshot_points) {
      extend(snapshots[i].emplace_back(state), reservation, snapshot_point);
    }
    extend(state, reservation, reservation.past + count);
  }
  return snapshots;
}

// Takes the state from before a chunk to a length within it.
void StateManager::extend(Snapshot& state, const Plan::Reservation& reservation, int length) const {
  for (size_t group = 0; group < state.runs_.size(); ++group) {
    PageRun& held = state.runs_[group];
    const PageRun& fresh = reservation.runs[group];
    held.pages.resize(fresh.first - held.first);
    held.pages.insert(held.pages.end(), fresh.pages.begin(), fresh.pages.end());
  }
  if (!reservation.slots.empty()) state.slot_ = reservation.slots.at(length);
  cut(state, length);
}

// Sets the length, and releases the pages that lie past it or behind a window.
void StateManager::cut(Snapshot& state, int length) const {
  state.length_ = length;
  state.earliest_ = earliest_length(layout_, length);
  for (size_t group = 0; group < state.runs_.size(); ++group) {
    const Retention& retention = layout_.groups[group];
    PageRun& run = state.runs_[group];
    const int first = first_live_page(retention, length);
    run.pages.resize(end_page(retention, length) - run.first);
    run.pages.erase(run.pages.begin(), run.pages.begin() + (first - run.first));
    run.first = first;
  }
}

Snapshot StateManager::snapshot(SequenceId sequence) const {
  check_sound();
  return sequences_.at(sequence)->state;
}

SequenceId StateManager::restore(const Snapshot& snapshot, std::optional<int> length) {
  check_sound();
  const int kept = length.value_or(snapshot.length_);
  HF2Q_CHECK(kept >= snapshot.earliest_ && kept <= snapshot.length_);
  const auto sequence = std::make_shared<SequenceState>(SequenceState{snapshot});
  cut(sequence->state, kept);
  sequences_[++last_sequence_] = sequence;
  return last_sequence_;
}

Reference StateManager::take(int group) {
  return Reference::take(group == kSlotGroup ? slot_pool_ : page_pools_[group]);
}

Snapshot StateManager::assemble(int length, std::vector<PageRun> runs, Reference slot) const {
  Snapshot state;
  state.runs_ = std::move(runs);
  state.slot_ = std::move(slot);
  cut(state, length);
  return state;
}

bool StateManager::can_hold(std::span<const Growth> growths, int step_rows) const {
  Workload workload{.step_rows = step_rows, .sequences = static_cast<int>(growths.size())};
  for (const Growth& growth : growths) workload.context = std::max(workload.context, growth.length);
  const StateCapacity maximum = capacity_for(layout_, workload);

  for (size_t group = 0; group < layout_.groups.size(); ++group) {
    const int capacity = page_pools_[group].capacity();
    if (maximum.pages[group] <= capacity) continue;
    const Retention& retention = layout_.groups[group];
    if (retention.window != kUnbounded) return false;
    // Full pages may be shared, so count each of them once.
    std::vector<bool> counted(capacity);
    int64_t needed = 0;
    for (const Growth& growth : growths) {
      const Snapshot& state = sequences_.at(growth.sequence)->state;
      const int full = full_pages(retention, state.length_);
      needed += end_page(retention, growth.length) - full;
      for (const Reference& page : std::span(state.runs_[group].pages).first(full)) {
        needed += !counted[page.number()];
        counted[page.number()] = true;
      }
    }
    if (needed > capacity) return false;
  }
  return maximum.slots <= slot_pool_.capacity();
}

StateCapacity StateManager::capacity() const {
  StateCapacity capacity{.slots = slot_pool_.capacity()};
  for (const CountedPool& pool : page_pools_) capacity.pages.push_back(pool.capacity());
  return capacity;
}

StateCapacity StateManager::used() const {
  StateCapacity used{.slots = slot_pool_.used()};
  for (const CountedPool& pool : page_pools_) used.pages.push_back(pool.used());
  return used;
}

void StateManager::check_sound() const {
  if (poisoned_) throw StateError(Kind::kPoisoned, "the state was lost when the device failed");
}

void StateManager::check_chunk(int held, int past, int64_t length) const {
  if (length == 0) throw StateError(Kind::kEmptyChunk, "a chunk has no tokens");
  if (past + length > context_) {
    throw StateError(Kind::kPastContext, fmt::format("{} tokens after {} pass the context of {}",
                                                     length, past, context_));
  }
  if (past == 0 && held > 0) {
    throw StateError(Kind::kAlreadyStarted,
                     fmt::format("a chunk starts a sequence that has {} tokens already", held));
  }
  if (past != held) {
    throw StateError(Kind::kOutOfOrder,
                     fmt::format("a chunk follows {} tokens, but its sequence has {}", past, held));
  }
}

}  // namespace hf2q
