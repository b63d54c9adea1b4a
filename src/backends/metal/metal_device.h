// The driver for Apple's GPUs, from the M1 and macOS 14 on. It is part of every build, and looks
// for Metal when it runs.
#pragma once

#include "backends/portable/device.h"

namespace hf2q {

portable::FoundDevices find_metal_devices();

// There must be a usable one.
std::unique_ptr<portable::Device> open_metal_device();

}  // namespace hf2q
