// The driver for GPUs with Vulkan 1.3. It is part of every build, and needs no loader to start.
#pragma once

#include "backends/portable/device.h"

namespace hf2q {

// Discrete GPUs come first, then integrated ones, and then software drivers.
portable::FoundDevices find_vulkan_devices();

// `index` is that of a usable device.
std::unique_ptr<portable::Device> open_vulkan_device(int index);

}  // namespace hf2q
