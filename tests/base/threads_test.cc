#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "base/system.h"
#include "base/thread_pool.h"
#include "support/files.h"

namespace hf2q {
namespace {

TEST(ThreadPool, GivesEachIndexOnceWhetherWorkersAreSpinningOrAsleep) {
  ThreadPool pool(4);
  std::vector<int> visits(100);
  std::vector<int> expected(100);
  std::atomic<bool> in_use[4] = {};
  for (int job = 0; job < 3000; ++job) {
    if (job % 100 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    const int count = job % 101;
    pool.for_ranges(count, [&](int64_t first, int64_t end, int worker) {
      EXPECT_FALSE(in_use[worker].exchange(true));
      if (job % 97 == 0) std::this_thread::sleep_for(std::chrono::microseconds(300));
      for (int64_t index = first; index < end; ++index) ++visits[index];
      in_use[worker] = false;
    });
    for (int index = 0; index < count; ++index) ++expected[index];
  }
  EXPECT_EQ(visits, expected);
}

TEST(ThreadCount, CountsAllowedCoresWithinTheTightestQuota) {
  const TemporaryFolder root;
  const auto count = [&](const std::vector<int>& processors) {
    return linux_thread_count(processors, root.path());
  };
  const std::vector<int> all = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  EXPECT_EQ(count(all), 10);

  for (const int i : all) {
    root.write("sys/devices/system/cpu/cpu" + std::to_string(i) + "/topology/thread_siblings_list",
               std::to_string(i % 5) + "," + std::to_string(i % 5 + 5) + "\n");
  }
  EXPECT_EQ(count(all), 5);
  EXPECT_EQ(count({0, 5, 6}), 2);

  root.write("proc/self/cgroup", "0::/slice/service\n");
  root.write("sys/fs/cgroup/slice/service/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(count(all), 5);
  root.write("sys/fs/cgroup/cpu.max", "400000 100000\n");
  EXPECT_EQ(count(all), 4);
  root.write("sys/fs/cgroup/slice/cpu.max", "250000 100000\n");
  EXPECT_EQ(count(all), 3);
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "20000\n");
  EXPECT_EQ(count(all), 1);
}

}  // namespace
}  // namespace hf2q
