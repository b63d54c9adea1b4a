#include "base/system.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <set>
#include <thread>

#include "base/arithmetic.h"

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#include <sys/sysctl.h>
#else
#include <sched.h>
#include <sys/auxv.h>
#endif
#if defined(__GLIBC__)
#include <malloc.h>
#endif
#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace hf2q {
namespace {

// The number after the word `label` in a file, or the file's first word if there is no label.
std::optional<uint64_t> read_number(const std::string& path, const std::string& label = "") {
  std::ifstream file(path);
  for (std::string word; word != label && file >> word;) continue;
  uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

// The folders of this process's control group and of those above it, whose limits all apply.
std::vector<std::string> control_groups(const std::string& root) {
  const std::string top = root + "/sys/fs/cgroup";
  std::vector<std::string> folders = {top};
  std::ifstream file(root + "/proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with("0::/")) continue;
    for (std::string path = line.substr(3); path.size() > 1; path.resize(path.rfind('/'))) {
      folders.push_back(top + path);
    }
  }
  return folders;
}

#if defined(__APPLE__)
// Zero for a name that this system does not know.
int system_number(const char* name) {
  int value = 0;
  size_t size = sizeof(value);
  return sysctlbyname(name, &value, &size, nullptr, 0) == 0 ? value : 0;
}
#endif

}  // namespace

int linux_thread_count(const std::vector<int>& processors, const std::string& root) {
  // The threads of a core have the same list of siblings.
  std::set<std::string> cores;
  for (const int processor : processors) {
    std::string siblings = std::to_string(processor);
    std::ifstream(root + "/sys/devices/system/cpu/cpu" + siblings +
                  "/topology/thread_siblings_list") >>
        siblings;
    cores.insert(siblings);
  }
  auto count = static_cast<int64_t>(cores.size());
  const auto apply_quota = [&](int64_t quota, int64_t period) {
    if (quota > 0 && period > 0) count = std::min(count, ceil_div(quota, period));
  };
  for (const std::string& group : control_groups(root)) {
    int64_t quota = 0;
    int64_t period = 0;
    std::ifstream(group + "/cpu.max") >> quota >> period;
    apply_quota(quota, period);
  }
  const std::string version_one = root + "/sys/fs/cgroup/cpu/cpu.cfs_";
  apply_quota(static_cast<int64_t>(read_number(version_one + "quota_us").value_or(0)),
              static_cast<int64_t>(read_number(version_one + "period_us").value_or(0)));
  return std::max(1, static_cast<int>(count));
}

int default_thread_count() {
#if defined(__APPLE__)
  for (const char* name : {"hw.perflevel0.physicalcpu", "hw.physicalcpu"}) {
    if (const int cores = system_number(name); cores > 0) return cores;
  }
#else
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    std::vector<int> processors;
    for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
      if (CPU_ISSET(processor, &allowed)) processors.push_back(processor);
    }
    return linux_thread_count(processors, "");
  }
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

uint64_t available_memory() {
  // Where the system gives no estimate, leave it a quarter.
  uint64_t bytes = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 4 * 3;
  if (const auto kib = read_number("/proc/meminfo", "MemAvailable:")) bytes = *kib * 1024;
  for (const std::string& group : control_groups("")) {
    if (const auto limit = read_number(group + "/memory.max")) {
      const uint64_t used = read_number(group + "/memory.stat", "anon").value_or(0);
      bytes = std::min(bytes, *limit - std::min(used, *limit));
    }
  }
  if (const auto limit = read_number("/sys/fs/cgroup/memory/memory.limit_in_bytes")) {
    bytes = std::min(bytes, *limit);
  }
  return bytes;
}

std::string system_version() {
  utsname system = {};
  uname(&system);
  return std::string(static_cast<const char*>(system.sysname)) + " " +
         static_cast<const char*>(system.release);
}

std::string own_program() {
#if defined(__APPLE__)
  uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::vector<char> path(size);
  _NSGetExecutablePath(path.data(), &size);
  return path.data();
#else
  return "/proc/self/exe";
#endif
}

void keep_little_free_memory() {
#if defined(__GLIBC__)
  constexpr int kLargeBlockBytes = 4 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargeBlockBytes);
  mallopt(M_TRIM_THRESHOLD, 2 * kLargeBlockBytes);
#endif
}

void return_free_memory() {
#if defined(__GLIBC__)
  malloc_trim(0);
#endif
}

ProcessorFeatures processor_features() {
  ProcessorFeatures features;
#if defined(__x86_64__)
  unsigned registers[4] = {};
  __get_cpuid(1, &registers[0], &registers[1], &registers[2], &registers[3]);
  features.avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                  (registers[2] & bit_F16C) != 0;
  __get_cpuid_count(7, 1, &registers[0], &registers[1], &registers[2], &registers[3]);
  features.avx_vnni = features.avx2 && (registers[0] & bit_AVXVNNI) != 0;
  features.avx512_vnni = features.avx2 && __builtin_cpu_supports("avx512vnni") &&
                         __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                         __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__) && defined(__APPLE__)
  features.dot_product = true;  // every Mac has it
  features.i8mm = system_number("hw.optional.arm.FEAT_I8MM") != 0;
#elif defined(__aarch64__)
  features.dot_product = (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
  features.i8mm = features.dot_product && (getauxval(AT_HWCAP2) & HWCAP2_I8MM) != 0;
#endif
  return features;
}

}  // namespace hf2q
