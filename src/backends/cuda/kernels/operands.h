// What kernels are given: plain views of device memory, and the queue that they run in.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "graph/sampling.h"
#include "graph/step.h"

namespace hf2q::cuda {

// Throws a DeviceFailure unless `status` is success. `action` completes "could not ...".
void check(cudaError_t status, const char* action);

struct Device {
  int sm_count = 0;
  int shared_bytes = 0;           // the most that one block can have
  bool overlaps_kernels = false;  // whether a kernel may start before the one before it ends
};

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

template <typename Element>
struct Array {
  Element* data = nullptr;
  int stride = 0;

  constexpr explicit operator bool() const { return data != nullptr; }
  constexpr Element* row(int index) const { return data + int64_t{index} * stride; }
  constexpr Array from_column(int column) const { return {data + column, stride}; }
};

using Floats = Array<float>;
using Indices = Array<int32_t>;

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

// A number that a captured graph learns only when it runs. Grids are sized for `maximum`.
struct Count {
  const int32_t* actual = nullptr;
  int maximum = 0;
};

// Consecutive tokens of one chunk.
struct alignas(16) Span {
  int32_t chunk = 0;
  int32_t first_row = 0;
  int32_t length = 0;
  int32_t past = 0;
};

// Where a step's rows lie in their sequences.
struct StepView {
  Array<const int32_t> positions;  // a row for each axis
  const Span* places = nullptr;    // for each row, its own token
  const Chunk* chunks = nullptr;
  const int32_t* output_rows = nullptr;
};

// Shorter pages of codes would not start on a multiple of 16 bytes.
constexpr int kMinCodedPageRows = 8;

// Paged rows, with the step's table for them.
struct KvPool {
  std::byte* data = nullptr;
  const int32_t* pages = nullptr;
  const int32_t* origins = nullptr;
  int width = 0;
  int page_shift = 0;  // log2 of the rows in a page
  int tokens_per_row = 1;
  int window = 0;
  int bits = 16;  // of a channel; with fewer than 16, see codes.cuh

  constexpr explicit operator bool() const { return data != nullptr; }

  // As PageTable::locate.
  constexpr int locate(int chunk, int row) const {
    const int page = pages[origins[chunk] + (row >> page_shift)];
    return page * (1 << page_shift) + (row & ((1 << page_shift) - 1));
  }

  // The token at `index` sees the rows from the first of these up to the second.
  constexpr int first_visible(int index) const {
    return visible_end(index) > window ? visible_end(index) - window : 0;
  }
  constexpr int visible_end(int index) const { return (index + 1) / tokens_per_row; }
};

// Where blocks that share one long sum leave their parts. The last to arrive adds them up in a
// fixed order, and sets its counter back to zero.
struct Partials {
  static constexpr int kBlocksPerSm = 4;  // a launch that uses it has no more
  static constexpr int kFloatsPerBlock = 128 * 136;

  float* sums = nullptr;
  int32_t* counters = nullptr;
};

}  // namespace hf2q::cuda
