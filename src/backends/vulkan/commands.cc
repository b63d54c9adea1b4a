#include "backends/vulkan/commands.h"

#include <algorithm>
#include <cstring>

#include "backends/portable/kernel_code.h"

namespace hf2q::vulkan {
namespace {

using portable::kArgumentBytes;

constexpr auto kArguments = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
constexpr VkDescriptorSetLayoutBinding kBinding = {0, kArguments, 1, VK_SHADER_STAGE_COMPUTE_BIT};
constexpr VkDescriptorPoolSize kOneDescriptor = {kArguments, 1};
constexpr VkPipelineStageFlags2 kCompute = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;

VkResult create_pipeline(VkDevice device, const VkComputePipelineCreateInfo* info,
                         const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
  return vk().CreateComputePipelines(device, VK_NULL_HANDLE, 1, info, allocator, pipeline);
}

struct ComputePipeline final : portable::Pipeline {
  ComputePipeline(VkDevice device, const VkComputePipelineCreateInfo& info, const std::string& name)
      : handle(device, create_pipeline, vk().DestroyPipeline, info, "compile the kernel " + name) {}

  Owned<VkPipeline> handle;
};

}  // namespace

Layouts::Layouts(VkDevice device)
    : set(device, vk().CreateDescriptorSetLayout, vk().DestroyDescriptorSetLayout,
          {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
           .bindingCount = 1,
           .pBindings = &kBinding},
          "make a layout"),
      pipeline(device, vk().CreatePipelineLayout, vk().DestroyPipelineLayout,
               {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                .setLayoutCount = 1,
                .pSetLayouts = &set.get()},
               "make a layout") {}

std::unique_ptr<portable::Pipeline> compile_pipeline(VkDevice device,
                                                     const PhysicalDevice& physical,
                                                     const Layouts& layouts,
                                                     const portable::Kernel& kernel) {
  const std::string_view code = portable::kernel_code(kernel.name + ".spv").value();
  std::vector<uint32_t> words(code.size() / sizeof(uint32_t));
  std::memcpy(words.data(), code.data(), code.size());
  const Owned<VkShaderModule> module(device, vk().CreateShaderModule, vk().DestroyShaderModule,
                                     {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = code.size(),
                                      .pCode = words.data()},
                                     "load the kernel " + kernel.name);
  std::vector<VkSpecializationMapEntry> entries(kernel.constants.size());
  for (uint32_t id = 0; id < entries.size(); ++id) entries[id] = {id, 4 * id, 4};
  const VkSpecializationInfo constants = {static_cast<uint32_t>(entries.size()), entries.data(),
                                          4 * entries.size(), kernel.constants.data()};
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo lanes = {
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO, nullptr,
      static_cast<uint32_t>(physical.traits.lanes)};
  const VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .pNext = physical.fixes_lanes ? &lanes : nullptr,
                .flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = module.get(),
                .pName = "main",
                .pSpecializationInfo = &constants},
      .layout = layouts.pipeline.get()};
  return std::make_unique<ComputePipeline>(device, info, kernel.name);
}

CommandBuffer::CommandBuffer(VkDevice device, const PhysicalDevice& physical,
                             const Layouts& layouts)
    : device_(device),
      layout_(layouts.pipeline.get()),
      arguments_(device, physical, uint64_t{kArgumentBytes} * physical.traits.max_dispatches,
                 Use::kArguments),
      descriptors_(device, vk().CreateDescriptorPool, vk().DestroyDescriptorPool,
                   {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                    .maxSets = 1,
                    .poolSizeCount = 1,
                    .pPoolSizes = &kOneDescriptor},
                   "make a descriptor pool"),
      timestamps_(device, vk().CreateQueryPool, vk().DestroyQueryPool,
                  {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                   .queryCount = 2},
                  "make a query pool"),
      pool_(device, vk().CreateCommandPool, vk().DestroyCommandPool,
            {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
             .queueFamilyIndex = physical.queue_family},
            "make a command pool") {
  const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           descriptors_.get(), 1, &layouts.set.get()};
  check(vk().AllocateDescriptorSets(device, &set, &set_), "make a descriptor set");
  const VkDescriptorBufferInfo range = {arguments_.buffer.get(), 0, kArgumentBytes};
  const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = set_,
                                      .descriptorCount = 1,
                                      .descriptorType = kArguments,
                                      .pBufferInfo = &range};
  vk().UpdateDescriptorSets(device, 1, &write, 0, nullptr);
  const VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              nullptr, pool_.get(), VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                              1};
  check(vk().AllocateCommandBuffers(device, &buffer, &handle_), "make a command buffer");
}

void CommandBuffer::record(const portable::CommandList& list) {
  constexpr VkAccessFlags2 kStorage =
      VK_ACCESS_2_SHADER_STORAGE_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT;
  check(vk().ResetCommandPool(device_, pool_.get(), 0), "reset a command buffer");
  const VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                          VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
  check(vk().BeginCommandBuffer(handle_, &begin), "begin a command buffer");
  if (list.is_timed) {
    vk().CmdResetQueryPool(handle_, timestamps_.get(), 0, 2);
    vk().CmdWriteTimestamp2(handle_, kCompute, timestamps_.get(), 0);
  }
  uint32_t offset = 0;
  for (const portable::Dispatch& dispatch : list.dispatches) {
    if (offset > 0 && !dispatch.overlaps) barrier(kCompute, kStorage);
    std::ranges::copy(dispatch.arguments, arguments_.host + offset);
    vk().CmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_COMPUTE,
                         static_cast<const ComputePipeline*>(dispatch.pipeline)->handle.get());
    vk().CmdBindDescriptorSets(handle_, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 1,
                               &offset);
    vk().CmdDispatch(handle_, dispatch.grid[0], dispatch.grid[1], dispatch.grid[2]);
    offset += kArgumentBytes;
  }
  // This also orders the lists that are submitted later.
  barrier(kCompute | VK_PIPELINE_STAGE_2_HOST_BIT, kStorage | VK_ACCESS_2_HOST_READ_BIT);
  if (list.is_timed) vk().CmdWriteTimestamp2(handle_, kCompute, timestamps_.get(), 1);
  check(vk().EndCommandBuffer(handle_), "end a command buffer");
}

uint64_t CommandBuffer::ticks() const {
  std::array<uint64_t, 2> times = {};
  vk().GetQueryPoolResults(device_, timestamps_.get(), 0, 2, sizeof times, times.data(),
                           sizeof(uint64_t), VK_QUERY_RESULT_64_BIT);
  return times[1] - std::min(times[0], times[1]);
}

void CommandBuffer::barrier(VkPipelineStageFlags2 stages, VkAccessFlags2 accesses) {
  const VkMemoryBarrier2 memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,   nullptr, kCompute,
                                   VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT, stages,  accesses};
  const VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                       .memoryBarrierCount = 1,
                                       .pMemoryBarriers = &memory};
  vk().CmdPipelineBarrier2(handle_, &dependency);
}

}  // namespace hf2q::vulkan
