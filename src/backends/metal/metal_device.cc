#include "backends/metal/metal_device.h"

#include <algorithm>
#include <bit>

#include "backends/metal/compiler.h"
#include "backends/metal/constants.h"
#include "backends/metal/residency.h"
#include "base/arithmetic.h"
#include "base/strings.h"

namespace hf2q::metal {
namespace {

// A short list is committed early, and runs while the next is encoded.
constexpr int kCommandBufferDispatches = 96;

constexpr uint64_t kPageBytes = 16 << 10;

// Barriers and a fence give the order, so Metal need not track it.
constexpr uint64_t kBufferOptions =
    kResourceStorageModeShared | kResourceHazardTrackingModeUntracked;

Id process_info() { return send<Id>(class_named("NSProcessInfo"), "processInfo"); }

portable::Traits traits_of(Id device) {
  const AutoreleasePool pool;
  return {.info = {{DeviceKind::kMetal}, MemoryKind::kUnified},
          .name = text_of(send<Id>(device, "name")),
          .driver = "macOS " + text_of(send<Id>(process_info(), "operatingSystemVersionString")),
          .memory_bytes = send<uint64_t>(device, "recommendedMaxWorkingSetSize"),
          .max_buffer_bytes = send<uint64_t>(device, "maxBufferLength"),
          .lanes = 32,
          .matrix_side = 8,
          .max_dispatches = kCommandBufferDispatches};
}

// Empty if it can be used.
std::string obstacle_of(Id device) {
  const AutoreleasePool pool;
  if (!send<bool>(device, "supportsFamily:", kGPUFamilyApple7)) {
    return fmt::format("{} is not the GPU of an M1 or later", text_of(send<Id>(device, "name")));
  }
  const bool is_recent = send<bool>(
      process_info(), "isOperatingSystemAtLeastVersion:", OperatingSystemVersion{14, 0, 0});
  return is_recent ? "" : "the kernels for Metal need macOS 14 or later";
}

class MetalBuffer final : public gpu::Buffer {
 public:
  MetalBuffer(Retained buffer, Residency& residency, bool is_on_host, bool is_writable)
      : gpu::Buffer(std::bit_cast<std::byte*>(send<uint64_t>(buffer.get(), "gpuAddress")),
                    is_on_host ? send<std::byte*>(buffer.get(), "contents") : nullptr),
        buffer_(std::move(buffer)),
        residency_(residency) {
    residency_.add(buffer_.get(), is_writable);
  }

  ~MetalBuffer() override {
    const AutoreleasePool pool;
    residency_.remove(buffer_.get());
  }

 private:
  Retained buffer_;
  Residency& residency_;
};

// A command buffer runs only once, so a list is encoded each time that it is submitted.
struct KeptList final : portable::Commands {
  portable::CommandList list;
};

class CommandBuffer final : public portable::Submission {
 public:
  explicit CommandBuffer(Id buffer) : buffer_(send<Id>(buffer, "retain")) {}

  bool is_done() const override { return status() >= kCommandBufferStatusCompleted; }

  void wait() const override {
    const AutoreleasePool pool;
    send(buffer_.get(), "waitUntilCompleted");
    if (status() == kCommandBufferStatusCompleted) return;
    throw DeviceFailure("the GPU could not finish a step: {}",
                        message_of(send<Id>(buffer_.get(), "error")));
  }

  double seconds() const override {
    return send<double>(buffer_.get(), "GPUEndTime") - send<double>(buffer_.get(), "GPUStartTime");
  }

 private:
  uint64_t status() const { return send<uint64_t>(buffer_.get(), "status"); }

  Retained buffer_;
};

class MetalDevice final : public portable::Device {
 public:
  const portable::Traits& traits() const override { return traits_; }

  uint64_t free_memory() const override {
    return traits_.memory_bytes -
           std::min(traits_.memory_bytes, send<uint64_t>(device_.get(), "currentAllocatedSize"));
  }

  std::unique_ptr<gpu::Buffer> allocate(uint64_t bytes, gpu::Heap heap) override {
    const AutoreleasePool pool;
    const uint64_t length = round_up(std::max<uint64_t>(bytes, 1), kPageBytes);
    require_room(length);
    Retained buffer(
        send<Id>(device_.get(), "newBufferWithLength:options:", length, kBufferOptions));
    if (!buffer) throw Error("Metal could not allocate {}", format_bytes(length));
    return std::make_unique<MetalBuffer>(std::move(buffer), residency_, heap == gpu::Heap::kHost,
                                         true);
  }

  std::unique_ptr<gpu::Buffer> wrap(std::span<const std::byte> pages) override {
    const AutoreleasePool pool;
    require_room(pages.size());
    Retained buffer(send<Id>(device_.get(), "newBufferWithBytesNoCopy:length:options:deallocator:",
                             static_cast<const void*>(pages.data()), uint64_t{pages.size()},
                             kBufferOptions, static_cast<void*>(nullptr)));
    return buffer ? std::make_unique<MetalBuffer>(std::move(buffer), residency_, true, false)
                  : nullptr;
  }

  std::unique_ptr<portable::Pipeline> compile(const portable::Kernel& kernel) override {
    return compiler_.compile(kernel);
  }

  std::unique_ptr<portable::Commands> record(portable::CommandList list) override {
    auto kept = std::make_unique<KeptList>();
    kept->list = std::move(list);
    return kept;
  }

  std::unique_ptr<portable::Submission> submit(const portable::Commands& commands) override {
    const std::lock_guard lock(queue_mutex_);
    const AutoreleasePool pool;
    Id buffer = send<Id>(queue_.get(), "commandBuffer");
    Id encoder =
        buffer != nullptr
            ? send<Id>(buffer, "computeCommandEncoderWithDispatchType:", kDispatchTypeConcurrent)
            : nullptr;
    if (encoder == nullptr) throw DeviceFailure("Metal could not make a command buffer");
    if (std::exchange(has_submitted_, true)) send(encoder, "waitForFence:", fence_.get());
    residency_.declare(encoder);
    encode(encoder, static_cast<const KeptList&>(commands).list);
    send(encoder, "updateFence:", fence_.get());
    send(encoder, "endEncoding");
    send(buffer, "commit");
    return std::make_unique<CommandBuffer>(buffer);
  }

 private:
  // Beyond its working set, macOS swaps the GPU's memory, or fails its command buffers.
  void require_room(uint64_t bytes) const {
    if (bytes <= free_memory()) return;
    throw Error(
        "{} more would pass the {} that macOS lets the GPU use; `sudo sysctl "
        "iogpu.wired_limit_mb=N` raises that",
        format_bytes(bytes), format_bytes(traits_.memory_bytes));
  }

  static void encode(Id encoder, const portable::CommandList& list) {
    for (const portable::Dispatch& dispatch : list.dispatches) {
      const auto& pipeline = static_cast<const PipelineState&>(*dispatch.pipeline);
      const auto [width, height, depth] = dispatch.grid;
      if (!dispatch.overlaps && &dispatch != list.dispatches.data())
        send(encoder, "memoryBarrierWithScope:", kBarrierScopeBuffers);
      send(encoder, "setComputePipelineState:", pipeline.state.get());
      send(encoder, "setBytes:length:atIndex:", static_cast<const void*>(dispatch.arguments.data()),
           uint64_t{dispatch.arguments.size()}, uint64_t{0});
      send(encoder, "dispatchThreadgroups:threadsPerThreadgroup:", Size{width, height, depth},
           Size{static_cast<uint64_t>(pipeline.threads), 1, 1});
    }
  }

  const Retained device_{create_default_device()};
  const portable::Traits traits_ = traits_of(device_.get());
  const Retained queue_{send<Id>(device_.get(), "newCommandQueue")};
  const Retained fence_{send<Id>(device_.get(), "newFence")};  // chains the command buffers
  Residency residency_{device_.get(), queue_.get()};
  Compiler compiler_{device_.get()};
  std::mutex queue_mutex_;
  bool has_submitted_ = false;
};

}  // namespace
}  // namespace hf2q::metal

namespace hf2q {

portable::FoundDevices find_metal_devices() {
  if (!metal::has_metal()) return {.absence = "this is not a Mac"};
  const metal::AutoreleasePool pool;
  const metal::Retained device(metal::create_default_device());
  if (!device) return {.absence = "Metal finds no GPU"};
  if (const std::string obstacle = metal::obstacle_of(device.get()); !obstacle.empty())
    return {.obstacles = {obstacle}};
  return {.usable = {metal::traits_of(device.get())}};
}

std::unique_ptr<portable::Device> open_metal_device() {
  const metal::AutoreleasePool pool;
  return std::make_unique<metal::MetalDevice>();
}

}  // namespace hf2q
