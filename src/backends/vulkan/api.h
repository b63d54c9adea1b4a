// Vulkan's functions, found when the program runs, and the one instance that it makes.
#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <string_view>
#include <vector>

namespace hf2q::vulkan {

// VK_KHR_cooperative_matrix, which is newer than the headers of some supported systems.
constexpr const char* kMatrixExtension = "VK_KHR_cooperative_matrix";

struct MatrixFeatures {
  VkStructureType type = static_cast<VkStructureType>(1000506000);
  void* next = nullptr;
  VkBool32 cooperative_matrix = VK_FALSE;
  VkBool32 robust_buffer_access = VK_FALSE;
};

struct MatrixShape {
  static constexpr int32_t kF16 = 0;
  static constexpr int32_t kF32 = 1;
  static constexpr int32_t kSubgroup = 3;

  VkStructureType type = static_cast<VkStructureType>(1000506001);
  void* next = nullptr;
  uint32_t sizes[3] = {};
  int32_t types[4] = {};  // of both operands, the addend and the result
  VkBool32 saturates = VK_FALSE;
  int32_t scope = 0;
};

using PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR = VkResult (*)(VkPhysicalDevice,
                                                                           uint32_t*, MatrixShape*);

// clang-format off
#define HF2Q_VULKAN_FUNCTIONS(X) \
  X(EnumeratePhysicalDevices) X(EnumerateDeviceExtensionProperties) X(GetPhysicalDeviceFeatures2) \
  X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceMemoryProperties2) \
  X(GetPhysicalDeviceQueueFamilyProperties) X(GetPhysicalDeviceCooperativeMatrixPropertiesKHR) \
  X(CreateDevice) X(DestroyDevice) X(GetDeviceQueue) X(QueueSubmit2) \
  X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(GetBufferDeviceAddress) \
  X(AllocateMemory) X(FreeMemory) X(BindBufferMemory) X(MapMemory) \
  X(GetMemoryHostPointerPropertiesEXT) X(CreateShaderModule) X(DestroyShaderModule) \
  X(CreateComputePipelines) X(DestroyPipeline) X(CreatePipelineLayout) X(DestroyPipelineLayout) \
  X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) X(CreateDescriptorPool) \
  X(DestroyDescriptorPool) X(AllocateDescriptorSets) X(UpdateDescriptorSets) \
  X(CreateCommandPool) X(DestroyCommandPool) X(ResetCommandPool) X(AllocateCommandBuffers) \
  X(BeginCommandBuffer) X(EndCommandBuffer) X(CmdBindPipeline) X(CmdBindDescriptorSets) \
  X(CmdDispatch) X(CmdPipelineBarrier2) X(CmdResetQueryPool) X(CmdWriteTimestamp2) \
  X(CreateQueryPool) X(DestroyQueryPool) X(GetQueryPoolResults) \
  X(CreateSemaphore) X(DestroySemaphore) X(WaitSemaphores) X(GetSemaphoreCounterValue)
// clang-format on

struct Api {
  VkInstance instance = VK_NULL_HANDLE;
#define HF2Q_DECLARE(name) PFN_vk##name name = nullptr;
  HF2Q_VULKAN_FUNCTIONS(HF2Q_DECLARE)
#undef HF2Q_DECLARE
};

// Throws an Error if there is no loader, or no driver.
const Api& vk();

// Throws a DeviceFailure that says what the GPU could not do.
void check(VkResult result, std::string_view action);

// For Vulkan's functions that are called once for a count, and again for that many items.
template <typename Item, typename Function, typename... Arguments>
std::vector<Item> enumerate(Function function, Arguments... arguments) {
  uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  function(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

// An object of a device, which it destroys.
template <typename Handle>
class Owned {
 public:
  using Destroyer = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

  template <typename Info>
  Owned(VkDevice device,
        VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
        Destroyer destroy, const std::type_identity_t<Info>& info, std::string_view action)
      : device_(device), destroy_(destroy) {
    check(create(device, &info, nullptr, &handle_), action);
  }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { destroy_(device_, handle_, nullptr); }

  const Handle& get() const { return handle_; }

 private:
  VkDevice device_;
  Destroyer destroy_;
  Handle handle_ = VK_NULL_HANDLE;
};

}  // namespace hf2q::vulkan
