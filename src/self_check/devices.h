// The two APIs that the portable kernels run on.
#pragma once

#include "backends/metal/metal_device.h"
#include "backends/vulkan/vulkan_device.h"

namespace hf2q {

// The kind is Metal or Vulkan.
inline portable::FoundDevices find_portable_devices(DeviceKind kind) {
  return kind == DeviceKind::kMetal ? find_metal_devices() : find_vulkan_devices();
}

inline std::unique_ptr<portable::Device> open_portable_device(DeviceId id) {
  return id.kind == DeviceKind::kMetal ? open_metal_device() : open_vulkan_device(id.index);
}

}  // namespace hf2q
