#include "runtime/device_list.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <mutex>

#include "backends/cpu/cpu_backend.h"
#include "backends/cuda/cuda_backend.h"
#include "backends/reference/reference_backend.h"
#include "base/log.h"
#include "base/option.h"
#include "base/strings.h"
#include "hub/model_store.h"
#include "self_check/devices.h"
#include "self_check/self_check.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

constexpr std::array kGpuKinds = {DeviceKind::kCuda, DeviceKind::kMetal, DeviceKind::kVulkan};

// Whether Linux has a GPU from AMD or Intel, whatever drivers are installed.
bool has_render_node() {
  std::error_code error;
  for (const fs::directory_entry& node : fs::directory_iterator("/dev/dri", error)) {
    std::string vendor;
    std::ifstream(fs::path("/sys/class/drm") / node.path().filename() / "device/vendor") >> vendor;
    if (vendor == "0x1002" || vendor == "0x8086") return true;
  }
  return false;
}

portable::FoundDevices search(DeviceKind kind) {
  portable::FoundDevices found;
  bool is_present = false;
  if (kind == DeviceKind::kCuda) {
    const CudaDevices cuda = find_cuda_devices();
    for (const DeviceInfo& device : cuda.usable) found.usable.push_back({.info = device});
    found.absence = cuda.obstacle;
    is_present = !cuda.obstacle.empty() && fs::exists("/dev/nvidiactl");
  } else {
    found = find_portable_devices(kind);
    const bool has_gpu =
        !found.obstacles.empty() || (!found.usable.empty() && !found.usable[0].is_software);
    if (!has_gpu && !found.usable.empty()) found.absence = "Vulkan has only a software driver";
    is_present = kind == DeviceKind::kVulkan && !has_gpu && has_render_node();
  }
  if (is_present) found.obstacles.push_back(found.absence);
  return found;
}

// A search starts a driver, so each kind is searched once, and only when it is wanted.
const portable::FoundDevices& devices_of(DeviceKind kind) {
  static std::mutex mutex;
  static std::map<DeviceKind, portable::FoundDevices> searched;
  const std::lock_guard lock(mutex);
  if (!searched.contains(kind)) searched[kind] = search(kind);
  return searched[kind];
}

// The best, and any others that could share a model with it. An integrated GPU would only slow it.
std::vector<DeviceInfo> gpus_of(DeviceKind kind) {
  std::vector<DeviceInfo> gpus;
  for (const portable::Traits& one : devices_of(kind).usable) {
    if (!one.is_software && (gpus.empty() || one.info.memory == MemoryKind::kDiscrete)) {
      gpus.push_back(one.info);
    }
  }
  return gpus;
}

DeviceInfo named_device(const DeviceName& name) {
  if (!is_gpu(name.kind)) return {.id = {name.kind}};
  const portable::FoundDevices& found = devices_of(name.kind);
  std::vector<std::string> numbers;
  for (const portable::Traits& one : found.usable) {
    if (name.index.value_or(one.info.id.index) == one.info.id.index) return one.info;
    numbers.push_back(fmt::format("{}:{}", name_of(name.kind), one.info.id.index));
  }
  if (!numbers.empty()) {
    throw Error("cannot use {} {}:{}; this machine has {}", Option::kDevice, name_of(name.kind),
                name.index.value_or(0), join(numbers, ", "));
  }
  throw Error("cannot use {} {}: {}", Option::kDevice, name_of(name.kind),
              found.obstacles.empty() ? found.absence : join(found.obstacles, "; "));
}

// The first GPU that would be tried, or else the CPU.
DeviceInfo first_gpu(const RuntimeOptions& options) {
  for (const DeviceInfo& device : named_devices(options)) {
    if (device.is_gpu()) return device;
  }
  for (const DeviceKind kind : kGpuKinds) {
    if (options.devices.empty() && !gpus_of(kind).empty()) return gpus_of(kind).front();
  }
  return {.id = kHostCpu};
}

fs::path record_folder(const RuntimeOptions& options) {
  return hub::data_folder(options.state_root) / "gpus";
}

KernelReport report_of(const std::string& name, const self_check::Verdict& verdict) {
  const char* const unit = name.starts_with("GEMV") ? "GB/s" : "GFLOP/s";
  return {name, verdict.chosen ? verdict.chosen->name() : "",
          verdict.speed > 0
              ? fmt::format("{:.{}f} {}", 1e-9 * verdict.speed, verdict.speed < 1e10 ? 2 : 0, unit)
              : "",
          verdict.faults};
}

GpuReport examine(const portable::Traits& gpu, const RuntimeOptions& options) {
  const std::unique_ptr<Backend> backend = open_device(gpu.info, options);
  GpuReport report = {
      fmt::format("{}, with {} free", backend->description(), format_bytes(backend->free_memory())),
      true};
  if (const DeviceId id = gpu.info.id; devices_of(id.kind).usable.size() > 1) {
    report.description += fmt::format(", as {}:{}", name_of(id.kind), id.index);
  }
  if (gpu.info.id.kind == DeviceKind::kCuda) return report;
  report.description += fmt::format("; {}; {} lanes", gpu.driver, gpu.lanes);
  for (const auto& [name, verdict] : self_check::check_again(record_folder(options), gpu)) {
    report.kernels.push_back(report_of(name, verdict));
  }
  return report;
}

}  // namespace

std::vector<DeviceInfo> named_devices(const RuntimeOptions& options) {
  std::vector<DeviceInfo> devices;
  std::ranges::transform(options.devices, std::back_inserter(devices), named_device);
  return devices;
}

bool try_gpus(const std::function<Support(std::span<const DeviceInfo>)>& try_kind) {
  std::vector<std::string> obstacles;
  const auto warn = [&](const char* chosen) {
    if (obstacles.empty()) return;
    log::warning("using {}, since {}", chosen, join(obstacles, "; and since "));
  };
  for (const DeviceKind kind : kGpuKinds) {
    const std::vector<DeviceInfo> gpus = gpus_of(kind);
    if (gpus.empty()) {
      const portable::FoundDevices& found = devices_of(kind);
      obstacles.insert(obstacles.end(), found.obstacles.begin(), found.obstacles.end());
      if (found.obstacles.empty()) log::debug("not using {}: {}", name_of(kind), found.absence);
      continue;
    }
    try {
      const Support support = try_kind(gpus);
      if (support) {
        warn(name_of(kind));
        for (const std::string& obstacle : devices_of(kind).obstacles) {
          log::warning("a GPU is left out, since {}", obstacle);
        }
        return true;
      }
      obstacles.push_back(support.obstacle);
    } catch (const DeviceFailure& failure) {
      obstacles.push_back(fmt::format("on {}, {}", name_of(kind), failure.what()));
    }
  }
  warn("the CPU");
  return false;
}

std::vector<DeviceInfo> gpus_with_room(std::span<const DeviceInfo> gpus,
                                       const RuntimeOptions& options) {
  constexpr uint64_t kUsefulBytes = uint64_t{2} << 30;
  std::vector<DeviceInfo> roomy;
  for (const DeviceInfo& gpu : gpus.subspan(gpus.size() == 1 ? 1 : 0)) {
    std::string obstacle;
    try {
      const uint64_t free = open_device(gpu, options)->free_memory();
      if (free < kUsefulBytes) obstacle = fmt::format("it has only {} free", format_bytes(free));
    } catch (const DeviceFailure& failure) {
      obstacle = failure.what();
    }
    if (obstacle.empty()) {
      roomy.push_back(gpu);
    } else {
      log::warning("{}:{} takes no share of the model, since {}", name_of(gpu.id.kind),
                   gpu.id.index, obstacle);
    }
  }
  if (roomy.empty()) roomy.push_back(gpus.front());
  return roomy;
}

bool uses_gpu(const RuntimeOptions& options) { return first_gpu(options).is_gpu(); }

bool shares_host_memory(const RuntimeOptions& options) {
  return first_gpu(options).memory != MemoryKind::kDiscrete;
}

std::unique_ptr<Backend> open_device(const DeviceInfo& device, const RuntimeOptions& options) {
  const CpuOptions cpu = {.threads = options.threads.value_or(0)};
  const DeviceKind kind = device.id.kind;
  if (!is_gpu(kind))
    return kind == DeviceKind::kCpu ? make_cpu_backend(cpu) : make_reference_backend();
  if (kind == DeviceKind::kCuda) return make_cuda_backend(device.id.index, make_host_kernels(cpu));
  const bool may_be_slow = kind == DeviceKind::kVulkan && device.memory == MemoryKind::kUnified;
  return portable::make_backend(
      std::make_shared<portable::Library>(open_portable_device(device.id)), make_host_kernels(cpu),
      self_check::make_verifier({record_folder(options), may_be_slow && options.devices.empty()}));
}

std::vector<std::unique_ptr<Backend>> open_gpus(const RuntimeOptions& options) {
  std::vector<std::unique_ptr<Backend>> backends;
  const auto open = [&](std::span<const DeviceInfo> devices) {
    backends.clear();
    for (const DeviceInfo& device : devices) {
      const bool is_first = &*std::ranges::find(devices, device.id, &DeviceInfo::id) == &device;
      if (device.is_gpu() && is_first) backends.push_back(open_device(device, options));
    }
  };
  const auto open_and_verify = [&](std::span<const DeviceInfo> gpus) {
    open(gpus_with_room(gpus, options));
    return backends.front()->verify({});
  };
  if (!options.devices.empty() || !try_gpus(open_and_verify)) open(named_devices(options));
  return backends;
}

std::unique_ptr<Backend> choose_backend(const RuntimeOptions& options) {
  if (!options.devices.empty()) return open_device(named_device(options.devices.front()), options);
  std::vector<std::unique_ptr<Backend>> gpus = open_gpus(options);
  return gpus.empty() ? open_device({kHostCpu}, options) : std::move(gpus.front());
}

std::vector<GpuReport> examine_gpus(const RuntimeOptions& options) {
  const std::vector<DeviceInfo> named = named_devices(options);
  std::vector<GpuReport> reports;
  for (const DeviceKind kind : kGpuKinds) {
    if (!named.empty() && std::ranges::count(options.devices, kind, &DeviceName::kind) == 0)
      continue;
    const portable::FoundDevices& found = devices_of(kind);
    for (const std::string& obstacle : found.obstacles) reports.push_back({obstacle});
    for (const portable::Traits& gpu : found.usable) {
      const bool is_named = std::ranges::count(named, gpu.info.id, &DeviceInfo::id) > 0;
      if (named.empty() ? !gpu.is_software : is_named) reports.push_back(examine(gpu, options));
    }
  }
  return reports;
}

}  // namespace hf2q
