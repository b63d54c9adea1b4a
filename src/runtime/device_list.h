// The devices that models can run on, and their back ends. Nothing else in the program names a back
// end.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "graph/backend.h"
#include "runtime/options.h"

namespace hf2q {

// Those that the options name. Throws an Error if one of them is not there.
std::vector<DeviceInfo> named_devices(const RuntimeOptions& options);

// Offers `try_kind` the GPUs of CUDA, of Metal and of Vulkan in turn, each kind with its best
// first, until it sees no obstacle. It warns of each kind that it passes over. False if that is all
// of them.
bool try_gpus(const std::function<Support(std::span<const DeviceInfo>)>& try_kind);

// Those of one kind that could take a part of a model, or else just the first. It warns of the
// others.
std::vector<DeviceInfo> gpus_with_room(std::span<const DeviceInfo> gpus,
                                       const RuntimeOptions& options);

// Whether the first device that would be tried is a GPU.
bool uses_gpu(const RuntimeOptions& options);

// Whether its memory is the host's.
bool shares_host_memory(const RuntimeOptions& options);

std::unique_ptr<Backend> open_device(const DeviceInfo& device, const RuntimeOptions& options);

// The GPUs that the options name, each once, or else those of the best kind that works.
std::vector<std::unique_ptr<Backend>> open_gpus(const RuntimeOptions& options);

// The first that is named, or the best that works, for whatever is not the running of one whole
// model.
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
