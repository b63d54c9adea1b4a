// Pipelines, and command buffers that dispatch them. Every kernel has one binding: its arguments,
// at an offset into a uniform buffer.
#pragma once

#include "backends/vulkan/memory.h"

namespace hf2q::vulkan {

struct Layouts {
  explicit Layouts(VkDevice device);

  Owned<VkDescriptorSetLayout> set;
  Owned<VkPipelineLayout> pipeline;
};

std::unique_ptr<portable::Pipeline> compile_pipeline(VkDevice device,
                                                     const PhysicalDevice& physical,
                                                     const Layouts& layouts,
                                                     const portable::Kernel& kernel);

// It takes long to make, so it is recorded again and again.
class CommandBuffer {
 public:
  CommandBuffer(VkDevice device, const PhysicalDevice& physical, const Layouts& layouts);

  void record(const portable::CommandList& list);
  VkCommandBuffer handle() const { return handle_; }

  // That a timed list took.
  uint64_t ticks() const;

 private:
  void barrier(VkPipelineStageFlags2 stages, VkAccessFlags2 accesses);

  VkDevice device_;
  VkPipelineLayout layout_;
  Allocation arguments_;
  Owned<VkDescriptorPool> descriptors_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  Owned<VkQueryPool> timestamps_;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer handle_ = VK_NULL_HANDLE;
};

}  // namespace hf2q::vulkan
