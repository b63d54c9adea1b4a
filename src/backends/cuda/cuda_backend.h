// The driver for NVIDIA GPUs of compute capability 8.0 and later. It is part of every build, and
// says why when it cannot run.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graph/backend.h"

namespace hf2q {

struct CudaDevices {
  std::vector<DeviceInfo> usable;
  std::string obstacle;  // for people: why there are none, or why some are left out
};

CudaDevices find_cuda_devices();

// Makes a device behave as a smaller one does.
struct CudaLimits {
  int sm_count = 0;
  int shared_bytes = 0;  // for one block
  bool overlaps_kernels = false;
};

// `index` is that of a usable device. See `make_gpu_backend`.
std::unique_ptr<Backend> make_cuda_backend(int index = 0,
                                           std::unique_ptr<HostKernels> host = nullptr,
                                           const std::optional<CudaLimits>& limits = {});

}  // namespace hf2q
