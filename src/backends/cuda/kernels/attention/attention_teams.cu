// Attention of single tokens, in warps that stream keys and values with no barrier for the block.
//
// Each team of warps takes 16 keys at a time by itself, and each of its warps a slice of the
// channels. Keys, and then channels, are the rows of a warp's matmuls, and up to 8 query heads are
// the columns. A sum does not care in which order its terms come, so each lane takes the channels
// that it can load together.
#include "backends/cuda/kernels/attention/attention_splits.cuh"
#include "backends/cuda/kernels/attention/attention_strips.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kTeamKeys = 16;

template <int kWidth_, int kBits_>
struct Teams {
  static constexpr int kWidth = kWidth_;  // heads are filled up to this with zeros
  static constexpr int kBits = kBits_;
  static constexpr int kSlice = std::min(kWidth, 128);
  static constexpr int kMembers = ceil_div(kWidth, kSlice);
  static constexpr int kCount = ceil_div(8, kMembers);
  static constexpr int kWarps = kCount * kMembers;
  static constexpr int kThreads = kWarps * kWarp;
  static constexpr int kBlocksPerSm = kWarps > 8 ? 1 : 2;
  static constexpr int kKeys = kCount * kTeamKeys;

  // Each warp has shared memory of its own. It holds two buffers of rows, and in the end each
  // head's sums, peak and total, at an odd stride that spreads them over the banks.
  static constexpr int kBufferBytes = kTeamKeys * kSlice * kBits / 8;
  static constexpr int kHeadFloats = kSlice + 5;
  static constexpr int kWarpFloats = std::max(2 * kBufferBytes / 4, kTeamHeads* kHeadFloats);
  static constexpr int kExchangeAt = kWarps * kWarpFloats * 4;
  static constexpr int kSharedBytes = kExchangeAt + (kMembers > 1 ? 2 * kThreads * 16 : 0);

  __device__ static float* memory(int warp, int head = 0) {
    return shared_memory<float>() + warp * kWarpFloats + head * kHeadFloats;
  }

  // Turns the scores of each member's slice into those of the whole head. Tiles use two buffers in
  // turn, so one barrier is enough.
  __device__ static void add_up(int warp, int tile, float (&scores)[4]) {
    if constexpr (kMembers > 1) {
      const int team = warp / kMembers;
      float4* slices = shared_memory<float4>() + kExchangeAt / 16 + (tile & 1) * kThreads;
      slices[threadIdx.x] = {scores[0], scores[1], scores[2], scores[3]};
      meet_at<kMembers * kWarp>(kFirstOwnBarrier + team);
      float4 sum = {};
#pragma unroll
      for (int i = 0; i < kMembers; ++i)
        sum = sum + slices[(team * kMembers + i) * kWarp + lane_index()];
      scores[0] = sum.x, scores[1] = sum.y, scores[2] = sum.z, scores[3] = sum.w;
    }
  }
};

// A warp's running softmax. Arrays of two are for a lane's heads, 2t and 2t + 1.
template <typename Teams>
struct WarpSoftmax {
  static constexpr int kSlice = Teams::kSlice;
  using Rows = Strips<kSlice, Teams::kBits>;

  int warp = warp_index();
  int g = lane_index() / 4;
  int t = lane_index() % 4;
  uint2 query[2 * Rows::kOctets];  // of head g
  float peaks[2] = {kNoPeak, kNoPeak};
  float totals[2] = {};
  float sums[2 * Rows::kOctets][4] = {};

  __device__ int first_channel() const { return warp % Teams::kMembers * kSlice; }

  __device__ Rows buffer(int number) const {
    return {shared_address(Teams::memory(warp)) + number * Teams::kBufferBytes +
            lane_index() * Rows::kBytes};
  }

  // Copies leave the channels past a narrow head alone.
  __device__ void clear_buffers() const {
    for (int i = lane_index(); i < 2 * Teams::kBufferBytes / 16; i += kWarp)
      reinterpret_cast<uint4*>(Teams::memory(warp))[i] = {};
    __syncwarp();
  }

  __device__ void load_query(const QueryTile& queries) {
    float4 quads[2 * Rows::kOctets] = {};
#pragma unroll
    for (int i = 0; i < 2 * Rows::kOctets; ++i) {
      const int channel = first_channel() + Rows::first_channel(t, i / 2) + i % 2 * 4;
      if (queries.has(g) && channel < queries.task.head_dim)
        quads[i] = load_quad(queries.query(g) + channel, 0, 4);
    }
#pragma unroll
    for (int i = 0; i < 2 * Rows::kOctets; ++i) query[i] = narrow_quad(quads[i]);
  }

  __device__ void start_at_sinks(const QueryTile& queries) {
#pragma unroll
    for (int head = 0; head < 2; ++head) {
      if (!queries.has(2 * t + head)) continue;
      peaks[head] = fmaxf(queries.task.sinks[queries.head(2 * t + head)] * kLog2E, kNoPeak);
      totals[head] = g == 0 ? 1 : 0;
    }
  }

  __device__ void score(const Rows& keys, float (&scores)[4]) const {
#pragma unroll
    for (int octet = 0; octet < Rows::kOctets; ++octet) {
      uint32_t a[8];
      keys.expand(octet, a);
      multiply_add(scores, a, query[2 * octet].x, query[2 * octet].y);
      multiply_add(scores, a + 4, query[2 * octet + 1].x, query[2 * octet + 1].y);
    }
  }

  // Turns scores into weights, and brings the sums so far down to the new peaks.
  __device__ void weigh(float (&scores)[4]) {
#pragma unroll
    for (int head = 0; head < 2; ++head) {
      const float peak =
          across_keys(fmaxf(peaks[head], fmaxf(scores[head], scores[2 + head])), Max());
      const float fading = power_of_two(peaks[head] - peak);
      peaks[head] = peak;
#pragma unroll
      for (int i = 0; i < 2 * Rows::kOctets; ++i)
        sums[i][head] *= fading, sums[i][2 + head] *= fading;
      scores[head] = power_of_two(scores[head] - peak);
      scores[2 + head] = power_of_two(scores[2 + head] - peak);
      totals[head] = totals[head] * fading + scores[head] + scores[2 + head];
    }
  }

  __device__ void add(const Rows& values, const float (&weights)[4]) {
    const uint32_t early = transposed(narrow_pair(weights[0], weights[1]));
    const uint32_t late = transposed(narrow_pair(weights[2], weights[3]));
#pragma unroll
    for (int octet = 0; octet < Rows::kOctets; ++octet) {
      uint32_t by_key[8];
      values.expand(octet, by_key);
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        const uint32_t* p = by_key + 4 * i;
        const uint32_t a[4] = {transposed(p[0]), transposed(p[2]), transposed(p[1]),
                               transposed(p[3])};
        multiply_add(sums[2 * octet + i], a, early, late);
      }
    }
  }

  template <typename Combine>
  __device__ static float across_keys(float value, Combine combine) {
#pragma unroll
    for (int gap = 4; gap < kWarp; gap *= 2)
      value = combine(value, __shfl_xor_sync(kAllLanes, value, gap));
    return value;
  }

  // The transposition gave this lane every other channel of those that lane g / 2 loaded.
  __device__ void leave_result() const {
    __syncwarp();
#pragma unroll
    for (int head = 0; head < 2; ++head) {
      float* result = Teams::memory(warp, 2 * t + head);
#pragma unroll
      for (int i = 0; i < 4 * Rows::kOctets; ++i)
        result[Rows::first_channel(g / 2, i / 4) + i % 4 * 2 + g % 2] =
            sums[i / 2][i % 2 * 2 + head];
      const float total = across_keys(totals[head], Sum());
      if (g == 0) result[kSlice] = peaks[head], result[kSlice + 1] = total;
    }
  }
};

// Asks L2 for a block's rows while the kernels before this one still run. That is safe
// even for a row that one of them has yet to write.
template <typename Teams>
__device__ void prefetch_rows(const KeyTiles<Teams>& tiles, const Split& split) {
  const AttentionLaunch& task = tiles.queries.task;
  const int keys = (split.end_tile - split.first_tile) * Teams::kKeys;
  const int members = Teams::kMembers;
#pragma unroll 1
  for (int item = threadIdx.x; item < keys * members; item += Teams::kThreads) {
    const int tile = split.first_tile + item / members / Teams::kKeys;
    const uint32_t place = tiles.place(tile, item / members % Teams::kKeys);
    const auto fetch = [&](const KvPool& pool, int width) {
      const int first = item % members * Teams::kSlice;
      const std::byte* start =
          address_of<Teams::kBits>(pool, place, tiles.queries.kv_head * width + first);
#pragma unroll
      for (int at = 0; at < Teams::kSlice * Teams::kBits / 8; at += 64) {
        if (first + at * 8 / Teams::kBits < width)
          asm volatile("prefetch.global.L2 [%0];" ::"l"(start + at));
      }
    };
    fetch(tiles.source(tile).keys, task.head_dim);
    if (!task.values_are_keys()) fetch(tiles.source(tile).values, task.value_stride);
  }
}

// The next tile's keys load while this one's values are summed, and its values while its keys are
// scored. Where the values are the keys, the two buffers take turns instead.
template <typename Teams>
__device__ void attend_as_a_warp(const KeyTiles<Teams>& tiles, const Split& split) {
  const QueryTile& queries = tiles.queries;
  const AttentionLaunch& task = queries.task;
  const bool values_are_keys = task.values_are_keys();
  WarpSoftmax<Teams> softmax;
  auto keys = softmax.buffer(0);
  auto values = softmax.buffer(1);
  const int first_key = softmax.warp / Teams::kMembers * kTeamKeys;
  const auto locate = [&](int tile) {
    return tiles.place(min(tile, split.end_tile - 1), first_key + lane_index() % kTeamKeys);
  };
  const auto load_keys = [&](int tile, int place) {
    if (tile < split.end_tile) {
      keys.load(tiles.source(tile).keys, place, queries.kv_head, task.head_dim,
                softmax.first_channel());
    }
    end_copy_group();
  };
  const auto load_values = [&](int tile, int place) {
    if (tile < split.end_tile && !values_are_keys) {
      values.load(tiles.source(tile).values, place, queries.kv_head, task.value_stride,
                  softmax.first_channel());
    }
    end_copy_group();
  };

  const int first_place = locate(split.first_tile);
  int place = locate(split.first_tile + 1);
  if (task.sinks != nullptr && split.number == 0 && first_key == 0) softmax.start_at_sinks(queries);
  if (softmax.first_channel() + Teams::kSlice > task.head_dim) softmax.clear_buffers();
  await_inputs();
  load_keys(split.first_tile, first_place);
  load_values(split.first_tile, first_place);
  softmax.load_query(queries);
#pragma unroll 1
  for (int tile = split.first_tile; tile < split.end_tile; ++tile) {
    const int later_place = locate(tile + 2);
    float scores[4] = {};
    await_copies<1>();
    softmax.score(keys, scores);
    if (values_are_keys) {
      const uint32_t free = values.start;
      values = keys;
      keys.start = free;
    }
    load_keys(tile + 1, place);

    Teams::add_up(softmax.warp, tile, scores);
    const KeyRange rest = tiles.rest(tile);
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const bool is_seen = rest.first + first_key + softmax.g + i / 2 * 8 < rest.end;
      scores[i] = is_seen ? scores[i] * (task.scale * kLog2E) : -INFINITY;
    }
    softmax.weigh(scores);
    await_copies<1>();
    softmax.add(values, scores);
    load_values(tile + 1, place);
    place = later_place;
  }
  softmax.leave_result();
}

// A warp joins all teams' results for one head. Returns the log of the weight behind the means.
template <typename Teams>
__device__ float join_teams(int head, float* means, int value_dim) {
  const float* own =
      Teams::memory(lane_index() % Teams::kCount * Teams::kMembers, head) + Teams::kSlice;
  const float peak = warp_reduce<Teams::kCount>(own[0], Max());
  const float fading = power_of_two(own[0] - peak);
  const float total = warp_reduce<Teams::kCount>(own[1] * fading, Sum());
  const float share = total == 0 ? 0 : fading / total;
  float shares[Teams::kCount];
#pragma unroll
  for (int team = 0; team < Teams::kCount; ++team)
    shares[team] = __shfl_sync(kAllLanes, share, team);
#pragma unroll
  for (int first = 0; first < Teams::kWidth; first += kWarp) {
    float mean = 0;
#pragma unroll
    for (int team = 0; team < Teams::kCount; ++team) {
      const float* sums = Teams::memory(team * Teams::kMembers + first / Teams::kSlice, head);
      mean += sums[first % Teams::kSlice + lane_index()] * shares[team];
    }
    if (first + lane_index() < value_dim) means[first + lane_index()] = mean;
  }
  return peak + log2f(total);
}

template <typename Teams>
__global__ void __launch_bounds__(Teams::kThreads, Teams::kBlocksPerSm)
    attend_in_teams(const __grid_constant__ AttentionLaunch task) {
  let_next_kernel_start();
  const QueryTile queries(task, static_cast<int>(blockIdx.x) / task.splits);
  if (queries.tokens <= 0 || task.selects()) await_inputs();
  if (queries.tokens <= 0) return;

  const KeyTiles<Teams> tiles(queries);
  const Split split(queries, tiles.count());
  if (split.is_idle()) return;
  const bool is_short = task.is_invariant && tiles.count() <= kFewKeyTiles;
  if (is_short && !task.selects()) prefetch_rows<Teams>(tiles, split);
  attend_as_a_warp<Teams>(tiles, split);
  __syncthreads();

  if (const int head = warp_index(); queries.has(head)) {
    const float log_weight = join_teams<Teams>(head, split.means(head), task.value_dim);
    if (lane_index() == 0) split.set_log_weight(head, log_weight);
  }
  split.finish<Teams::kThreads>();
}

template <typename Teams>
constexpr AttentionKernel kernel_of() {
  static_assert(SplitResults::have_room(kTeamHeads, Teams::kWidth));
  static_assert(Teams::kSharedBytes <= kPortableSharedBytes);
  return {.function = attend_in_teams<Teams>,
          .rows = kTeamHeads,
          .tile_keys = Teams::kKeys,
          .threads = Teams::kThreads,
          .shared_bytes = Teams::kSharedBytes,
          .blocks_per_sm = Teams::kBlocksPerSm};
}

template <int kBits>
AttentionKernel kernel_for(int head_dim) {
  if (head_dim <= 64) return kernel_of<Teams<64, kBits>>();
  if (head_dim <= 128) return kernel_of<Teams<128, kBits>>();
  if (head_dim <= 256) return kernel_of<Teams<256, kBits>>();
  if (head_dim <= 512) return kernel_of<Teams<512, kBits>>();
  return kernel_of<Teams<kLargestHead, kBits>>();
}

}  // namespace

void enqueue_in_teams(Queue& queue, const Attention& task) {
  const int bits = task.sources[0].keys.bits;
  const auto choose = bits == 16 ? kernel_for<16> : bits == 8 ? kernel_for<8> : kernel_for<4>;
  enqueue(queue, choose(task.head_dim), task);
}

}  // namespace hf2q::cuda
