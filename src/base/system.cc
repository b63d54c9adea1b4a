#include "base/system.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>
#include <thread>

namespace hf2q {
namespace {

// The number after the word `label` in a file, or the file's first word if there is no label.
std::optional<uint64_t> read_number(const char* path, const std::string& label = "") {
  std::ifstream file(path);
  for (std::string word; word != label && file >> word;) continue;
  uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

}  // namespace

int default_thread_count() {
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

uint64_t available_memory() {
  // Where the system gives no estimate, leave it a quarter.
  uint64_t bytes = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 4 * 3;
  if (const auto kib = read_number("/proc/meminfo", "MemAvailable:")) bytes = *kib * 1024;
  if (const auto limit = read_number("/sys/fs/cgroup/memory.max")) {
    const uint64_t used = read_number("/sys/fs/cgroup/memory.stat", "anon").value_or(0);
    bytes = std::min(bytes, *limit - std::min(used, *limit));
  }
  if (const auto limit = read_number("/sys/fs/cgroup/memory/memory.limit_in_bytes")) {
    bytes = std::min(bytes, *limit);
  }
  return bytes;
}

}  // namespace hf2q
