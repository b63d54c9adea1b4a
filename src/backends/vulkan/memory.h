// Buffers, each with an allocation of its own. The planner asks for few and large ones.
#pragma once

#include "backends/vulkan/physical_device.h"

namespace hf2q::vulkan {

enum class Use {
  kDevice,
  kHost,
  kArguments,  // the host writes it, and every thread reads it
};

struct Allocation {
  // With `imported`, the memory is the host's own at that address.
  Allocation(VkDevice device, const PhysicalDevice& physical, uint64_t bytes, Use use,
             const std::byte* imported = nullptr);

  Owned<VkBuffer> buffer;
  std::optional<Owned<VkDeviceMemory>> memory;
  std::byte* address = nullptr;
  std::byte* host = nullptr;
};

}  // namespace hf2q::vulkan
