// Attention of many tokens on Hopper. One warpgroup of a block brings in keys and values, and two
// multiply. Each of those works out a tile's softmax while the tensor cores add up the values of
// the tile before and then serve the other warpgroup.
#include "backends/cuda/kernels/attention/attention_ring.cuh"
#include "backends/cuda/kernels/attention/attention_splits.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kWarpgroup = 4 * kWarp;

// Each of the two warpgroups has 64 query rows. But registers hold the sums of only 256 channels,
// so with wider heads they are two parts of the same rows, with half of the channels each.
template <int kWidth_, int kKeys_, int kSlots_ = 4>
struct GroupTiling {
  static constexpr int kWidth = kWidth_;  // heads are filled up to this with zeros
  static constexpr int kKeys = kKeys_;
  static constexpr int kSlots = kSlots_;
  static constexpr bool kAlignsWindows = false;

  static constexpr int kParts = kWidth > 256 ? 2 : 1;
  static constexpr int kRows = 128 / kParts;
  static constexpr int kPartChannels = std::min(kWidth, 256);  // of the values
  static constexpr int kMatmulThreads = 2 * kWarpgroup;
  static constexpr int kThreads = kMatmulThreads + kWarpgroup;

  // Shared memory holds the queries, the ring, the scores that parts exchange, and barriers.
  static constexpr int kSlotsAt = kRows * kWidth * 2;
  static constexpr int kSlotBytes = kKeys * kWidth * 2;
  static constexpr int kExchangeAt = kSlotsAt + kSlots * kSlotBytes;
  static constexpr int kBarriersAt = kExchangeAt + (kParts > 1 ? 2 * kRows * kKeys * 4 : 0);
  static constexpr int kAlignment = 1024;
  static constexpr int kSharedBytes = kBarriersAt + kSlots * 16 + kAlignment;

  __device__ static int piece_at(int row, int piece) { return Panels<kRows>::piece_at(row, piece); }
};

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

// The running softmax of a warpgroup. Arrays of two are for a lane's rows, g and g + 8.
template <typename Tiling>
struct GroupSoftmax {
  static constexpr int kScores = Tiling::kKeys / 2;
  static constexpr int kSums = Tiling::kPartChannels / 2;
  using QueryRows = Panels<Tiling::kRows>;
  using KeyRows = Panels<Tiling::kKeys>;

  uint32_t shared;
  int group = warp_index() / 4;
  int part = Tiling::kParts > 1 ? group : 0;
  int first_row = (warp_index() - 4 * part) * 16;
  float peaks[2] = {kNoPeak, kNoPeak};  // in powers of two
  float totals[2] = {};                 // over this lane's keys only
  float fadings[2];                     // what the last change of the peaks does to older sums
  float scores[kScores];
  uint32_t weights[kScores / 2];
  float sums[kSums] = {};

  __device__ int row(int lower) const { return first_row + lane_index() / 4 + 8 * lower; }

  // Parts take every other step of 16 channels.
  __device__ void start_scoring(uint32_t slot) {
    const uint64_t queries = QueryRows::descriptor(shared + (group - part) * 64 * 128 + 32 * part);
    const uint64_t keys = KeyRows::descriptor(slot + 32 * part);
    pin(scores);
    begin_matmul_group();
    start_scores<Tiling::kKeys, false>(scores, queries, keys);
#pragma unroll
    for (int piece = 2 * Tiling::kParts; piece < Tiling::kWidth / 8; piece += 2 * Tiling::kParts) {
      start_scores<Tiling::kKeys, true>(scores, queries + QueryRows::piece_at(0, piece) / 16,
                                        keys + KeyRows::piece_at(0, piece) / 16);
    }
    end_matmul_group();
  }

  __device__ void start_summing(uint32_t slot) {
    constexpr int kRun = std::min(Tiling::kPartChannels, 128);
    const uint64_t values =
        KeyRows::descriptor(slot + part * KeyRows::piece_at(0, Tiling::kPartChannels / 8));
    pin(sums);
    pin(weights);
    begin_matmul_group();
#pragma unroll
    for (int key = 0; key < Tiling::kKeys; key += 16) {
#pragma unroll
      for (int channel = 0; channel < Tiling::kPartChannels; channel += kRun) {
        start_sums<kRun>(sums + channel / 2, weights + key / 4,
                         values + KeyRows::piece_at(key, channel / 8) / 16);
      }
    }
    end_matmul_group();
  }

  // A thread writes where it last read, so one barrier is enough.
  __device__ void add_other_part(int round) {
    constexpr int kQuads = kScores / 4;
    auto* exchange = static_cast<float4*>(__cvta_shared_to_generic(shared + Tiling::kExchangeAt));
    const auto quad = [&](int side, int i) -> float4& {
      return exchange[(side % 2 * kQuads + i) * kWarpgroup + threadIdx.x % kWarpgroup];
    };
#pragma unroll
    for (int i = 0; i < kQuads; ++i)
      quad(part + round, i) = {scores[4 * i], scores[4 * i + 1], scores[4 * i + 2],
                               scores[4 * i + 3]};
    meet_at<2 * kWarp>(kFirstOwnBarrier + first_row / 16);
#pragma unroll
    for (int i = 0; i < kQuads; ++i) {
      const float4 other = quad(part + round + 1, i);
      scores[4 * i] += other.x, scores[4 * i + 1] += other.y;
      scores[4 * i + 2] += other.z, scores[4 * i + 3] += other.w;
    }
  }

  // Turns the scores into powers under new peaks. `visible` counts from the tile's first key. The
  // scale is a power of two, so a peak's own exponent is exactly 0, however large it is.
  __device__ void weigh(float scale, const KeyRange (&visible)[2]) {
    if (max(visible[0].first, visible[1].first) > 0 ||
        min(visible[0].end, visible[1].end) < Tiling::kKeys) {
#pragma unroll
      for (int i = 0; i < kScores; ++i) {
        if (!visible[i / 2 % 2].holds(i / 4 * 8 + lane_index() % 4 * 2 + i % 2))
          scores[i] = -INFINITY;
      }
    }
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      float peak = -INFINITY;
#pragma unroll
      for (int i = 0; i < kScores; i += 4)
        peak = fmaxf(peak, fmaxf(scores[i + 2 * lower], scores[i + 2 * lower + 1]));
      peak = fmaxf(warp_reduce<4>(peak, Max()) * scale, peaks[lower]);
      fadings[lower] = power_of_two(peaks[lower] - peak);
      peaks[lower] = peak;
      totals[lower] *= fadings[lower];
    }
#pragma unroll
    for (int i = 0; i < kScores; ++i) {
      scores[i] = power_of_two(fmaf(scores[i], scale, -peaks[i / 2 % 2]));
      totals[i / 2 % 2] += scores[i];
    }
  }

  // Once no matmul runs. Deep in a context, the peaks seldom change.
  __device__ void prepare_sums() {
#pragma unroll
    for (int i = 0; i < kScores / 2; ++i)
      weights[i] = narrow_pair(scores[2 * i], scores[2 * i + 1]);
    if (__all_sync(kAllLanes, fadings[0] == 1 && fadings[1] == 1)) return;
#pragma unroll
    for (int i = 0; i < kSums; ++i) sums[i] *= fadings[i / 2 % 2];
  }

  __device__ void write(const Split& split) const {
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      const float total = warp_reduce<4>(totals[lower], Sum());
      if (!split.queries.has(row(lower))) continue;
      const float share = total == 0 ? 0 : 1 / total;
      const int first = part * Tiling::kPartChannels + lane_index() % 4 * 2;
      float* out = split.means(row(lower)) + first;
#pragma unroll
      for (int i = 0; i < kSums / 4; ++i) {
        const float* pair = sums + 4 * i + 2 * lower;
        if (first + 8 * i < split.queries.task.value_dim)
          *reinterpret_cast<float2*>(out + 8 * i) = {pair[0] * share, pair[1] * share};
      }
      if (first == 0) split.set_log_weight(row(lower), peaks[lower] + log2f(total));
    }
  }
};

// Warpgroups with rows of their own start their matmuls in turn ("ping-pong"), so that one's
// softmax falls beside the other's matmuls. Both await as many turns, or racecheck loses their
// order.
template <typename Tiling>
struct Turns {
  int group;

  __device__ void await() const {
    if (Tiling::kParts == 1) meet_at<Tiling::kMatmulThreads>(kFirstOwnBarrier + group);
  }
  __device__ void pass() const {
    if (Tiling::kParts == 1) arrive_at<Tiling::kMatmulThreads>(kFirstOwnBarrier + 1 - group);
  }
};

template <typename Tiling>
__device__ void multiply_tiles(const TileRing<Tiling>& ring, const KeyTiles<Tiling>& tiles,
                               const Split& split) {
  const QueryTile& queries = tiles.queries;
  const AttentionLaunch& task = queries.task;
  int exponent = 0;
  const float fraction = frexpf(task.scale * kLog2E, &exponent);
  const float scale = ldexpf(1, exponent);
  await_inputs();
  load_queries<Tiling, Tiling::kMatmulThreads, 16>(queries, ring.shared, fraction);
  publish_to_matmuls();

  GroupSoftmax<Tiling> softmax = {ring.shared};
#pragma unroll
  for (int lower = 0; lower < 2; ++lower) {
    if (task.sinks == nullptr || split.number > 0 || !queries.has(softmax.row(lower))) continue;
    softmax.peaks[lower] = fmaxf(task.sinks[queries.head(softmax.row(lower))] * kLog2E, kNoPeak);
    softmax.totals[lower] = lane_index() % 4 == 0 ? 1 : 0;
  }

  const int apart = task.values_are_keys() ? 0 : 1;
  const int count = split.end_tile - split.first_tile;
  const int first_far = tiles.near_count() - split.first_tile;
  KeyRange visible[2];
  const auto weigh = [&](int round) {
    pin(softmax.scores);
    if (apart) ring.release(round << apart);
    if constexpr (Tiling::kParts > 1) softmax.add_other_part(round);
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      visible[lower] =
          round == 0 || round == first_far
              ? tiles.visible(split.first_tile + round, queries.token(softmax.row(lower)))
              : visible[lower].from(Tiling::kKeys);
    }
    softmax.weigh(scale, visible);
  };

  meet_at<Tiling::kMatmulThreads>(kWorkersBarrier);
  softmax.start_scoring(ring.acquire(0));
  await_matmuls<0>();
  weigh(0);
  softmax.prepare_sums();
  const Turns<Tiling> turns = {softmax.group};
  if (softmax.group == 1) turns.pass();
#pragma unroll 1
  for (int round = 1; round < count; ++round) {
    const uint32_t keys = ring.acquire(round << apart);
    const uint32_t values = (round << apart) - 1;  // the item with those of the tile before
    turns.await();
    softmax.start_scoring(keys);
    softmax.start_summing(ring.acquire(values));
    turns.pass();
    await_matmuls<1>();
    weigh(round);
    pin(softmax.scores);
    // This never waits. Its loop keeps the assembler from awaiting the sums before the softmax.
    ring.acquire(values);
    await_matmuls<0>();
    pin(softmax.sums);
    pin(softmax.weights);
    ring.release(values);
    softmax.prepare_sums();
  }
  turns.await();
  softmax.start_summing(ring.acquire((count << apart) - 1));
  if (softmax.group == 0) turns.pass();
  await_matmuls<0>();
  pin(softmax.sums);
  softmax.write(split);
  split.finish<Tiling::kMatmulThreads>();
}

template <typename Tiling>
__global__ void __launch_bounds__(Tiling::kThreads, 1)
    attend_in_warpgroups(const __grid_constant__ AttentionLaunch task) {
  const QueryTile queries(task);
  if (!queries.begin()) return;
  const KeyTiles<Tiling> tiles(queries);
  const Split split(queries, tiles.count());
  if (split.is_idle()) return;

  const TileRing<Tiling> ring = {
      round_up<uint32_t>(shared_address(shared_memory<std::byte>()), Tiling::kAlignment)};
  ring.set_up();
  // The warps that fill the ring give most of their registers to the others.
  if (const int slot = warp_index() - Tiling::kMatmulThreads / kWarp; slot >= 0) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 56;");
    if (slot < Tiling::kSlots) fill_slot(ring, slot, tiles, split.first_tile, split.end_tile);
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 224;");
    multiply_tiles(ring, tiles, split);
  }
}

#else

// Its bound of one thread tells the host that the device runs code without `wgmma`.
template <typename Tiling>
__global__ void __launch_bounds__(1) attend_in_warpgroups(const __grid_constant__ AttentionLaunch) {
}

#endif

template <typename Tiling>
bool enqueue_if_possible(Queue& queue, const Attention& task) {
  constexpr int kValueChannels = Tiling::kParts * Tiling::kPartChannels;
  static_assert(SplitResults::have_room(Tiling::kRows, kValueChannels));
  cudaFuncAttributes code = {};
  check(cudaFuncGetAttributes(&code, attend_in_warpgroups<Tiling>), "load a kernel");
  if (code.maxThreadsPerBlock < Tiling::kThreads || task.value_dim > kValueChannels ||
      Tiling::kSharedBytes > queue.device.shared_bytes) {
    return false;
  }
  enqueue(queue,
          {.function = attend_in_warpgroups<Tiling>,
           .rows = Tiling::kRows,
           .tile_keys = Tiling::kKeys,
           .threads = Tiling::kThreads,
           .shared_bytes = Tiling::kSharedBytes,
           .blocks_per_sm = 1},
          task);
  return true;
}

}  // namespace

bool enqueue_in_warpgroups(Queue& queue, const Attention& task) {
  if (task.head_dim <= 64) return enqueue_if_possible<GroupTiling<64, 128>>(queue, task);
  if (task.head_dim <= 128) return enqueue_if_possible<GroupTiling<128, 128>>(queue, task);
  if (task.head_dim <= 256) return enqueue_if_possible<GroupTiling<256, 80>>(queue, task);
  if (task.head_dim <= 512) return enqueue_if_possible<GroupTiling<512, 32>>(queue, task);
  return enqueue_if_possible<GroupTiling<kLargestHead, 32, 3>>(queue, task);
}

}  // namespace hf2q::cuda
