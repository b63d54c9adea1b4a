// The stream that kernels run in, and what they know of its device.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "backends/gpu/launches/launch.h"

namespace hf2q::cuda {

// The kernels take the planner's launches as their parameters.
using namespace gpu;

// Throws a DeviceFailure unless `status` is success. `action` completes "could not ...".
void check(cudaError_t status, const char* action);

struct Device {
  int index = 0;
  int sm_count = 0;
  int shared_bytes = 0;           // the most that one block can have
  bool overlaps_kernels = false;  // whether a kernel may start before the one before it ends

  // How many blocks with that much shared memory fit on an SM, up to `wanted`. The driver keeps
  // 1 KiB for each, and the largest block leaves just that.
  constexpr int blocks_per_sm(int block_bytes, int wanted) const {
    const int fitting = (shared_bytes + 1024) / (block_bytes + 1024);
    return fitting < wanted ? fitting : wanted;
  }
};

// Makes it the calling thread's, and fills in the rest. Fails if this build has no code that it can
// run.
cudaError_t describe_device(Device& device);

// The shared memory that a block can have on every device.
constexpr int kPortableSharedBytes = 99 << 10;

struct Queue {
  cudaStream_t stream = nullptr;
  Device device;
  bool ends_with_kernel = false;
};

// Sets the kernel's attributes and queues it. `arguments` is its only parameter.
void launch_kernel(Queue& queue, const void* kernel, dim3 grid, int threads, size_t shared_bytes,
                   const void* arguments);

// One for each kind of Launch, in the file of its kernel.
void enqueue(Queue& queue, const Lookup& task);
void enqueue(Queue& queue, const Gemvs& task);
void enqueue(Queue& queue, const Narrowing& task);
void enqueue(Queue& queue, const Gemms& task);
void enqueue(Queue& queue, const ExpertChoice& task);
void enqueue(Queue& queue, const PairSorting& task);
void enqueue(Queue& queue, const ExpertTotal& task);
void enqueue(Queue& queue, const Attention& task);
void enqueue(Queue& queue, const Selection& task);
void enqueue(Queue& queue, const DeltaRule& task);
void enqueue(Queue& queue, const RowPipelines& task);
void enqueue(Queue& queue, const NormChain& task);
void enqueue(Queue& queue, const StreamSplit& task);
void enqueue(Queue& queue, const StreamMerge& task);
void enqueue(Queue& queue, const Forwarding& task);
void enqueue(Queue& queue, const Sampling& task);
void enqueue(Queue& queue, const Handoff& task);
void enqueue(Queue& queue, const Arrangement& task);
void enqueue(Queue& queue, const Timestamp& task);
void enqueue(Queue& queue, const StreamingRead& task);

// And for each kind of Elementwise.
void enqueue(Queue& queue, const Copying& op, const Target& target);
void enqueue(Queue& queue, const Numbering& op, const Target& target);
void enqueue(Queue& queue, const Choosing& op, const Target& target);
void enqueue(Queue& queue, const Averaging& op, const Target& target);
void enqueue(Queue& queue, const Joining& op, const Target& target);
void enqueue(Queue& queue, const LayerNormArgs& op, const Target& target);
void enqueue(Queue& queue, const Standardizing& op, const Target& target);
void enqueue(Queue& queue, const Clamping& op, const Target& target);
void enqueue(Queue& queue, const Keeping& op, const Target& target);
void enqueue(Queue& queue, const Placing& op, const Target& target);
void enqueue(Queue& queue, const BlockConvolution& op, const Target& target);
void enqueue(Queue& queue, const Activating& op, const Target& target);
void enqueue(Queue& queue, const Capping& op, const Target& target);
void enqueue(Queue& queue, const Gate& op, const Target& target);
void enqueue(Queue& queue, const Convolution& op, const Target& target);
void enqueue(Queue& queue, const Compression& op, const Target& target);
void enqueue(Queue& queue, const StreamReading& op, const Target& target);
void enqueue(Queue& queue, const StreamWriting& op, const Target& target);
void enqueue(Queue& queue, const StreamScoring& op, const Target& target);
void enqueue(Queue& queue, const Clipping& op, const Target& target);
void enqueue(Queue& queue, const Blending& op, const Target& target);
void enqueue(Queue& queue, const DepthAttention& op, const Target& target);

// Divides by one multiplication. The dividend times the value must be below 2^31.
struct Divisor {
  int value = 1;
  uint32_t reciprocal = 1U << 31;

  Divisor() = default;
  constexpr explicit Divisor(int divisor)
      : value(divisor), reciprocal(((1U << 31) - 1) / divisor + 1) {}

  friend constexpr int operator/(int dividend, Divisor divisor) {
    return static_cast<int>(uint64_t{static_cast<uint32_t>(dividend)} * divisor.reciprocal >> 31);
  }
  friend constexpr int operator%(int dividend, Divisor divisor) {
    return dividend - dividend / divisor * divisor.value;
  }
};

}  // namespace hf2q::cuda
