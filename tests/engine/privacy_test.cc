// What one client can learn of another's tokens from the counts and the work of its own requests.
//
// Most tests run the same requests beside two victims. The guesses are at the first one's secret,
// and right for ever more of it. Nothing that can be seen may tell the two apart.
#include <random>

#include "engine/fake_model.h"
#include "support/files.h"

namespace hf2q {
namespace {

constexpr Token kClosing = 11;
constexpr Workload kWide{.context = 500, .step_rows = 48, .sequences = 4, .snapshots = 100};

Tokens words(int length, uint64_t seed) { return some_tokens(length, seed, kClosing); }

// The secret begins long enough after the boundary at 256 to be worth fetching.
const Tokens kKnown = words(99, 1) + Tokens{kClosing} + words(230, 2);
const Tokens kVictims[] = {kKnown + Tokens{0} + words(40, 3), kKnown + Tokens{1} + words(40, 3)};
const int kWhole = static_cast<int>(kVictims[0].size());

Tokens first_of(const Tokens& tokens, int count) {
  return {tokens.begin(), tokens.begin() + count};
}

// Right for `length` tokens. It then ends, or goes on wrongly.
GenerationRequest guess(int length, int more = 0) {
  const Tokens wrong(more, (kVictims[0][std::min(length, kWhole - 1)] + 2) % kClosing);
  return request_for(first_of(kVictims[0], length) + wrong, 1);
}

SchedulerOptions caching(KvOffloadOptions offload = {}) {
  return {.prefix_cache = true, .offload = std::move(offload), .closing_tokens = {kClosing}};
}

using Trace = std::vector<uint64_t>;

void note(Trace& trace, const Driver& driver) {
  const EngineStatistics now = driver.scheduler.statistics();
  trace.insert(trace.end(), {now.cached_tokens, now.fetched_tokens, now.steps, now.state_bytes_used,
                             static_cast<uint64_t>(now.cached_prefixes),
                             static_cast<uint64_t>(program_of(driver.model).rows_computed)});
}

TEST(Privacy, GuessesLearnNothingWhetherTheVictimRunsOrHasEndedOrWasCancelled) {
  for (const StateLayout& layout : test_layouts()) {
    for (int seed = 0; seed < 6; ++seed) {
      const auto trace_beside = [&](const Tokens& victim) {
        std::mt19937 random(seed);
        Driver driver(fake_model(layout, kWide), caching());
        const Heard& heard = driver.add(request_for(victim, 3));
        // 7 steps end within the secret.
        for (int steps = seed % 3 == 0 ? 0 : 7; steps > 0; --steps) driver.scheduler.step();
        if (seed % 3 == 1) driver.scheduler.cancel(heard.id);
        Trace trace;
        for (int length = 330; length < kWhole; length += length < 338 ? 1 : 8) {
          driver.add(guess(length, random() % 2 * 20));
          for (int steps = random() % 4; steps > 0; --steps) driver.scheduler.step();
          note(trace, driver);
        }
        driver.finish();
        note(trace, driver);
        return trace;
      };
      EXPECT_EQ(trace_beside(kVictims[0]), trace_beside(kVictims[1])) << seed;
    }
  }
}

TEST(Privacy, GuessesLearnNothingFromTheDiskAfterARestartOrFromHostMemory) {
  for (const StateLayout& layout : test_layouts()) {
    for (const bool on_disk : {false, true}) {
      const auto cached_beside = [&](const Tokens& victim, const GenerationRequest& request) {
        const TemporaryFolder folder;
        std::optional<Driver> driver;
        const auto restart = [&] {
          KvOffloadOptions offload;
          (on_disk ? offload.disk : offload.host) =
              on_disk ? make_disk_store(folder.path(), 1 << 24) : make_memory_store(1 << 24);
          driver.emplace(fake_model(layout, {.context = 500, .step_rows = 400, .snapshots = 2}),
                         caching(std::move(offload)));
        };
        restart();
        driver->run(request_for(victim, 3));
        if (on_disk) {
          driver->scheduler.flush();
          restart();
        } else {
          for (int i = 0; i < 16; ++i) driver->run(request_for(words(250, 10 + i), 1));
        }
        const int cached = driver->cached_for(request);
        EXPECT_EQ(driver->scheduler.statistics().fetched_tokens,
                  cached - cached % kBoundaryInterval);
        return cached;
      };
      const int blind = cached_beside(kVictims[1], guess(331, 20));
      for (const int length : {331, kWhole - 1}) {
        EXPECT_EQ(cached_beside(kVictims[0], guess(length, 20)), blind);
      }
      EXPECT_EQ(cached_beside(kVictims[0], guess(kWhole)), kWhole - 1);
    }
  }
}

TEST(Privacy, APrefixIsReusedUpToAClosingTokenAMultipleOf128OrTheEnd) {
  for (const auto& [right, cached] : {std::pair{99, 0},
                                      {100, 100},
                                      {127, 100},
                                      {128, 128},
                                      {kWhole - 1, 256},
                                      {kWhole, kWhole}}) {
    Driver driver(fake_model(test_layouts().front(), kWide), caching());
    driver.run(request_for(kVictims[0], 1));
    EXPECT_EQ(driver.cached_for(guess(right, 5)), cached);
  }
}

TEST(Privacy, ARightGuessThatWasThereFirstIsNeitherDroppedNorKeptLonger) {
  for (const StateLayout& layout : test_layouts()) {
    const GenerationRequest later = request_for(words(120, 9), 1);
    const auto is_cached = [&](const GenerationRequest& request, int fillers) {
      Driver driver(fake_model(layout, {.context = 400, .step_rows = 400, .snapshots = 8}),
                    caching());
      for (const GenerationRequest& each : {guess(331), later, guess(kWhole)}) driver.run(each);
      for (int i = 0; i < fillers; ++i) driver.run(request_for(words(380, 10 + i), 1));
      return driver.cached_for(request) == std::ssize(request.prompt) - 1;
    };
    EXPECT_TRUE(is_cached(guess(331), 0));
    int fillers = 1;
    while (is_cached(later, fillers)) ++fillers;
    EXPECT_FALSE(is_cached(guess(331), fillers));
  }
}

TEST(Privacy, TakingASlotFromAReplyAddsNoBoundaryToIt) {
  for (const StateLayout& layout : test_layouts()) {
    GenerationRequest choice = request_for(words(40, 1), 60);
    choice.sampling.logit_bias = {{kClosing, -100}};
    choice.group = 1;
    const Tokens whole = choice.prompt + expected_reply(layout, choice);
    Driver driver(fake_model(layout, kWide), caching());
    for (int i = 0; i < 4; ++i) driver.add(choice);
    for (int i = 0; i < 20; ++i) driver.scheduler.step();
    EXPECT_LE(driver.run(request_for(first_of(whole, 90), 1)).end->cached_tokens, 40);
  }
}

TEST(Privacy, ASaltEndsTheConfirmingOfAWholePrompt) {
  for (const StateLayout& layout : test_layouts()) {
    Driver driver(fake_model(layout, kWide), caching());
    GenerationRequest request = guess(kWhole);
    for (const int cached : {0, kWhole - 1}) {
      for (const char* salt : {"a", "", "b"}) {
        request.cache_salt = salt;
        driver.add(request);
      }
      driver.scheduler.step();
      EXPECT_EQ(driver.scheduler.statistics().waiting, 0);
      driver.finish();
      for (auto heard = driver.heard.end() - 3; heard != driver.heard.end(); ++heard) {
        EXPECT_EQ(heard->end->cached_tokens, cached);
      }
    }
  }
}

TEST(Privacy, ADraftModelSharesOnlyPromptsAndOnlyWithinASalt) {
  for (const StateLayout& layout : test_layouts()) {
    const Tokens prompt = words(40, 1);
    const Tokens reply = words(30, 2);
    const auto rows_read_for = [&](const Tokens& tokens, std::string_view salt) {
      CompiledModel model = fake_model(layout, {400, 100, 2, 100});
      const FakeProgram& program = program_of(model);
      const std::unique_ptr<Drafter> drafter = make_model_drafter(std::move(model));
      const SamplingOptions greedy{.temperature = 0};
      for (int length = 1; length <= 30; ++length) {
        const Tokens so_far = prompt + first_of(reply, length);
        drafter->propose(std::vector<DraftRequest>{{so_far, &greedy, 1, 1, 40}}, {});
      }
      const int before = program.rows_computed;
      EXPECT_EQ(before, 70);
      drafter->propose(std::vector<DraftRequest>{{tokens, &greedy, 1, 2, 60, salt}}, {});
      return program.rows_computed - before;
    };
    EXPECT_EQ(rows_read_for(prompt + first_of(reply, 21), ""), 21);
    EXPECT_EQ(rows_read_for(prompt + words(21, 3), ""), 21);
    EXPECT_EQ(rows_read_for(prompt + first_of(reply, 21), "salt"), 61);
  }
}

}  // namespace
}  // namespace hf2q
