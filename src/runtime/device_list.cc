#include "runtime/device_list.h"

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

const char* name_of(DeviceKind kind) { return kDeviceKindNames[static_cast<int>(kind)]; }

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
    is_present = found.usable.empty() && fs::exists("/dev/nvidiactl");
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

const portable::Traits* best_gpu(DeviceKind kind) {
  const std::vector<portable::Traits>& usable = devices_of(kind).usable;
  return usable.empty() || usable[0].is_software ? nullptr : usable.data();
}

DeviceInfo named_device(DeviceKind kind) {
  if (!is_gpu(kind)) return {.id = {kind}};
  const portable::FoundDevices& found = devices_of(kind);
  if (!found.usable.empty()) return found.usable[0].info;
  throw Error("cannot use {} {}: {}", Option::kDevice, name_of(kind),
              found.obstacles.empty() ? found.absence : join(found.obstacles, "; "));
}

DeviceInfo first_device(const RuntimeOptions& options) {
  if (options.device) return named_device(*options.device);
  for (const DeviceKind kind : kGpuKinds) {
    if (const portable::Traits* gpu = best_gpu(kind)) return gpu->info;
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
  if (gpu.info.id.kind == DeviceKind::kCuda) return report;
  report.description += fmt::format("; {}; {} lanes", gpu.driver, gpu.lanes);
  for (const auto& [name, verdict] : self_check::check_again(record_folder(options), gpu)) {
    report.kernels.push_back(report_of(name, verdict));
  }
  return report;
}

}  // namespace

DeviceInfo pick_device(const RuntimeOptions& options,
                       const std::function<Support(const DeviceInfo&)>& try_gpu) {
  if (options.device) return named_device(*options.device);
  std::vector<std::string> obstacles;
  const auto chosen = [&](const DeviceInfo& device) {
    if (!obstacles.empty()) {
      log::warning("using {}, since {}", device.is_gpu() ? name_of(device.id.kind) : "the CPU",
                   join(obstacles, "; and since "));
    }
    return device;
  };
  for (const DeviceKind kind : kGpuKinds) {
    const portable::Traits* gpu = best_gpu(kind);
    if (gpu == nullptr) {
      const portable::FoundDevices& found = devices_of(kind);
      obstacles.insert(obstacles.end(), found.obstacles.begin(), found.obstacles.end());
      if (found.obstacles.empty()) log::debug("not using {}: {}", name_of(kind), found.absence);
      continue;
    }
    try {
      const Support support = try_gpu(gpu->info);
      if (support) return chosen(gpu->info);
      obstacles.push_back(support.obstacle);
    } catch (const DeviceFailure& failure) {
      obstacles.push_back(fmt::format("on {}, {}", name_of(kind), failure.what()));
    }
  }
  return chosen({.id = kHostCpu});
}

bool uses_gpu(const RuntimeOptions& options) { return first_device(options).is_gpu(); }

bool shares_host_memory(const RuntimeOptions& options) {
  return first_device(options).memory != MemoryKind::kDiscrete;
}

std::unique_ptr<Backend> open_device(const DeviceInfo& device, const RuntimeOptions& options,
                                     bool host_experts) {
  const CpuOptions cpu = {.threads = options.threads.value_or(0)};
  const DeviceKind kind = device.id.kind;
  if (!is_gpu(kind))
    return kind == DeviceKind::kCpu ? make_cpu_backend(cpu) : make_reference_backend();
  std::unique_ptr<HostExperts> experts = host_experts ? make_host_experts(cpu) : nullptr;
  if (kind == DeviceKind::kCuda) return make_cuda_backend(device.id.index, std::move(experts));
  const bool may_be_slow = kind == DeviceKind::kVulkan && device.memory == MemoryKind::kUnified;
  return portable::make_backend(
      std::make_shared<portable::Library>(open_portable_device(device.id)), std::move(experts),
      self_check::make_verifier({record_folder(options), may_be_slow && !options.device}));
}

std::unique_ptr<Backend> choose_backend(const RuntimeOptions& options) {
  std::unique_ptr<Backend> backend;
  const DeviceInfo device = pick_device(options, [&](const DeviceInfo& gpu) {
    backend = open_device(gpu, options);
    return backend->verify({});
  });
  return backend && backend->device().id == device.id ? std::move(backend)
                                                      : open_device(device, options);
}

std::vector<GpuReport> examine_gpus(const RuntimeOptions& options) {
  std::vector<GpuReport> reports;
  for (const DeviceKind kind : kGpuKinds) {
    if (options.device && options.device != kind) continue;
    const portable::FoundDevices& found = devices_of(kind);
    for (const std::string& obstacle : found.obstacles) reports.push_back({obstacle});
    if (options.device) named_device(kind);
    if (options.device || best_gpu(kind) != nullptr)
      reports.push_back(examine(found.usable[0], options));
  }
  return reports;
}

}  // namespace hf2q
