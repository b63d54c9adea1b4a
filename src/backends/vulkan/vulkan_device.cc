#include "backends/vulkan/vulkan_device.h"

#include <algorithm>
#include <bit>
#include <mutex>

#include "backends/vulkan/commands.h"
#include "base/arithmetic.h"

namespace hf2q::vulkan {
namespace {

constexpr VkSemaphoreTypeCreateInfo kTimeline = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                                 nullptr, VK_SEMAPHORE_TYPE_TIMELINE};

class VulkanBuffer final : public gpu::Buffer {
 public:
  explicit VulkanBuffer(std::unique_ptr<Allocation> allocation)
      : gpu::Buffer(allocation->address, allocation->host), allocation_(std::move(allocation)) {}

 private:
  std::unique_ptr<Allocation> allocation_;
};

class VulkanDevice final : public portable::Device {
 public:
  explicit VulkanDevice(int index)
      : physical_(index),
        device_(physical_.open()),
        layouts_(device()),
        timeline_(device(), vk().CreateSemaphore, vk().DestroySemaphore,
                  {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &kTimeline}, "make a semaphore") {
    vk().GetDeviceQueue(device(), physical_.queue_family, 0, &queue_);
  }

  const portable::Traits& traits() const override { return physical_.traits; }
  uint64_t free_memory() const override { return physical_.free_memory(); }

  std::unique_ptr<gpu::Buffer> allocate(uint64_t bytes, gpu::Heap heap) override {
    return std::make_unique<VulkanBuffer>(std::make_unique<Allocation>(
        device(), physical_, round_up<uint64_t>(std::max<uint64_t>(bytes, 1), 16),
        heap == gpu::Heap::kHost ? Use::kHost : Use::kDevice));
  }

  // Many drivers import only memory that is anonymous, or that can be written.
  std::unique_ptr<gpu::Buffer> wrap(std::span<const std::byte> pages) override {
    const uint64_t alignment = physical_.import_alignment;
    if (alignment == 0 || (std::bit_cast<uintptr_t>(pages.data()) | pages.size()) % alignment != 0)
      return nullptr;
    try {
      return std::make_unique<VulkanBuffer>(std::make_unique<Allocation>(
          device(), physical_, pages.size(), Use::kHost, pages.data()));
    } catch (const Error&) {
      return nullptr;
    }
  }

  std::unique_ptr<portable::Pipeline> compile(const portable::Kernel& kernel) override {
    return compile_pipeline(device(), physical_, layouts_, kernel);
  }

  std::unique_ptr<portable::Commands> record(portable::CommandList list) override {
    HF2Q_CHECK(std::ssize(list.dispatches) <= traits().max_dispatches);
    auto recorded = std::make_unique<Recorded>(*this);
    recorded->buffer->record(list);
    return recorded;
  }

  std::unique_ptr<portable::Submission> submit(const portable::Commands& commands) override {
    const CommandBuffer& buffer = *static_cast<const Recorded&>(commands).buffer;
    const std::lock_guard lock(queue_mutex_);
    const VkCommandBufferSubmitInfo work = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr,
                                            buffer.handle()};
    const VkSemaphoreSubmitInfo signal = {VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr,
                                          timeline_.get(), submitted_ + 1,
                                          VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    const VkSubmitInfo2 info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                                .commandBufferInfoCount = 1,
                                .pCommandBufferInfos = &work,
                                .signalSemaphoreInfoCount = 1,
                                .pSignalSemaphoreInfos = &signal};
    check(vk().QueueSubmit2(queue_, 1, &info, VK_NULL_HANDLE), "start a command buffer");
    return std::make_unique<Submitted>(*this, buffer, ++submitted_);
  }

 private:
  struct Closer {
    void operator()(VkDevice device) const { vk().DestroyDevice(device, nullptr); }
  };

  // It borrows one of the spare command buffers.
  struct Recorded final : portable::Commands {
    explicit Recorded(VulkanDevice& device) : owner(device) {
      const std::lock_guard lock(owner.spares_mutex_);
      if (owner.spares_.empty()) {
        owner.spares_.push_back(
            std::make_unique<CommandBuffer>(owner.device(), owner.physical_, owner.layouts_));
      }
      buffer = std::move(owner.spares_.back());
      owner.spares_.pop_back();
    }

    ~Recorded() override {
      const std::lock_guard lock(owner.spares_mutex_);
      owner.spares_.push_back(std::move(buffer));
    }

    VulkanDevice& owner;
    std::unique_ptr<CommandBuffer> buffer;
  };

  // It is done once the timeline has reached its number.
  class Submitted final : public portable::Submission {
   public:
    Submitted(const VulkanDevice& owner, const CommandBuffer& buffer, uint64_t number)
        : owner_(owner), buffer_(buffer), number_(number) {}

    bool is_done() const override {
      uint64_t reached = 0;
      return vk().GetSemaphoreCounterValue(owner_.device(), owner_.timeline_.get(), &reached) !=
                 VK_SUCCESS ||
             reached >= number_;
    }

    void wait() const override {
      const VkSemaphoreWaitInfo info = {
          VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &owner_.timeline_.get(), &number_};
      check(vk().WaitSemaphores(owner_.device(), &info, UINT64_MAX), "finish a step");
    }

    double seconds() const override {
      return static_cast<double>(buffer_.ticks()) * owner_.physical_.seconds_per_tick;
    }

   private:
    const VulkanDevice& owner_;
    const CommandBuffer& buffer_;
    uint64_t number_;
  };

  VkDevice device() const { return device_.get(); }

  const PhysicalDevice physical_;
  const std::unique_ptr<VkDevice_T, Closer> device_;
  const Layouts layouts_;
  const Owned<VkSemaphore> timeline_;
  std::mutex queue_mutex_;
  VkQueue queue_ = VK_NULL_HANDLE;
  uint64_t submitted_ = 0;
  std::mutex spares_mutex_;
  std::vector<std::unique_ptr<CommandBuffer>> spares_;
};

}  // namespace
}  // namespace hf2q::vulkan

namespace hf2q {

portable::FoundDevices find_vulkan_devices() {
  portable::FoundDevices found;
  try {
    const auto count = static_cast<int>(vulkan::list_physical_devices().size());
    if (count == 0) found.absence = "no Vulkan driver has found a GPU";
    for (int index = 0; index < count; ++index) {
      const vulkan::PhysicalDevice device(index);
      device.obstacle.empty() ? found.usable.push_back(device.traits)
                              : found.obstacles.push_back(device.obstacle);
    }
  } catch (const Error& error) {
    found.absence = error.what();
  }
  std::ranges::stable_sort(found.usable, {}, [](const portable::Traits& traits) {
    return std::tuple(traits.is_software, traits.info.memory, ~traits.memory_bytes);
  });
  return found;
}

std::unique_ptr<portable::Device> open_vulkan_device(int index) {
  return std::make_unique<vulkan::VulkanDevice>(index);
}

}  // namespace hf2q
