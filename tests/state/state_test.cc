#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <random>

#include "state/capacity.h"
#include "state/prefix_cache.h"
#include "state/state_manager.h"
#include "support/fake_pools.h"

namespace hf2q {
namespace {

using Kind = StateError::Kind;
using Tokens = std::vector<Token>;

Tokens counting(int length, Token first = 0) {
  Tokens tokens(length);
  std::iota(tokens.begin(), tokens.end(), first);
  return tokens;
}

template <typename Action>
std::optional<Kind> error_of(Action&& action) {
  try {
    action();
  } catch (const StateError& error) {
    return error.kind();
  }
  return std::nullopt;
}

// A manager, and pools that check what every token of every step sees.
struct Rig {
  Rig(const StateLayout& layout, const StateCapacity& capacity, int context)
      : state(layout, capacity, context), pools(layout, capacity) {}

  explicit Rig(const StateLayout& layout = layout_with_every_kind())
      : Rig(layout, capacity_for(layout, {400, 400, 4, 4, 8}), 400) {}

  std::optional<Plan> plan(SequenceId id, int past, const Tokens& tokens, int tentative = 0) {
    return state.plan(std::vector<Append>{{id, past, tokens, tentative}});
  }

  // `wholes` are the chunks' sequences, chunk included.
  void run(const Plan& plan, const std::vector<Tokens>& wholes) {
    const std::vector<uint64_t> digests = pools.run(plan.step);
    for (int row = 0; row < plan.step.row_count(); ++row) {
      const auto seen = std::span(wholes[plan.step.chunk_of_row[row]]);
      ASSERT_EQ(digests[row],
                expected_digest(state.layout(), seen.first(plan.step.index(row) + 1)));
    }
  }

  // Takes the sequence to the end of `whole`.
  bool extend(SequenceId id, const Tokens& whole) {
    const int past = state.length(id);
    std::optional<Plan> planned = plan(id, past, {whole.begin() + past, whole.end()});
    if (!planned) return false;
    run(*planned, {whole});
    state.commit(std::move(*planned));
    return true;
  }

  Snapshot snapshot_of(const Tokens& tokens) {
    const SequenceId id = state.create();
    EXPECT_TRUE(extend(id, tokens));
    Snapshot snapshot = state.snapshot(id);
    state.release(id);
    return snapshot;
  }

  uint64_t bytes_used() const { return state.layout().bytes(state.used()); }

  StateManager state;
  FakePools pools;
};

TEST(Transactions, APlanIsInvisibleUntilItIsCommitted) {
  Rig rig;
  const SequenceId id = rig.state.create();
  std::optional<Plan> first = rig.plan(id, 0, counting(9));
  EXPECT_EQ(rig.state.length(id), 0);
  EXPECT_GT(rig.bytes_used(), 0);
  first.reset();
  EXPECT_EQ(rig.bytes_used(), 0);
  rig.state.commit(*rig.plan(id, 0, counting(9)));
  EXPECT_EQ(rig.state.length(id), 9);
}

TEST(Transactions, EachBadChunkHasItsOwnError) {
  Rig rig;
  const SequenceId id = rig.state.create();
  rig.extend(id, counting(10));
  const uint64_t used = rig.bytes_used();
  EXPECT_EQ(error_of([&] { rig.plan(id, 10, {}); }), Kind::kEmptyChunk);
  EXPECT_EQ(error_of([&] { rig.state.plan({}); }), Kind::kEmptyChunk);
  EXPECT_EQ(error_of([&] { rig.plan(id, 9, {1}); }), Kind::kOutOfOrder);
  EXPECT_EQ(error_of([&] { rig.plan(id, 11, {1}); }), Kind::kOutOfOrder);
  EXPECT_EQ(error_of([&] { rig.plan(id, 0, {1}); }), Kind::kAlreadyStarted);
  EXPECT_EQ(error_of([&] { rig.plan(id, 10, counting(391)); }), Kind::kPastContext);
  EXPECT_EQ(error_of([&] { rig.plan(id, INT32_MAX, {1, 2}); }), Kind::kPastContext);
  const Tokens one = {1};
  EXPECT_EQ(error_of([&] {
              rig.state.plan(std::vector<Append>(2, {id, 10, one}));
            }),
            Kind::kOutOfOrder);
  EXPECT_EQ(rig.bytes_used(), used);
  EXPECT_TRUE(rig.extend(id, counting(400)));
}

TEST(Transactions, ACommitOutOfOrderChangesNoSequence) {
  Rig rig;
  const SequenceId a = rig.state.create();
  const SequenceId b = rig.state.create();
  const Tokens tokens = counting(5);
  Plan both = *rig.state.plan(std::vector<Append>{{a, 0, tokens}, {b, 0, tokens}});
  rig.extend(b, counting(3));
  EXPECT_EQ(error_of([&] { rig.state.commit(both); }), Kind::kOutOfOrder);
  EXPECT_EQ(rig.state.length(a), 0);
  EXPECT_EQ(rig.state.length(b), 3);
}

TEST(Transactions, APlanCommitsOnlyOnce) {
  Rig rig;
  const SequenceId id = rig.state.create();
  const Plan start = *rig.plan(id, 0, {1, 2});
  rig.state.commit(start);
  EXPECT_EQ(error_of([&] { rig.state.commit(start); }), Kind::kAlreadyStarted);
  const Plan next = *rig.plan(id, 2, {3});
  rig.state.commit(next);
  EXPECT_EQ(error_of([&] { rig.state.commit(next); }), Kind::kOutOfOrder);
}

TEST(Transactions, APlanThatFollowsAnotherCommitsOnlyAfterIt) {
  Rig rig;
  const SequenceId id = rig.state.create();
  const Tokens tokens = counting(5);
  const auto following = [&](const Plan& before, int past) {
    return rig.state.plan(std::vector<Append>{{id, past, tokens}}, &before).value();
  };
  Plan first = rig.plan(id, 0, tokens).value();
  EXPECT_EQ(error_of([&] { following(first, 4); }), Kind::kOutOfOrder);
  EXPECT_EQ(error_of([&] { rig.state.commit(following(first, 5)); }), Kind::kOutOfOrder);
  Plan second = following(first, 5);
  EXPECT_EQ(error_of([&] { following(second, 10); }), Kind::kOutOfOrder);
  EXPECT_EQ(rig.state.length(id), 0);

  // Another chunk of the same length takes the place of the one that it followed.
  rig.state.commit(rig.plan(id, 0, counting(5, 7)).value());
  EXPECT_EQ(error_of([&] { rig.state.commit(std::move(second)); }), Kind::kOutOfOrder);
  EXPECT_EQ(rig.state.length(id), 5);
}

TEST(Transactions, AChainOfPlansSeesItsOwnSequenceAndSpoilsNoSnapshot) {
  for (const StateLayout& layout : test_layouts()) {
    Rig rig(layout, capacity_for(layout, {400, 400, 4, 60, 8}), 400);
    const Tokens whole = counting(300);
    const SequenceId id = rig.state.create();
    std::vector<Snapshot> snapshots;
    std::optional<Plan> before;
    for (int past = 0, length = 1; past + length <= 300; past += length, length = past % 11 + 1) {
      const Append append = {id, past, std::span(whole).subspan(past, length)};
      Plan next = rig.state.plan({&append, 1}, before ? &*before : nullptr).value();
      rig.run(next, {whole});
      if (before) rig.state.commit(std::move(*before));
      if (past % 3 == 0) snapshots.push_back(rig.state.snapshot(id));
      before = std::move(next);
    }
    for (const Snapshot& snapshot : snapshots) {
      Tokens other = counting(snapshot.length());
      other.resize(other.size() + 3, 999);
      const SequenceId restored = rig.state.restore(snapshot);
      EXPECT_TRUE(rig.extend(restored, other));
      rig.state.release(restored);
    }
  }
}

TEST(Transactions, APlanHoldsTheStateOfAReleasedSequenceUntilItEnds) {
  Rig rig;
  const SequenceId id = rig.state.create();
  ASSERT_TRUE(rig.extend(id, counting(70)));
  Plan plan = rig.plan(id, 70, {70}).value();
  const uint64_t held = rig.bytes_used();
  rig.state.release(id);
  EXPECT_EQ(rig.bytes_used(), held);
  rig.state.commit(std::move(plan), std::array{kDropped});
  EXPECT_EQ(rig.bytes_used(), 0);
}

TEST(Transactions, PoisonedStateRefusesEveryUse) {
  Rig rig;
  const SequenceId id = rig.state.create();
  const Snapshot snapshot = rig.snapshot_of(counting(4));
  const Plan planned = *rig.plan(id, 0, {1});
  rig.state.poison();
  EXPECT_EQ(error_of([&] { rig.state.commit(planned); }), Kind::kPoisoned);
  EXPECT_EQ(error_of([&] { rig.plan(id, 0, {1}); }), Kind::kPoisoned);
  EXPECT_EQ(error_of([&] { rig.state.create(); }), Kind::kPoisoned);
  EXPECT_EQ(error_of([&] { rig.state.length(id); }), Kind::kPoisoned);
  EXPECT_EQ(error_of([&] { rig.state.snapshot(id); }), Kind::kPoisoned);
  EXPECT_EQ(error_of([&] { rig.state.restore(snapshot); }), Kind::kPoisoned);
}

TEST(Pages, HistoryRowsThatNoLaterStepNeedsGetNone) {
  StateLayout layout;
  layout.add({.width = 8, .retention = {.window = 4, .history_only = true}});
  Rig rig(layout, {.pages = {1}}, 400);
  EXPECT_TRUE(rig.extend(rig.state.create(), counting(400)));
}

TEST(Pages, ASnapshotCopiesNothingAndAWriteCopiesOnePage) {
  Rig rig(test_layouts().front());
  const Snapshot snapshot = rig.snapshot_of(counting(130));
  const SequenceId fork = rig.state.restore(snapshot);
  EXPECT_EQ(rig.state.used().pages[0], 3);
  EXPECT_EQ(rig.plan(fork, 130, {7})->step.page_copies.size(), 1);
  rig.extend(fork, counting(131));
  EXPECT_EQ(rig.state.used().pages[0], 4);
  EXPECT_TRUE(rig.plan(fork, 131, {7})->step.page_copies.empty());
}

TEST(Pages, AChunkGivesSnapshotsOfAnyOfItsLengths) {
  for (const StateLayout& layout : test_layouts()) {
    for (int snapshot_point = 11; snapshot_point <= 200; snapshot_point += 9) {
      Rig rig(layout);
      const SequenceId id = rig.state.create();
      rig.extend(id, counting(10));
      const Tokens chunk = counting(190, 10);
      Plan plan = *rig.state.plan(std::vector<Append>{{id, 10, chunk, 0, {&snapshot_point, 1}}});
      rig.run(plan, {counting(200)});
      const Snapshot snapshot = rig.state.commit(std::move(plan)).at(0).at(0);
      EXPECT_TRUE(rig.extend(id, counting(230)));

      Tokens detour = counting(snapshot_point);
      detour.resize(snapshot_point + 30, 7);
      EXPECT_EQ(snapshot.length(), snapshot_point);
      EXPECT_TRUE(rig.extend(rig.state.restore(snapshot), detour));
    }
  }
}

// Plans, runs, commits, rolls back, forks and evicts at random, in pools that often run out.
class RandomUse {
 public:
  RandomUse(const StateLayout& layout, int seed)
      : rig_(layout, capacity_for(layout, {kContext, 24, 2, 2, 4}), kContext), random_(seed) {}

  void act() {
    const int choice = below(10);
    if (live_.empty() || (choice == 0 && live_.size() < 5)) return start();
    const auto one = std::next(live_.begin(), below(live_.size()));
    if (choice == 1) {
      cache_.insert({.owner = 1}, one->second, rig_.state.snapshot(one->first));
      history_.push_back(one->second);
    } else if (choice == 2 && below(2) == 0) {
      rig_.state.release(one->first);
      live_.erase(one);
    } else {
      step();
    }
  }

  void expect_no_leak() {
    for (const auto& entry : live_) rig_.state.release(entry.first);
    while (cache_.evict()) {
    }
    EXPECT_EQ(rig_.bytes_used(), 0);
    EXPECT_GT(commits_, 50);
    EXPECT_GT(hits_, 0);
  }

 private:
  static constexpr int kContext = 200;

  int below(size_t bound) { return static_cast<int>(random_() % bound); }

  void start() {
    Tokens wanted =
        history_.empty() ? Tokens() : history_[history_.size() - 1 - below(3) % history_.size()];
    if (below(2) == 0) wanted.resize(below(wanted.size() + 1));
    const PrefixCache::Match match = cache_.find({.owner = 1}, wanted, kUnbounded);
    wanted.resize(match.length);
    hits_ += match.length > 0;
    live_[match.snapshot ? rig_.state.restore(*match.snapshot, match.length)
                         : rig_.state.create()] = wanted;
  }

  void step() {
    std::vector<Append> appends;
    std::vector<Tokens> wholes;
    std::vector<std::vector<int>> snapshot_points;
    wholes.reserve(live_.size());
    for (const auto& [id, tokens] : live_) {
      const int past = static_cast<int>(tokens.size());
      const int length = std::min(kContext - past, below(below(2) ? 3 : 20));
      if (length == 0) continue;
      Tokens& whole = wholes.emplace_back(tokens);
      for (int i = 0; i < length; ++i) whole.push_back(below(3));
      const int tentative = below(std::min(length, 3) + 1);
      std::vector<int>& lengths = snapshot_points.emplace_back();
      for (int kept = 1; kept <= length - tentative; ++kept) {
        if (below(24) == 0) lengths.push_back(past + kept);
      }
      appends.push_back({id, past, std::span(whole).last(length), tentative, lengths});
    }
    if (appends.empty()) return;
    const uint64_t used = rig_.bytes_used();
    std::optional<Plan> plan = rig_.state.plan(appends);
    if (!plan) {
      EXPECT_EQ(rig_.bytes_used(), used);
      cache_.evict();
      return;
    }
    rig_.run(*plan, wholes);
    if (below(8) == 0) return;  // it ran, but is not committed

    std::vector<int> kept;
    for (size_t i = 0; i < appends.size(); ++i) {
      kept.push_back(static_cast<int>(appends[i].tokens.size()) - below(appends[i].tentative + 1));
      live_[appends[i].sequence].assign(&wholes[i][0], &wholes[i][0] + appends[i].past + kept[i]);
    }
    const std::vector<std::vector<Snapshot>> snapshots = rig_.state.commit(std::move(*plan), kept);
    ++commits_;
    for (size_t i = 0; i < appends.size(); ++i) {
      ASSERT_EQ(snapshots[i].size(), snapshot_points[i].size());
      for (const Snapshot& snapshot : snapshots[i]) {
        history_.emplace_back(wholes[i].begin(), wholes[i].begin() + snapshot.length());
        cache_.insert({.owner = 1}, history_.back(), snapshot);
      }
    }
  }

  Rig rig_;
  PrefixCache cache_;
  std::mt19937 random_;
  std::map<SequenceId, Tokens> live_;
  std::vector<Tokens> history_;
  int commits_ = 0;
  int hits_ = 0;
};

TEST(Transactions, EveryTokenSeesItsOwnSequenceUnderRandomUse) {
  for (const StateLayout& layout : test_layouts()) {
    for (int seed = 0; seed < 4; ++seed) {
      RandomUse use(layout, seed);
      for (int i = 0; i < 1000 && !HasFailure(); ++i) use.act();
      use.expect_no_leak();
    }
  }
}

TEST(Capacity, TheLeastCarriesOneSequenceToTheEndInAnyChunks) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    StateLayout layout = layout_with_every_kind();
    layout.add({.width = 8, .retention = {1, int(1 + random() % 90), random() % 2 == 0}});
    const Workload workload{int(1 + random() % 300), int(1 + random() % 80)};
    StateManager state(layout, min_capacity(layout, workload), workload.context);
    const SequenceId id = state.create();
    for (int past = 0; past < workload.context; past = state.length(id)) {
      const Tokens chunk(std::min<int>(workload.context - past, 1 + random() % workload.step_rows));
      std::optional<Plan> plan = state.plan(std::vector<Append>{{id, past, chunk}});
      ASSERT_TRUE(plan) << "trial " << trial;
      state.commit(std::move(*plan));
    }
  }
}

TEST(Capacity, ABudgetIsNeverPassedAndIsNearlyAllUsed) {
  const Workload workload{.context = 8192, .step_rows = 64, .sequences = 16, .snapshots = 32};
  for (const StateLayout& layout : test_layouts()) {
    const StateCapacity minimum = min_capacity(layout, workload);
    const uint64_t maximum = layout.bytes(capacity_for(layout, workload));
    EXPECT_FALSE(divide_budget(layout, workload, layout.bytes(minimum) - 1));
    EXPECT_EQ(layout.bytes(*divide_budget(layout, workload, 2 * maximum)), maximum);
    for (uint64_t budget = layout.bytes(minimum); budget < maximum; budget += budget / 7) {
      const StateCapacity capacity = *divide_budget(layout, workload, budget);
      EXPECT_LE(layout.bytes(capacity), budget);
      EXPECT_GE(layout.bytes(capacity), budget * 3 / 5);
      EXPECT_GE(capacity.slots, minimum.slots);
      for (size_t i = 0; i < minimum.pages.size(); ++i)
        EXPECT_GE(capacity.pages[i], minimum.pages[i]);
    }
  }
}

TEST(Capacity, SharedPagesCountOnce) {
  Rig rig(test_layouts().front(), {.pages = {6}}, 400);
  const Snapshot prefix = rig.snapshot_of(counting(256));
  const SequenceId a = rig.state.restore(prefix);
  const SequenceId b = rig.state.restore(prefix);
  using Growths = std::vector<StateManager::Growth>;
  EXPECT_TRUE(rig.state.can_hold(Growths{{a, 320}, {b, 320}}, 64));
  EXPECT_FALSE(rig.state.can_hold(Growths{{a, 320}, {b, 321}}, 64));
  EXPECT_FALSE(rig.state.can_hold(Growths{{a, 320}, {rig.state.create(), 65}}, 64));
}

TEST(PrefixCache, FindsWhatASearchOfEveryEntryFinds) {
  constexpr Token kClosing = 1;
  std::mt19937 random(2);
  const auto random_tokens = [&] {
    Tokens tokens(1 + random() % 24);
    for (Token& token : tokens) token = random() % 6 == 0 ? 1 + random() % 2 : 0;
    return tokens;
  };
  const CacheScope scopes[] = {{}, {"salt"}, {.owner = 1}};
  for (const StateLayout& layout : test_layouts()) {
    Rig rig(layout, capacity_for(layout, {24, 24, 1, 200}), 24);
    PrefixCache cache(Boundaries({kClosing}));
    std::vector<std::pair<Tokens, int>> entries[3];  // with the earliest length of each
    for (int round = 0; round < 180; ++round) {
      const CacheScope& scope = scopes[round % 3];
      const Tokens added = random_tokens();
      Snapshot snapshot = rig.snapshot_of(added);
      entries[round % 3].emplace_back(added, snapshot.earliest());
      cache.insert(scope, added, std::move(snapshot));

      const Tokens wanted = random_tokens();
      const int max_length = static_cast<int>(wanted.size() - random() % 2);
      int best = 0;
      for (const auto& [tokens, earliest] : entries[round % 3]) {
        int shared = common_prefix(tokens, wanted);
        if (!scope.owner && shared < std::ssize(tokens)) {
          while (shared > 0 && tokens[shared - 1] != kClosing) --shared;
        }
        shared = std::min(shared, max_length);
        if (shared >= earliest) best = std::max(best, shared);
      }
      ASSERT_EQ(cache.find(scope, wanted, max_length).length, best);
    }
  }
}

PrefixCache::Match find_in(PrefixCache& cache, const Tokens& tokens) {
  return cache.find({}, tokens, kUnbounded);
}

TEST(PrefixCache, EvictsWhatWasUsedLongestAgo) {
  Rig rig;
  PrefixCache cache;
  for (const Token first : {100, 200, 300}) {
    cache.insert({}, counting(20, first), rig.snapshot_of(counting(20, first)));
  }
  cache.use(find_in(cache, counting(30, 100)));
  cache.evict();
  EXPECT_EQ(find_in(cache, counting(30, 100)).length, 20);
  EXPECT_EQ(find_in(cache, counting(30, 200)).length, 0);
  EXPECT_EQ(find_in(cache, counting(30, 300)).length, 20);
}

TEST(PrefixCache, KeepsAShorterSnapshotOnlyIfTheLongerCannotStandInForIt) {
  for (const bool recurrent : {false, true}) {
    Rig rig(recurrent ? layout_with_every_kind() : test_layouts().front());
    PrefixCache cache;
    for (const int length : {20, 128, 300}) {
      cache.insert({}, counting(length), rig.snapshot_of(counting(length)));
    }
    EXPECT_EQ(cache.size(), recurrent ? 3 : 2);
    EXPECT_EQ(find_in(cache, counting(30)).length, 20);
    EXPECT_EQ(find_in(cache, counting(290)).length, recurrent ? 128 : 256);
    EXPECT_EQ(find_in(cache, counting(290)).seen, 256);
  }
}

TEST(PrefixCache, AGuardedEntryServesOnlyPromptsThatHaveItsGuard) {
  Rig rig;
  PrefixCache cache;
  cache.insert({}, counting(128), rig.snapshot_of(counting(50)));
  EXPECT_EQ(find_in(cache, counting(127)).length, 0);
  EXPECT_EQ(find_in(cache, counting(128)).length, 50);
  for (const int length : {128, 60})
    cache.insert({}, counting(128), rig.snapshot_of(counting(length)));
  EXPECT_EQ(find_in(cache, counting(130)).length, 128);
}

}  // namespace
}  // namespace hf2q
