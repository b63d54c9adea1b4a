// The driver for NVIDIA GPUs of compute capability 8.0 and later. It is part of every build, and
// says why when it cannot run.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graph/backend.h"

namespace hf2q {

struct CudaDevices {
  std::vector<DeviceInfo> usable;
  std::string obstacle;  // for people: why there are none, if so
};

CudaDevices find_cuda_devices();

// `index` is that of a usable device. See `make_gpu_backend`.
std::unique_ptr<Backend> make_cuda_backend(int index = 0,
                                           std::unique_ptr<HostExperts> host_experts = nullptr);

}  // namespace hf2q
