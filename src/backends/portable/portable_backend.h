// The back end for Metal and Vulkan: the GPU planner, over one set of kernels that both run.
#pragma once

#include <functional>

#include "backends/portable/library.h"
#include "graph/backend.h"

namespace hf2q::portable {

// Finds whether a graph's kernels are right on the library's device, and chooses their variants.
using Verifier = std::function<Support(const Graph& graph, Library& library)>;

// See `make_gpu_backend`. Without a verifier, every kernel is trusted.
std::unique_ptr<Backend> make_backend(std::shared_ptr<Library> library,
                                      std::unique_ptr<HostKernels> host = nullptr,
                                      Verifier verifier = {});

// "metal (Apple M2, 16.0 GiB)".
std::string describe(const Traits& traits);

}  // namespace hf2q::portable
