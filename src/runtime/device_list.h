// The devices that models can run on, and their back ends. Nothing else in the program names a back
// end.
#pragma once

#include <memory>
#include <vector>

#include "graph/backend.h"
#include "runtime/options.h"

namespace hf2q {

// Those that the options allow, the best first. Unless they name a kind, the host's CPU is the
// last. Throws an Error if they name one that is not there.
std::vector<DeviceInfo> list_devices(const RuntimeOptions& options);

// Whether the best is a GPU.
bool uses_gpu(const RuntimeOptions& options);

// With `host_experts`, a GPU can leave experts to the CPU.
std::unique_ptr<Backend> open_device(DeviceId id, const RuntimeOptions& options,
                                     bool host_experts = false);

// The best, for work that holds only part of a model at a time.
std::unique_ptr<Backend> choose_backend(const RuntimeOptions& options);

}  // namespace hf2q
