#include "backends/vulkan/memory.h"

#include <algorithm>
#include <bit>

#include "base/strings.h"

namespace hf2q::vulkan {
namespace {

constexpr auto kHostPointer = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;
constexpr VkExternalMemoryBufferCreateInfo kImportedBuffer = {
    VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, nullptr, kHostPointer};

// Those of the `allowed` types that will do, the best first.
std::vector<uint32_t> memory_types(const PhysicalDevice& physical, uint32_t allowed, Use use) {
  constexpr VkMemoryPropertyFlags kMappable =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  constexpr VkMemoryPropertyFlags kUsual =
      kMappable | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  const VkPhysicalDeviceMemoryProperties memory = physical.memory();
  std::vector<uint32_t> types;
  for (uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
    const auto [flags, heap] = memory.memoryTypes[i];
    const bool fits =
        use == Use::kDevice ? heap == physical.heap : (flags & kMappable) == kMappable;
    if (fits && (allowed >> i & 1) != 0 && (flags & ~kUsual) == 0) types.push_back(i);
  }
  const VkMemoryPropertyFlags wanted =
      use == Use::kHost ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  std::stable_partition(types.begin(), types.end(), [&](uint32_t type) {
    return (memory.memoryTypes[type].propertyFlags & wanted) != 0;
  });
  return types;
}

}  // namespace

Allocation::Allocation(VkDevice device, const PhysicalDevice& physical, uint64_t bytes, Use use,
                       const std::byte* imported)
    : buffer(device, vk().CreateBuffer, vk().DestroyBuffer,
             {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
              .pNext = imported != nullptr ? &kImportedBuffer : nullptr,
              .size = bytes,
              .usage =
                  VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                  VkBufferUsageFlags{use == Use::kArguments ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
                                                            : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT}},
             "make a buffer"),
      host(const_cast<std::byte*>(imported)) {
  VkMemoryRequirements needs = {};
  vk().GetBufferMemoryRequirements(device, buffer.get(), &needs);
  const VkImportMemoryHostPointerInfoEXT import = {
      VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT, nullptr, kHostPointer, host};
  if (imported != nullptr) {
    VkMemoryHostPointerPropertiesEXT pointer = {
        VK_STRUCTURE_TYPE_MEMORY_HOST_POINTER_PROPERTIES_EXT};
    check(vk().GetMemoryHostPointerPropertiesEXT(device, kHostPointer, imported, &pointer),
          "import memory");
    needs.memoryTypeBits &= pointer.memoryTypeBits;
  }
  const VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                           .pNext = imported != nullptr ? &import : nullptr,
                                           .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  std::string failure = "it has no suitable kind of memory";
  for (const uint32_t type : memory_types(physical, needs.memoryTypeBits, use)) {
    try {
      memory.emplace(
          device, vk().AllocateMemory, vk().FreeMemory,
          VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size, type},
          fmt::format("allocate {}", format_bytes(bytes)));
      break;
    } catch (const DeviceFailure& error) {
      failure = error.what();
    }
  }
  // Unlike a DeviceFailure, this leaves the device fit for use.
  if (!memory) throw Error("{}", failure);

  check(vk().BindBufferMemory(device, buffer.get(), memory->get(), 0), "bind a buffer");
  const VkBufferDeviceAddressInfo query = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                           buffer.get()};
  address = std::bit_cast<std::byte*>(vk().GetBufferDeviceAddress(device, &query));
  if (use != Use::kDevice && imported == nullptr) {
    check(
        vk().MapMemory(device, memory->get(), 0, VK_WHOLE_SIZE, 0, reinterpret_cast<void**>(&host)),
        "map a buffer");
  }
}

}  // namespace hf2q::vulkan
