// The back end for any GPU. It lays out weights, state and steps, and lowers a graph's tasks to
// kernel launches. What depends on the vendor is its Driver's.
#pragma once

#include <memory>

#include "backends/gpu/driver.h"

namespace hf2q {

// Only with `host` does it support matrices that stay in host memory.
std::unique_ptr<Backend> make_gpu_backend(std::unique_ptr<gpu::Driver> driver,
                                          std::unique_ptr<HostKernels> host);

}  // namespace hf2q
