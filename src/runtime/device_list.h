// The devices that models can run on, and their back ends. Nothing else in the program names a back
// end.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "graph/backend.h"
#include "runtime/options.h"

namespace hf2q {

// The best device of the kind that the options name. Throws an Error if there is none.
//
// If they name no kind, it offers `try_gpu` the best GPU of CUDA, of Metal and of Vulkan, and gives
// the first for which that sees no obstacle, or else the CPU. It warns of each GPU that it passes
// over.
DeviceInfo pick_device(const RuntimeOptions& options,
                       const std::function<Support(const DeviceInfo&)>& try_gpu);

// Whether the first device that would be tried is a GPU.
bool uses_gpu(const RuntimeOptions& options);

// Whether its memory is the host's.
bool shares_host_memory(const RuntimeOptions& options);

// With `host_experts`, a GPU can leave experts to the CPU.
std::unique_ptr<Backend> open_device(const DeviceInfo& device, const RuntimeOptions& options,
                                     bool host_experts = false);

// The best that works, for whatever is not the running of one whole model.
std::unique_ptr<Backend> choose_backend(const RuntimeOptions& options);

// What the self-check found of one use of a kernel.
struct KernelReport {
  std::string name;
  std::string variant;  // that is taken; empty if none passed
  std::string speed;    // with its unit, if it was timed
  std::vector<std::string> faults;
};

// A GPU that can be used, or the reason why one that is present cannot.
struct GpuReport {
  std::string description;
  bool is_usable = false;
  std::vector<KernelReport> kernels;
};

// It runs the self-check afresh on each of Metal's and Vulkan's, but for software drivers unless
// the options name their kind.
std::vector<GpuReport> examine_gpus(const RuntimeOptions& options);

}  // namespace hf2q
