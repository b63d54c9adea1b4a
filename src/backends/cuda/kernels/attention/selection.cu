// SelectRows in two kernels: one scores a token's visible keys, the other lists the best. A token
// that sees no more than it may keep needs no scores.
#include "backends/cuda/kernels/codes.cuh"
#include "backends/cuda/kernels/rank.cuh"
#include "backends/cuda/kernels/tensor_cores.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kScoreWarps = 4;
constexpr int kKeyTiles = 4;  // of eight keys, that a warp scores at a time
constexpr int kBlockKeys = kScoreWarps * kKeyTiles * 8;
constexpr int kPieces = kLargestSelectionKey / 32;  // of 32 channels, 8 for each lane of a row
constexpr int kQueryBytes = 2 * kLargestSelectionKey + 64;

constexpr int padded_heads(const Selection& task) { return round_up(task.heads, 16); }

// Shared memory holds the narrowed queries, then the heads' weights.
__device__ float* shared_head_weights(const Selection& task) {
  return reinterpret_cast<float*>(shared_memory<std::byte>() + padded_heads(task) * kQueryBytes);
}

__device__ void load_queries(const Selection& task, int row) {
#pragma unroll 4
  for (int head = warp_index(); head < padded_heads(task); head += kScoreWarps) {
    const int width = head < task.heads ? task.keys.width : 0;
    reinterpret_cast<uint2*>(shared_memory<std::byte>() + head * kQueryBytes)[lane_index()] =
        narrow_quad(load_quad(task.queries.row(row) + head * width, 4 * lane_index(), width));
  }
  for (int head = threadIdx.x; head < padded_heads(task); head += blockDim.x) {
    shared_head_weights(task)[head] = head < task.heads ? task.head_weights.row(row)[head] : 0;
  }
  __syncthreads();
}

// Eight channels as halves.
template <bool kHasCodes>
__device__ uint4 load_key(const KvPool& keys, int place, int channel) {
  if (!kHasCodes) {
    return *reinterpret_cast<const uint4*>(keys.data + 2 * (int64_t{place} * keys.width + channel));
  }
  const CodedChannel coded(keys, keys.data, channel);
  return dequantize_bytes(*reinterpret_cast<const uint2*>(coded.codes(place)),
                          __half2half2(*coded.scale(place)));
}

template <bool kHasCodes>
__device__ void load_keys(const Selection& task, int chunk, int first, int end,
                          uint4 (&keys)[kKeyTiles][kPieces]) {
#pragma unroll
  for (int tile = 0; tile < kKeyTiles; ++tile) {
    const int place = task.keys.locate(chunk, min(first + 8 * tile + lane_index() / 4, end - 1));
#pragma unroll
    for (int piece = 0; piece < kPieces; ++piece) {
      const int channel = 32 * piece + lane_index() % 4 * 8;
      if (channel < task.keys.width)
        keys[tile][piece] = load_key<kHasCodes>(task.keys, place, channel);
    }
  }
}

// Heads are the rows of the tensor-core MMA, and keys its columns. Both take their channels in
// the same unusual order, so that a lane can load eight that lie together.
__device__ void score_keys(const Selection& task, int chunk, int first, int end, float* scores) {
  const int own_channel = lane_index() % 4 * 8;
  uint4 keys[kKeyTiles][kPieces] = {};
  if (task.keys.bits == 16) {
    load_keys<false>(task, chunk, first, end, keys);
  } else {
    load_keys<true>(task, chunk, first, end, keys);
  }

  float totals[kKeyTiles][2] = {};
  for (int head = lane_index() / 4; head < padded_heads(task); head += 16) {
    const std::byte* query = shared_memory<std::byte>() + head * kQueryBytes + 2 * own_channel;
    float matmuls[kKeyTiles][4] = {};
#pragma unroll
    for (int piece = 0; piece < kPieces; ++piece) {
      const uint4 upper = *reinterpret_cast<const uint4*>(query + 64 * piece);
      const uint4 lower = *reinterpret_cast<const uint4*>(query + 64 * piece + 8 * kQueryBytes);
      const uint32_t a[8] = {upper.x, lower.x, upper.y, lower.y,
                             upper.z, lower.z, upper.w, lower.w};
#pragma unroll
      for (int tile = 0; tile < kKeyTiles; ++tile) {
        multiply_add(matmuls[tile], a, keys[tile][piece].x, keys[tile][piece].y);
        multiply_add(matmuls[tile], a + 4, keys[tile][piece].z, keys[tile][piece].w);
      }
    }
#pragma unroll
    for (int i = 0; i < 4 * kKeyTiles; ++i) {
      totals[i / 4][i % 2] +=
          shared_head_weights(task)[head + i % 4 / 2 * 8] * fmaxf(matmuls[i / 4][i % 4], 0);
    }
  }

#pragma unroll
  for (int i = 0; i < 2 * kKeyTiles; ++i) {
    float total = totals[i / 2][i % 2];
    for (int gap = 4; gap < kWarp; gap *= 2) total += __shfl_xor_sync(kAllLanes, total, gap);
    const int key = first + i / 2 * 8 + 2 * lane_index() + i % 2;
    if (lane_index() < 4 && key < end) scores[key] = total;
  }
}

// The keys that a row sees, if the step has that row.
struct View {
  int row;
  int chunk = 0;
  int first = 0;
  int count = -1;

  __device__ View(const Selection& task, int row_in_batch) : row(task.first_row + row_in_batch) {
    if (row >= *task.rows.actual) return;
    const Span place = task.places[row];
    chunk = place.chunk;
    first = task.keys.first_visible(place.past);
    count = task.keys.visible_end(place.past) - first;
  }
};

__global__ void score_rows(const __grid_constant__ Selection task) {
  let_next_kernel_start();
  const View view(task, blockIdx.x);
  await_inputs();
  if (view.count <= task.top_k || blockIdx.y * kBlockKeys >= view.count) return;
  load_queries(task, view.row);
  for (int key = blockIdx.y * kBlockKeys + warp_index() * kKeyTiles * 8; key < view.count;
       key += gridDim.y * kBlockKeys) {
    score_keys(task, view.chunk, view.first + key, view.first + view.count,
               task.scores.row(blockIdx.x) - view.first);
  }
}

constexpr int kListThreads = 512;

__global__ void list_best_rows(const __grid_constant__ Selection task) {
  let_next_kernel_start();
  const View view(task, blockIdx.x);
  await_inputs();
  if (view.count < 0) return;
  int32_t* out = task.out.row(view.row);
  const int listed = min(view.count, task.top_k) * task.spread;
  for (int i = listed + threadIdx.x; i < task.width; i += kListThreads) {
    const int token = (view.first + view.count) * task.spread + i - listed;
    out[i] = task.spread > 1 && token <= task.places[view.row].past ? token : -1;
  }
  if (view.count <= task.top_k) {
    for (int i = threadIdx.x; i < listed; i += kListThreads) out[i] = view.first * task.spread + i;
    return;
  }

  const float* scores = task.scores.row(blockIdx.x);
  const Threshold threshold = kth_largest(task.top_k, [&](auto visit) {
#pragma unroll 4
    for (int i = threadIdx.x; i < view.count; i += kListThreads) visit(ordered_bits(scores[i]));
  });

  // Each thread lists a run of rows, after those that the threads before it list.
  const int length = ceil_div(view.count, kListThreads);
  const int first = threadIdx.x * length;
  const int end = min(first + length, view.count);
  int above = 0;
  int ties = 0;
  for (int i = first; i < end; ++i) {
    above += ordered_bits(scores[i]) > threshold.key;
    ties += ordered_bits(scores[i]) == threshold.key;
  }
  ties = block_sum_before(ties);
  out += (block_sum_before(above) + min(ties, threshold.ties)) * task.spread;
  for (int i = first; i < end; ++i) {
    const uint32_t key = ordered_bits(scores[i]);
    if (key > threshold.key || (key == threshold.key && ties++ < threshold.ties)) {
      for (int j = 0; j < task.spread; ++j) *out++ = (view.first + i) * task.spread + j;
    }
  }
}

}  // namespace

void enqueue(Queue& queue, const Selection& task) {
  const int max_blocks = ceil_div(std::max(task.scores.stride, 1), kBlockKeys);
  const int blocks = std::min(ceil_div(2 * queue.device.sm_count, task.batch_rows), max_blocks);
  launch(queue, score_rows, dim3(task.batch_rows, blocks), kScoreWarps * kWarp,
         padded_heads(task) * (kQueryBytes + 4), task);
  launch(queue, list_best_rows, task.batch_rows, kListThreads, 0, task);
}

}  // namespace hf2q::cuda
