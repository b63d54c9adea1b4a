// A thread takes four channels of every stream. Small per-row numbers are loaded by one lane each,
// and passed round by shuffles.
#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kThreads = 128;

constexpr int channel_blocks(const Streams& streams) {
  return ceil_div(streams.width, 4 * kThreads);
}

__device__ int own_channel() { return (blockIdx.y * kThreads + threadIdx.x) * 4; }

__device__ void load_streams(const Streams& streams, float4 (&quads)[kMaxStreams]) {
#pragma unroll
  for (int i = 0; i < kMaxStreams; ++i) {
    quads[i] = load_quad(streams.values.row(blockIdx.x) + i * streams.width, own_channel(),
                         i < streams.count ? streams.width : 0);
  }
}

// One mixing logit, whose constants are loaded before the inputs are ready.
struct Logit {
  int index;
  float scale;
  float base;

  __device__ Logit(const StreamSplit& task, int index)
      : index(index),
        scale(task.scale[min(index / task.streams.count, 2)]),
        base(task.base[index]) {}

  __device__ float value(const StreamSplit& task) const {
    return scale * task.logits.row(blockIdx.x)[index] + base;
  }
};

// Over the `size` lanes that start at `first` and are `step` apart.
template <typename Combine>
__device__ float over_line(float entry, int first, int step, int size, Combine combine) {
  float others[kMaxStreams];
#pragma unroll
  for (int i = 0; i < kMaxStreams; ++i) others[i] = __shfl_sync(kAllLanes, entry, first + i * step);
#pragma unroll
  for (int i = 1; i < kMaxStreams; ++i) {
    if (i < size) others[0] = combine(others[0], others[i]);
  }
  return others[0];
}

// Lane i holds entry i of the matrix.
__device__ void write_mixing(const StreamSplit& task) {
  const int size = task.streams.count;
  const int own = lane_index() % (size * size);
  const int row_start = own / size * size;
  const int column_start = own % size;
  const Logit post(task, size + column_start);
  const Logit combination(task, 2 * size + own);
  await_inputs();

  const float post_logit = post.value(task);
  float entry = combination.value(task);
  entry = expf(entry - over_line(entry, row_start, 1, size, Max()));
  entry = entry / over_line(entry, row_start, 1, size, Sum()) + task.epsilon;
  for (int iteration = 0; iteration < max(task.iterations, 1); ++iteration) {
    if (iteration > 0)
      entry = __fdividef(entry, over_line(entry, row_start, 1, size, Sum()) + task.epsilon);
    entry = __fdividef(entry, over_line(entry, column_start, size, size, Sum()) + task.epsilon);
  }
  float* mixing = task.mixing.row(blockIdx.x);
  if (lane_index() < size) mixing[own] = 2 * sigmoid(post_logit);
  if (lane_index() < size * size) mixing[size + own] = entry;
}

// The last block of a row writes the mixing, if there is any.
__global__ void split_streams(const __grid_constant__ StreamSplit task) {
  let_next_kernel_start();
  const Streams& streams = task.streams;
  if (blockIdx.x >= *streams.rows.actual) return await_inputs();
  if (blockIdx.y == channel_blocks(streams))
    return warp_index() == 0 ? write_mixing(task) : await_inputs();

  const Logit logit(task, lane_index() % streams.count);
  await_inputs();
  float4 quads[kMaxStreams];
  load_streams(streams, quads);
  const float weight = sigmoid(logit.value(task)) + task.epsilon;
  float4 sum = {};
#pragma unroll
  for (int i = 0; i < kMaxStreams; ++i) sum = sum + quads[i] * __shfl_sync(kAllLanes, weight, i);
  store_quad(task.out.row(blockIdx.x), own_channel(), streams.width, sum);
}

__global__ void merge_streams(const __grid_constant__ StreamMerge task) {
  let_next_kernel_start();
  const Streams& streams = task.streams;
  const int count = streams.count;
  const bool is_present = blockIdx.x < *streams.rows.actual;
  await_inputs();
  if (!is_present) return;

  float4 quads[kMaxStreams];
  load_streams(streams, quads);
  const float4 x = load_quad(task.x.row(blockIdx.x), own_channel(), streams.width);
  const float mixing =
      lane_index() < count + count * count ? task.mixing.row(blockIdx.x)[lane_index()] : 0;
  for (int to = 0; to < count; ++to) {
    float4 sum = x * __shfl_sync(kAllLanes, mixing, to);
#pragma unroll
    for (int from = 0; from < kMaxStreams; ++from) {
      sum = sum + quads[from] * __shfl_sync(kAllLanes, mixing, count + from * count + to);
    }
    store_quad(task.out.row(blockIdx.x) + to * streams.width, own_channel(), streams.width, sum);
  }
}

}  // namespace

void enqueue(Queue& queue, const StreamSplit& task) {
  const int blocks = channel_blocks(task.streams) + (task.mixing ? 1 : 0);
  launch(queue, split_streams, dim3(task.streams.rows.maximum, blocks), kThreads, 0, task);
}

void enqueue(Queue& queue, const StreamMerge& task) {
  launch(queue, merge_streams, dim3(task.streams.rows.maximum, channel_blocks(task.streams)),
         kThreads, 0, task);
}

}  // namespace hf2q::cuda
