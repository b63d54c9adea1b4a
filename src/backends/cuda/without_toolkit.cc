// The whole back end in a build that has no CUDA toolkit.
#include "backends/cuda/cuda_backend.h"

namespace hf2q {

CudaDevices find_cuda_devices() { return {.obstacle = "this build of hf2q has no CUDA support"}; }

std::unique_ptr<Backend> make_cuda_backend(int /*index*/, std::unique_ptr<HostKernels> /*host*/,
                                           const std::optional<CudaLimits>& /*limits*/) {
  throw Error("{}", find_cuda_devices().obstacle);
}

}  // namespace hf2q
