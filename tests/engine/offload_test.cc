// Prefixes in host memory and on disk: they come back, and no fault of a store changes a reply.
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <future>
#include <random>
#include <thread>

#include "base/files.h"
#include "base/log.h"
#include "engine/fake_model.h"
#include "loader/model_identity.h"
#include "support/errors.h"
#include "support/files.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

const StateLayout kEveryKind = layout_with_every_kind();
constexpr Workload kLong{.context = 900, .step_rows = 128, .sequences = 3, .snapshots = 8};
constexpr uint64_t kPlenty = 1 << 24;
const Tokens kHistory = some_tokens(600, 1);

SchedulerOptions on_disk(const fs::path& folder, uint64_t budget = kPlenty,
                         std::string model = "model") {
  log::configure(log::Level::kError, log::Format::kText);
  return {.prefix_cache = true,
          .offload = {.model = std::move(model), .disk = make_disk_store(folder, budget)}};
}

// The end of its prompt is a generation prompt, which the next turn does not repeat.
GenerationRequest turn_after(const Tokens& history) {
  GenerationRequest request = request_for(history + Tokens{11, 10, 11}, 3);
  request.likely_prefixes = {int(history.size())};
  return request;
}

// Starts an engine, checks one reply, and stops.
int cached_in_new_run(SchedulerOptions options, const Tokens& history = kHistory,
                      const StateLayout& layout = kEveryKind) {
  Driver driver(fake_model(layout, kLong), std::move(options));
  const int cached = driver.cached_for(turn_after(history));
  driver.scheduler.flush();
  return cached;
}

std::vector<fs::path> records_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path& path = entry.path();
    if (RecordName{.file = path.string()}.is_tip() || path.extension() == ".body")
      paths.push_back(path);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

uint64_t bytes_in(const fs::path& folder) {
  uint64_t bytes = 0;
  for (const fs::path& path : records_in(folder)) bytes += fs::file_size(path);
  return bytes;
}

Record read_record(const fs::path& path) {
  const InputFile file(path);
  Record record(file.size());
  file.read_at(0, record);
  return record;
}

void write_record(const fs::path& path, const Record& record) {
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(record.data()), std::ssize(record));
}

TEST(DiskCache, AConversationResumesAfterEachRestart) {
  for (const StateLayout& layout : test_layouts()) {
    const TemporaryFolder folder;
    int unchanged = 0;
    for (const int length : {256, 511, 600, 768, 850}) {
      const int cached = cached_in_new_run(on_disk(folder.path()), some_tokens(length, 1), layout);
      EXPECT_GE(cached, unchanged);
      EXPECT_LE(cached, unchanged + 5);  // the rewritten end may happen to begin alike
      unchanged = length;
    }
  }
}

TEST(DiskCache, FullAttentionResumesAtEveryBoundary) {
  const StateLayout rows = test_layouts().front();
  for (const int common : {127, 128, 255, 256, 257, 430, 599}) {
    const TemporaryFolder folder;
    cached_in_new_run(on_disk(folder.path()), kHistory, rows);
    Tokens edited = kHistory;
    edited[common] ^= 1;
    EXPECT_EQ(cached_in_new_run(on_disk(folder.path()), edited, rows), common / 128 * 128);
  }
}

TEST(DiskCache, ASaltFindsOnlyItsOwnRecords) {
  const TemporaryFolder folder;
  const auto cached_with = [&](const std::string& salt) {
    Driver driver(fake_model(kEveryKind, kLong), on_disk(folder.path()));
    GenerationRequest request = turn_after(kHistory);
    request.cache_salt = salt;
    const int cached = driver.cached_for(request);
    driver.scheduler.flush();
    return cached;
  };
  for (const int expected : {0, 600}) {
    for (const char* salt : {"a", "", "b"}) EXPECT_EQ(cached_with(salt), expected);
  }
}

TEST(DiskCache, ATurnAddsOnlyItsOwnRecords) {
  const TemporaryFolder folder;
  cached_in_new_run(on_disk(folder.path()));
  const size_t before = records_in(folder.path()).size();
  cached_in_new_run(on_disk(folder.path()), kHistory + some_tokens(50, 2));
  EXPECT_EQ(records_in(folder.path()).size(), before + 2);  // the ends of its history and reply
}

TEST(DiskCache, ServersThatShareAFolderSeeEachOthersPrefixesAsTheyRun) {
  const TemporaryFolder folder;
  Driver first(fake_model(kEveryKind, kLong), on_disk(folder.path()));
  Driver second(fake_model(kEveryKind, kLong), on_disk(folder.path()));
  first.cached_for(turn_after(kHistory));
  for (const Stopwatch waited; waited.seconds() < 60; std::this_thread::yield()) {
    first.scheduler.step();
    if (records_in(folder.path()).size() == 4) break;
  }
  EXPECT_EQ(second.cached_for(turn_after(kHistory)), 600);
  EXPECT_EQ(second.scheduler.statistics().fetched_tokens, 600);
  EXPECT_EQ(program_of(second.model).rows_computed, 3 + 2);
}

TEST(DiskCache, AnotherModelOrLayoutFindsNothing) {
  const TemporaryFolder folder;
  cached_in_new_run(on_disk(folder.path()));
  EXPECT_EQ(cached_in_new_run(on_disk(folder.path(), kPlenty, "other")), 0);
  StateLayout wider = kEveryKind;
  wider.rows[0].spec.type = DType::kF32;
  EXPECT_EQ(cached_in_new_run(on_disk(folder.path()), kHistory, wider), 0);
  EXPECT_EQ(cached_in_new_run(on_disk(folder.path())), 600);
}

TEST(DiskCache, ADamagedRecordCostsOneColdPrefill) {
  const TemporaryFolder folder;
  const TemporaryFolder foreign;
  cached_in_new_run(on_disk(folder.path()));
  cached_in_new_run(on_disk(foreign.path(), kPlenty, "other"));
  std::vector<Record> sound;
  for (const fs::path& path : records_in(folder.path())) sound.push_back(read_record(path));

  std::mt19937 random(1);
  const std::function<void(Record&)> harms[] = {
      [](Record& record) { record.clear(); },
      [](Record& record) { record.pop_back(); },
      [](Record& record) { record.emplace_back(); },
      [&](Record& record) { record.resize(random() % record.size()); },
      [&](Record& record) { record[random() % 64] ^= std::byte(1 << random() % 8); },
      [&](Record& record) { record[random() % record.size()] ^= std::byte(1 << random() % 8); },
      [](Record& record) { record.back() ^= std::byte{1}; },
      [](Record& record) { std::fill(record.begin(), record.end(), std::byte{0}); },
      [&](Record& record) { record = sound[record == sound[0] ? 1 : 0]; },
      [&](Record& record) {
        for (const fs::path& path : records_in(foreign.path())) {
          if (fs::file_size(path) == record.size()) record = read_record(path);
        }
      },
      [](Record& record) {
        record[8] = std::byte{2};  // the version
        seal(record);
      },
  };
  int harmed = 0;
  for (const fs::path& path : records_in(folder.path())) {
    const Record whole = read_record(path);
    if (claimed_segment(whole)->end() == 605) continue;  // the reply's end is not needed
    for (const auto& harm : harms) {
      Record record = whole;
      harm(record);
      write_record(path, record);
      EXPECT_EQ(cached_in_new_run(on_disk(folder.path())), 0) << harmed;
      EXPECT_EQ(cached_in_new_run(on_disk(folder.path())), 600) << harmed;
      ++harmed;
    }
  }
  EXPECT_EQ(harmed, 3 * std::size(harms));
}

TEST(DiskCache, AFullDiskLeavesNoPartOfARecord) {
  const TemporaryFolder folder;
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  const rlimit small{.rlim_cur = 500, .rlim_max = usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  Driver driver(fake_model(kEveryKind, kLong), on_disk(folder.path()));
  const Tokens reply = driver.run(turn_after(kHistory)).tokens;
  driver.scheduler.flush();
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_EQ(reply, expected_reply(kEveryKind, turn_after(kHistory)));
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
    EXPECT_TRUE(entry.is_directory() || entry.path().filename() == "ledger") << entry;
  }
  EXPECT_EQ(driver.cached_for(turn_after(kHistory)), 600);
  driver.scheduler.flush();
  EXPECT_EQ(cached_in_new_run(on_disk(folder.path())), 600);
}

TEST(DiskCache, AWriterThatIsKilledLeavesWholeRecordsAndNoLock) {
  const TemporaryFolder folder;
  cached_in_new_run(on_disk(folder.path()));
  const fs::path partial = folder.path() / "hf2q-prefixes/large/record.tip.partial";
  const Record large(kPlenty / 4, std::byte{7});
  // The kill may come just too late for a write, so it is tried until one is caught.
  for (int attempt = 0; attempt < 100 && !fs::exists(partial); ++attempt) {
    const pid_t writer = fork();
    ASSERT_GE(writer, 0);
    while (writer == 0)
      make_disk_store(folder.path(), kPlenty)->put({"large", "record.tip"}, large, {});
    while (!fs::exists(partial)) std::this_thread::yield();
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);
  }
  ASSERT_TRUE(fs::exists(partial));
  EXPECT_EQ(cached_in_new_run(on_disk(folder.path())), 600);
  EXPECT_FALSE(fs::exists(partial));
  const auto kept = make_disk_store(folder.path(), kPlenty)->get({"large", "record.tip"}, kPlenty);
  EXPECT_TRUE(!kept || *kept == large);
}

TEST(DiskCache, OnlyItsOwnerCanReadItAndOtherFilesAreLeftAlone) {
  const TemporaryFolder folder;
  const fs::path other = folder.write("notes/old.tip", std::string(100000, 'x'));
  const fs::path root = folder.path() / "hf2q-prefixes";
  const mode_t usual = umask(0);
  fs::create_directory(root);
  cached_in_new_run(on_disk(folder.path(), 50000));
  umask(usual);
  EXPECT_EQ(records_in(root).size(), 4);
  EXPECT_EQ(fs::status(root).permissions(), fs::perms::owner_all);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
  }
  EXPECT_TRUE(fs::exists(other));
  EXPECT_TRUE(throws<Error>([&] { make_disk_store(other, kPlenty); }, "cannot make the folder"));
}

TEST(DiskCache, WritersStayWithinOneBudgetAndSkipWhatCannotFit) {
  constexpr uint64_t kBudget = 200000;
  const TemporaryFolder folder;
  const auto fill = [&](const std::string& writer) {
    const auto store = make_disk_store(folder.path(), kBudget);
    for (int i = 0; i < 100; ++i) {
      store->put({writer, fmt::format("{}.tip", i)}, Record(20000),
                 RecordStore::Time::clock::now());
    }
  };
  std::thread other(fill, "other");
  fill("own");
  other.join();
  EXPECT_LE(bytes_in(folder.path()), kBudget);
  EXPECT_GE(bytes_in(folder.path()), kBudget / 2);

  cached_in_new_run(on_disk(folder.path(), 4000));
  EXPECT_EQ(bytes_in(folder.path()), 0);
}

TEST(Stores, DropWhatWasUsedLongestAgo) {
  const TemporaryFolder folder;
  const auto at = [](int second) {
    return RecordStore::Time::clock::now() + std::chrono::seconds(second);
  };
  for (const auto& store : {make_memory_store(350000), make_disk_store(folder.path(), 380000)}) {
    for (int i = 0; i < 3; ++i) store->put({"a", std::to_string(i)}, Record(100000), at(i));
    EXPECT_TRUE(store->touch({"a", "0"}, at(3)));
    store->put({"b", "3"}, Record(100000), at(4));
    std::vector<RecordName> names = store->list("a");
    std::sort(names.begin(), names.end());
    EXPECT_EQ(names, (std::vector<RecordName>{{"a", "0"}, {"a", "2"}}));
    EXPECT_FALSE(store->touch({"a", "1"}, at(5)));
    EXPECT_TRUE(throws<Error>(
        [&] {
          store->put({"c", "4"}, Record(400000), at(6));
        },
        "larger than"));
  }
}

// Folders that earlier releases wrote must go on working, so these values never change. They were
// worked out from the description in docs/caching.md, with Python's hashlib and xxhash.
TEST(DiskCache, ReadsTheFirstVersionOfItsFormat) {
  const TemporaryFolder folder;
  const Tokens tokens(100, 5);
  const auto bytes = [](const auto& values) {
    return std::string(reinterpret_cast<const char*>(values.data()),
                       std::span(values).size_bytes());
  };
  const std::array<uint32_t, 6> header = {1, 1, 0, 100, 512, 0};
  const std::array<uint64_t, 4> before = {0x6e6926729efcc154, 0xcc69c474605bee64,
                                          0x1f57842748d1b6fd, 0xd1794dedaba18a6b};
  const std::array<uint64_t, 1> checksum = {0xfdb043824480f637};
  folder.write(
      "hf2q-prefixes/54c1fc9e7226696e64ee5b6074c469cc/"
      "67063865cc979cd15391e056ba5d1590.tip",
      "hf2q-kv\n" + bytes(header) + bytes(before) + bytes(tokens) + bytes(tokens + Tokens(28, -1)) +
          bytes(checksum));
  EXPECT_EQ(cached_in_new_run(on_disk(folder.path()), tokens, test_layouts().front()), 100);

  GgufFile file;
  file.mappings = {
      std::make_shared<MappedFile>(folder.write("a", std::string((16 << 20) + 1, 'a'))),
      std::make_shared<MappedFile>(folder.write("b", "b"))};
  EXPECT_EQ(identify(file), "50e75155463ae9bd62e1ccded1615778");
}

TEST(HostCache, AnEvictedConversationComesBack) {
  for (const StateLayout& layout : test_layouts()) {
    const Workload tight{.context = 700, .step_rows = 128, .snapshots = 1};
    Driver driver(fake_model(layout, tight),
                  {.prefix_cache = true, .offload = {.host = make_memory_store(kPlenty)}});
    for (int agent = 0; agent < 8; ++agent) driver.cached_for(turn_after(some_tokens(600, agent)));
    EXPECT_EQ(driver.scheduler.statistics().fetched_tokens, 0);
    EXPECT_GE(driver.cached_for(turn_after(some_tokens(680, 0))), 600);
    EXPECT_EQ(driver.scheduler.statistics().fetched_tokens, 4 * kBoundaryInterval);
  }
}

// Host memory into which nothing gets until it is opened.
class GatedStore final : public RecordStore {
 public:
  uint64_t room() const override { return kPlenty; }
  void put(const RecordName& name, Record record, Time used) override {
    EXPECT_NE(std::this_thread::get_id(), engine_);
    ++started;
    EXPECT_EQ(opened_.wait_for(std::chrono::seconds(30)), std::future_status::ready);
    store_->put(name, std::move(record), used);
    tips += name.is_tip();
  }
  bool touch(const RecordName& name, Time used) override { return store_->touch(name, used); }
  std::shared_ptr<const Record> get(const RecordName& name, uint64_t maximum) const override {
    return store_->get(name, maximum);
  }
  std::vector<RecordName> list(const std::string& folder) const override {
    return store_->list(folder);
  }
  void remove(const RecordName& name) override { store_->remove(name); }

  std::promise<void> gate;
  std::atomic<int> started = 0;
  std::atomic<int> tips = 0;

 private:
  std::thread::id engine_ = std::this_thread::get_id();
  std::shared_future<void> opened_ = gate.get_future();
  std::unique_ptr<RecordStore> store_ = make_memory_store(kPlenty);
};

TEST(HostCache, StreamsGoOnWhileAnEvictedPrefixIsCopiedAndItsPagesStayItsOwn) {
  const StateLayout rows = test_layouts().front();
  auto owned = std::make_unique<GatedStore>();
  GatedStore& host = *owned;
  Driver driver(
      fake_model(rows, {.context = 900, .step_rows = 128, .sequences = 2, .snapshots = 1}),
      {.prefix_cache = true, .offload = {.host = std::move(owned)}});
  driver.cached_for(turn_after(kHistory));
  const GenerationRequest streamed = request_for(some_tokens(20, 2), 800);
  const Heard& stream = driver.add(streamed);
  for (int agent = 3; agent < 9; ++agent) {
    const Heard& other = driver.add(turn_after(some_tokens(500, agent)));
    while (!other.end) driver.scheduler.step();
  }
  EXPECT_FALSE(stream.end);
  EXPECT_LE(host.started, 1);

  host.gate.set_value();
  while (host.tips < 3) std::this_thread::yield();
  driver.finish();
  EXPECT_EQ(stream.tokens, expected_reply(rows, streamed));
  EXPECT_GE(driver.cached_for(turn_after(some_tokens(680, 1))), 600);
  EXPECT_EQ(driver.scheduler.statistics().fetched_tokens, 4 * kBoundaryInterval);
}

TEST(FetchRates, ChooseTheQuickerWayAndTryASlowDiskAgain) {
  constexpr uint64_t kMegabyte = 1 << 20;
  FetchRates rates;
  rates.note_read(100 * kMegabyte, 1);
  EXPECT_TRUE(rates.choose_reading(1000 * kMegabyte, 1));  // prefill is not measured yet
  rates.note_prefill(1000, 1);
  EXPECT_TRUE(rates.choose_reading(90 * kMegabyte, 1000));
  EXPECT_TRUE(rates.choose_reading(kMegabyte, 1));
  int refusals = 0;
  while (refusals < 100 && !rates.choose_reading(110 * kMegabyte, 1000)) ++refusals;
  EXPECT_EQ(refusals, 18);
  rates.note_read(1000 * kMegabyte, 1);
  EXPECT_TRUE(rates.choose_reading(500 * kMegabyte, 1000));
  EXPECT_FALSE(rates.choose_reading(1000 * kMegabyte, 1000));
}

// The rates that are given outweigh whatever these runs measure.
TEST(DiskCache, IsReadOnlyIfThatBeatsComputing) {
  const TemporaryFolder folder;
  const auto with_rates = [&](double seconds_for_a_byte, double seconds_for_a_token) {
    constexpr int kMany = 1 << 30;
    SchedulerOptions options = on_disk(folder.path());
    options.offload.rates.note_read(kMany, kMany * seconds_for_a_byte);
    options.offload.rates.note_prefill(kMany, kMany * seconds_for_a_token);
    return options;
  };
  cached_in_new_run(on_disk(folder.path()));
  EXPECT_EQ(cached_in_new_run(with_rates(1e-3, 1)), 600);
  EXPECT_EQ(cached_in_new_run(with_rates(1e-3, 1e-4)), 0);
  EXPECT_EQ(cached_in_new_run(with_rates(1e-9, 1e-4)), 600);

  // What host memory has of the prompt is still fetched.
  const TemporaryFolder memory;
  cached_in_new_run(on_disk(memory.path()), some_tokens(300, 1));
  SchedulerOptions options = with_rates(1e-3, 1e-4);
  options.offload.host = make_disk_store(memory.path(), kPlenty);
  EXPECT_EQ(cached_in_new_run(std::move(options)), 300);
}

// Requests come and go at random, with pools and stores so small that all of them evict.
TEST(KvOffload, RepliesDoNotDependOnItAndNoPageLeaks) {
  std::mt19937 random(2);
  uint64_t fetched = 0;
  for (const StateLayout& layout : test_layouts()) {
    const TemporaryFolder folder;
    SchedulerOptions options = on_disk(folder.path(), 150000);
    options.offload.host = make_memory_store(10000);
    Driver driver(fake_model(layout, kLong, min_capacity(layout, kLong)), std::move(options));
    std::vector<GenerationRequest> requests;
    while (requests.size() < 24) {
      const int length = 100 * static_cast<int>(1 + random() % 8);
      driver.add(requests.emplace_back(turn_after(some_tokens(length, random() % 4))));
      for (int steps = random() % 8; steps > 0; --steps) driver.scheduler.step();
      if (random() % 5 == 0) driver.scheduler.cancel(1 + random() % requests.size());
      if (random() % 3 == 0) driver.finish();
    }
    driver.finish();
    for (size_t i = 0; i < requests.size(); ++i) {
      if (driver.heard[i].end->reason == FinishReason::kCancelled) continue;
      EXPECT_EQ(driver.heard[i].tokens, expected_reply(layout, requests[i]));
    }
    fetched += driver.scheduler.statistics().fetched_tokens;
    // In the least capacity, a whole context needs the pools to itself.
    driver.cached_for(turn_after(some_tokens(kLong.context - 6, 9)));
  }
  EXPECT_GT(fetched, 2000);
}

}  // namespace
}  // namespace hf2q
