#include "runtime/device_list.h"

#include "backends/cpu/cpu_backend.h"
#include "backends/cuda/cuda_backend.h"
#include "backends/reference/reference_backend.h"
#include "base/log.h"
#include "base/option.h"

namespace hf2q {

std::vector<DeviceInfo> list_devices(const RuntimeOptions& options) {
  if (options.device && options.device != DeviceKind::kCuda) return {{.id = {*options.device}}};
  auto [devices, obstacle] = find_cuda_devices();
  if (options.device) {
    if (devices.empty()) throw Error("cannot use {} cuda: {}", Option::kDevice, obstacle);
    return devices;
  }
  if (devices.empty()) log::debug("not using a GPU: {}", obstacle);
  devices.push_back({.id = kHostCpu});
  return devices;
}

bool uses_gpu(const RuntimeOptions& options) { return list_devices(options).front().is_gpu(); }

std::unique_ptr<Backend> open_device(DeviceId id, const RuntimeOptions& options,
                                     bool host_experts) {
  const CpuOptions cpu = {.threads = options.threads.value_or(0)};
  switch (id.kind) {
    case DeviceKind::kCuda:
      return make_cuda_backend(id.index, host_experts ? make_host_experts(cpu) : nullptr);
    case DeviceKind::kReference: return make_reference_backend();
    case DeviceKind::kCpu: break;
  }
  return make_cpu_backend(cpu);
}

std::unique_ptr<Backend> choose_backend(const RuntimeOptions& options) {
  return open_device(list_devices(options).front().id, options);
}

}  // namespace hf2q
