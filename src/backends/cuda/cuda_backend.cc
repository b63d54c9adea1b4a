#include "backends/cuda/cuda_backend.h"

#include <algorithm>

#include "backends/cuda/command_queue.h"
#include "backends/cuda/kernels/limits.h"
#include "backends/cuda/kernels/matmul/gemv_plan.h"
#include "backends/cuda/kernels/tuning.h"
#include "backends/cuda/resources.h"
#include "backends/cuda/support.h"
#include "backends/cuda/upload.h"
#include "backends/gpu/gpu_backend.h"
#include "base/strings.h"
#include "base/system.h"

namespace hf2q::cuda {
namespace {

constexpr uint64_t kOverheadBytes = 384 << 20;
constexpr int kMinMajorVersion = 8;

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

cudaDeviceProp properties_of(int index) {
  cudaDeviceProp properties = {};
  check(cudaGetDeviceProperties(&properties, index), "describe itself");
  return properties;
}

DeviceInfo info_of(int index, const cudaDeviceProp& properties) {
  return {{DeviceKind::kCuda, index},
          properties.integrated != 0 ? MemoryKind::kUnified : MemoryKind::kDiscrete};
}

// Empty if it can be used.
std::string obstacle_of(int index, const cudaDeviceProp& properties) {
  const std::string_view name = static_cast<const char*>(properties.name);
  if (properties.major < kMinMajorVersion) {
    return fmt::format("the {} has compute capability {}.{}, but {}.0 is the least that works",
                       name, properties.major, properties.minor, kMinMajorVersion);
  }
  Device device = {index};
  const cudaError_t fault = describe_device(device);
  if (fault == cudaSuccess) return {};
  return fmt::format("the {} cannot run this build's kernels: {}", name, cudaGetErrorString(fault));
}

// Host memory has the same address for kernels.
template <typename Memory>
class OwnedBuffer final : public gpu::Buffer {
 public:
  OwnedBuffer(Memory memory, Heap heap)
      : gpu::Buffer(memory.get(), heap == Heap::kHost ? memory.get() : nullptr),
        memory_(std::move(memory)) {}

 private:
  Memory memory_;
};

class CudaDriver final : public Driver {
 public:
  CudaDriver(int index, const std::optional<CudaLimits>& limits)
      : properties_(properties_of(index)), device_{index} {
    check(describe_device(device_), "describe itself");
    if (!limits) return;
    device_.sm_count = std::min(device_.sm_count, limits->sm_count);
    device_.shared_bytes = std::min(device_.shared_bytes, limits->shared_bytes);
    device_.overlaps_kernels &= limits->overlaps_kernels;
  }

  DeviceInfo device() const override { return info_of(device_.index, properties_); }

  std::string description() const override {
    return fmt::format("cuda ({}, {})", static_cast<const char*>(properties_.name),
                       format_bytes(properties_.totalGlobalMem));
  }

  Support supports(const Task& task) const override { return kernels_support(task); }

  // The tensor cores take all of them as f16.
  AttentionRange attention_range() const override {
    return {kLargestF16, kLargestF16, kLargestF16, kLargestF16};
  }

  // An integrated GPU counts the page cache as used, though the system gives it up on demand.
  uint64_t free_memory() const override {
    if (properties_.integrated != 0) return available_memory();
    select(device_);
    size_t free = 0;
    size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "tell how much memory it has");
    return free;
  }

  std::unique_ptr<gpu::Buffer> allocate(uint64_t bytes, Heap heap) override {
    select(device_);
    if (heap == Heap::kHost) {
      return std::make_unique<OwnedBuffer<PinnedMemory>>(allocate_pinned(bytes), heap);
    }
    return std::make_unique<OwnedBuffer<DeviceMemory>>(allocate_on_device(bytes), heap);
  }

  std::unique_ptr<CommandQueue> make_queue() override { return make_command_queue(device_); }
  std::unique_ptr<Event> make_event() override { return cuda::make_event(device_); }
  uint64_t overhead_bytes() const override { return kOverheadBytes; }

  uint64_t lay_out(MatrixUpload& matrix) const override {
    matrix.layout.unit_bytes = layout_of(matrix.layout.type).unit_bytes();
    return matrix.tiles() * matrix.layout.tile_bytes();
  }

  void upload(std::span<MatrixUpload> matrices) override { cuda::upload(device_, matrices); }

  int gemv_passes(const Gemv& matmul) const override { return cuda::gemv_passes(device_, matmul); }

  bool fuses_delta_layer(const CausalConv& convolution, const GatedDelta& rule) const override {
    return cuda::fuses_delta_layer(convolution, rule);
  }

  Thresholds thresholds() const override { return thresholds_for(device_.sm_count); }

  // Each token of a lone chunk has as many blocks of attention as it would have by itself.
  PartialSizes partial_sizes(const Schedule& schedule) const override {
    uint64_t split = 0;
    for (const Stage& stage : schedule.stages) {
      for (const Task& task : stage.tasks) {
        const auto* op = std::get_if<Attend>(&task);
        if (op == nullptr) continue;
        const int rows = std::min(op->heads() / op->kv_heads(), kMaxHeadsForOneToken);
        split = std::max<uint64_t>(split, rows * split_floats(op->value_dim));
      }
    }
    const int blocks = kPartialBlocksPerSm * device_.sm_count;
    const int lone_blocks = kShortChunk * kAttentionBlocksPerSm * device_.sm_count;
    return {std::max({uint64_t{kPartialFloatsPerBlock} * blocks, split * lone_blocks,
                      kMatmulsPerLaunch * kMaxStagedBytes / sizeof(float)}),
            std::max(blocks, lone_blocks)};
  }

 private:
  cudaDeviceProp properties_;
  Device device_;
};

}  // namespace
}  // namespace hf2q::cuda

namespace hf2q {

CudaDevices find_cuda_devices() {
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
    return {.obstacle = "no NVIDIA driver is installed"};
  }
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorInsufficientDriver) {
    return {.obstacle =
                fmt::format("the NVIDIA driver is for CUDA {}, but this build needs {}",
                            cuda::version_text(driver), cuda::version_text(CUDART_VERSION))};
  }
  if (status != cudaSuccess) {
    return {.obstacle = fmt::format("no GPU can be used: {}", cudaGetErrorString(status))};
  }

  CudaDevices found;
  for (int index = 0; index < count; ++index) {
    const cudaDeviceProp properties = cuda::properties_of(index);
    // Trying its code takes memory on a device, so only the first usable one is put to that.
    if (found.usable.empty() || properties.major < cuda::kMinMajorVersion) {
      if (const std::string obstacle = cuda::obstacle_of(index, properties); !obstacle.empty()) {
        found.obstacle += (found.obstacle.empty() ? "" : "; ") + obstacle;
        continue;
      }
    }
    found.usable.push_back(cuda::info_of(index, properties));
  }
  return found;
}

std::unique_ptr<Backend> make_cuda_backend(int index, std::unique_ptr<HostKernels> host,
                                           const std::optional<CudaLimits>& limits) {
  return make_gpu_backend(std::make_unique<cuda::CudaDriver>(index, limits), std::move(host));
}

}  // namespace hf2q
