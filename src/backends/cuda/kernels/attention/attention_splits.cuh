// When there are too few tiles of queries to fill the device, several blocks share the keys of
// one. The last few to finish wait for each other, and share the joining of all results.
#pragma once

#include "backends/cuda/kernels/attention/attention_tiles.cuh"
#include "backends/cuda/kernels/tuning.h"

namespace hf2q::cuda {

// A block's barriers. Number 0 is `__syncthreads`.
constexpr int kWorkersBarrier = 1;  // for all warps that have results
constexpr int kFirstOwnBarrier = 2;

// Waits until kThreads have come to it.
template <int kThreads>
__device__ void meet_at(int barrier) {
  asm volatile("bar.sync %0, %1;" ::"r"(barrier), "n"(kThreads) : "memory");
}

// Counts as one of the kThreads, and does not wait.
template <int kThreads>
__device__ void arrive_at(int barrier) {
  asm volatile("bar.arrive %0, %1;" ::"r"(barrier), "n"(kThreads) : "memory");
}

// How many splits' results a thread joins.
constexpr int kJoinBatch = 8;
static_assert(kMaxAttentionSplits <= kJoinBatch * kWarp);

// What the splits leave, as [tokens, heads, splits]: the means, and the log of the weight behind
// them.
class SplitResults {
 public:
  static constexpr bool have_room(int rows, int value_dim) {
    return kAttentionBlocksPerSm * rows * split_floats(value_dim) <=
           kPartialBlocksPerSm * kPartialFloatsPerBlock;
  }

  __device__ explicit SplitResults(const QueryTile& queries)
      : queries_(queries), floats_(split_floats(queries.task.value_dim)) {}

  __device__ float* means(int split, int row) const {
    const AttentionLaunch& task = queries_.task;
    const int token = queries_.number * task.block_tokens + queries_.token(row);
    const int query = token * task.kv_heads * task.group + queries_.head(row);
    return task.partials.sums + (query * task.splits.value + split) * floats_;
  }
  __device__ float* log_weight(int split, int row) const {
    return means(split, row) + queries_.task.value_dim;
  }

  // Each run of `lanes` lanes writes four channels of the result. `item` counts such quads through
  // all rows. The whole warp calls it.
  __device__ void join(int splits, int lanes, int item) const {
    const int row = item / queries_.task.row_quads;
    const int quad = item % queries_.task.row_quads;
    const int first = lane_index() & (lanes - 1);
    const bool has_row = queries_.has(row);
    const float* own_log_weight = log_weight(0, row);
    const float* own_means = means(0, row) + 4 * quad;
    float log_weights[kJoinBatch];
    float4 parts[kJoinBatch];
    float peak = kNoPeak;
#pragma unroll
    for (int i = 0; i < kJoinBatch; ++i) {
      const int split = first + i * lanes;
      const bool exists = split < splits && has_row;
      log_weights[i] = -INFINITY;
      parts[i] = {};
      if (exists) log_weights[i] = __ldcg(own_log_weight + split * floats_);
      if (exists) parts[i] = __ldcg(reinterpret_cast<const float4*>(own_means + split * floats_));
      peak = fmaxf(peak, log_weights[i]);
    }
    const auto other = [](float value, int gap) { return __shfl_xor_sync(kAllLanes, value, gap); };
#pragma unroll 1
    for (int gap = 1; gap < lanes; gap *= 2) peak = fmaxf(peak, other(peak, gap));
    float total = 0;
    float4 sum = {};
#pragma unroll
    for (int i = 0; i < kJoinBatch; ++i) {
      const float weight = power_of_two(log_weights[i] - peak);
      total += weight;
      sum = sum + parts[i] * weight;
    }
#pragma unroll 1
    for (int gap = 1; gap < lanes; gap *= 2) {
      total += other(total, gap);
      sum =
          sum + float4{other(sum.x, gap), other(sum.y, gap), other(sum.z, gap), other(sum.w, gap)};
    }
    if (first == 0 && has_row)
      reinterpret_cast<float4*>(queries_.result(row))[quad] = sum * (1 / total);
  }

 private:
  const QueryTile& queries_;
  int floats_;  // of one split
};

// The batches of work that a block joins. It has none if `first` is negative.
struct JoinShare {
  int first;
  int stride;
};

// How one thread of each of `count` blocks learns its share. The last `joiners` to arrive wait for
// all. Nothing promises that a missing block can start while they hold their SMs, so in the end
// they give up, and then the very last does everything.
struct Meeting {
  // The counter has a field of eight bits for each event.
  static constexpr int kArrived = 1;
  static constexpr int kGaveUp = 1 << 8;
  static constexpr int kLeft = 1 << 16;
  static_assert(kMaxAttentionSplits < kGaveUp);
  static constexpr int kPolls = 4096;  // a millisecond or two

  int32_t* counter;
  int count;
  int joiners;
  int before_leaving = -1;

  __device__ JoinShare attend() {
    int seen = add_in_order(counter, kArrived);
    const auto missing = [&] { return count - seen % kGaveUp; };
    if (missing() >= joiners) return {-1};
    const bool is_alone = missing() == 0 && seen % kLeft >= kGaveUp;
    const JoinShare share = {missing(), is_alone ? 1 : joiners};
    for (int poll = 0; poll < kPolls && missing() > 0; ++poll)
      asm volatile("ld.acquire.gpu.global.s32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
    if (missing() > 0) seen = add_in_order(counter, kGaveUp);
    before_leaving = atomicAdd(counter, kLeft);
    return missing() > 0 ? JoinShare{-1} : share;
  }

  // The last to leave clears the counter. That comes late, so that nobody waits to learn who it is.
  __device__ void end() const {
    if (before_leaving >= (joiners - 1) * kLeft) *counter = 0;
  }
};

// A block's share of some tiles of keys.
struct Split {
  const QueryTile& queries;
  int number;
  int count;
  int first_tile;
  int end_tile;

  __device__ Split(const QueryTile& queries, int tiles) : queries(queries) {
    const AttentionLaunch& task = queries.task;
    const int even = (tiles + task.splits.value - 1) / task.splits;
    const int each = tiles <= kUnsplitKeyTiles ? tiles : max(even, tiles > kFewKeyTiles ? 2 : 1);
    number = static_cast<int>(blockIdx.x) % task.splits;
    count = ceil_div(tiles, each);
    first_tile = number * each;
    end_tile = min(first_tile + each, tiles);
  }

  // Such a block leaves its room to the next kernel at once. The first split awaits the inputs for
  // it, so kernels still end in order.
  __device__ bool is_idle() const { return number >= count; }

  // Where a row's weighted mean of this block's values goes.
  __device__ float* means(int row) const {
    return count > 1 ? SplitResults(queries).means(number, row) : queries.result(row);
  }

  __device__ void set_log_weight(int row, float log_weight) const {
    if (count > 1) *SplitResults(queries).log_weight(number, row) = log_weight;
  }

  // The block's first kThreads call it, once they have written both and are done with shared
  // memory. The bits of the result depend on neither the order nor the number of the blocks that
  // join it.
  template <int kThreads>
  __device__ void finish() const {
    if (count == 1) return;
    const AttentionLaunch& task = queries.task;
    const int lane_shift = 32 - __clz((count - 1) / kJoinBatch);
    const int work = queries.rows() * task.row_quads.value << lane_shift;
    const int joiners = min(min(count, task.max_joiners), ceil_div(work, kThreads));
    const int tile = queries.number * task.head_blocks() + queries.head_block;
    JoinShare& share = *shared_memory<JoinShare>();
    Meeting meeting = {task.partials.counters + tile * task.splits.value, count, joiners};
    meet_at<kThreads>(kWorkersBarrier);
    if (threadIdx.x == 0) share = meeting.attend();
    meet_at<kThreads>(kWorkersBarrier);
    const JoinShare own = share;
#pragma unroll 1
    for (int batch = own.first; batch >= 0 && batch * kThreads < work; batch += own.stride) {
      SplitResults(queries).join(count, 1 << lane_shift,
                                 (batch * kThreads + threadIdx.x) >> lane_shift);
    }
    meeting.end();
  }
};

struct AttentionKernel {
  void (*function)(AttentionLaunch);
  int rows;       // of queries, that a block can take
  int tile_keys;  // that it takes at a time
  int threads;
  int shared_bytes;
  int blocks_per_sm = kAttentionBlocksPerSm;  // if shared memory allows
  bool aligns_windows = false;
};

struct AttentionPlan {
  AttentionLaunch launch;
  dim3 grid;
};

AttentionPlan plan_attention(const Device& device, const AttentionKernel& kernel,
                             const Attention& task);

// Launches it as planned.
void enqueue(Queue& queue, const AttentionKernel& kernel, const Attention& task);

// For a task in which each block has one token, and up to this many of its heads.
constexpr int kTeamHeads = 8;
void enqueue_in_teams(Queue& queue, const Attention& task);

// False on devices without `wgmma`, and for values wider than 512.
bool enqueue_in_warpgroups(Queue& queue, const Attention& task);

}  // namespace hf2q::cuda
