// What a GPU offers, and whether that is enough.
#pragma once

#include "backends/portable/device.h"
#include "backends/vulkan/api.h"

namespace hf2q::vulkan {

struct PhysicalDevice {
  // `index` counts among the instance's devices.
  explicit PhysicalDevice(int index);

  // With what the kernels need enabled, and one queue.
  VkDevice open() const;

  VkPhysicalDeviceMemoryProperties memory() const;
  uint64_t free_memory() const;

  VkPhysicalDevice handle = VK_NULL_HANDLE;
  portable::Traits traits;
  std::string obstacle;  // empty if it can be used
  uint32_t queue_family = 0;
  uint32_t heap = 0;  // that holds the weights
  double seconds_per_tick = 0;
  bool fixes_lanes = false;  // a pipeline must say how many it wants
  bool has_budget = false;
  uint64_t import_alignment = 0;  // 0 if it cannot import the host's memory
};

std::vector<VkPhysicalDevice> list_physical_devices();

}  // namespace hf2q::vulkan
