// Attention of single tokens to compressed rows. Dequantizing codes into shared memory would cost
// more than reading half the bytes saves, so here they go from the pool to the tensor cores in
// registers.
//
// Each team of warps takes 16 keys at a time by itself, and each of its warps a slice of the
// channels. Keys, and then channels, are the rows of a warp's matmuls, and up to 8 query heads are
// the columns. A sum does not care in which order its terms come, so each lane takes the channels
// that it can load together.
#include "backends/cuda/kernels/attention/attention_splits.cuh"
#include "backends/cuda/kernels/codes.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kWarps = 8;
constexpr int kWarpKeys = 16;
constexpr int kRows = 8;

// Shared memory holds each warp's sums, peaks and totals.
template <int kWidth_>
struct Teams {
  static constexpr int kWidth = kWidth_;
  static constexpr int kSlice = std::min(kWidth, 128);  // so that two blocks fit an SM
  static constexpr int kMembers = kWidth / kSlice;
  static constexpr int kCount = kWarps / kMembers;
  static constexpr int kKeys = kCount * kWarpKeys;
  static constexpr int kRowFloats = kSlice + 2;
  static constexpr int kSharedBytes = kWarps * kRows * kRowFloats * 4;

  __device__ static int own() { return warp_index() / kMembers; }
  __device__ static int first_channel() { return warp_index() % kMembers * kSlice; }

  __device__ static float* result(int warp, int row) {
    return shared_memory<float>() + (warp * kRows + row) * kRowFloats;
  }

  __device__ static void meet() { meet_at<kMembers * kWarp>(1 + own()); }

  // Turns the scores of each member's slice into those of the whole head.
  __device__ static void add_up(float (&scores)[4]) {
    if constexpr (kMembers > 1) {
      __shared__ float4 slices[kWarps][kWarp];
      meet();
      slices[warp_index()][lane_index()] = {scores[0], scores[1], scores[2], scores[3]};
      meet();
      float4 sum = {};
#pragma unroll
      for (int i = 0; i < kMembers; ++i) sum = sum + slices[own() * kMembers + i][lane_index()];
      scores[0] = sum.x, scores[1] = sum.y, scores[2] = sum.z, scores[3] = sum.w;
    }
  }
};

// One lane's part of a slice that kLanes share: some strips of channels, each within one block.
template <int kWidth, int kBits, int kLanes>
struct Strips {
  static constexpr int kChannels = std::min(128 / kBits, kWidth / kLanes);  // of a strip
  static constexpr int kCount = kWidth / kLanes / kChannels;
  static constexpr int kOctets = kWidth / kLanes / 8;

  struct alignas(kChannels* kBits / 8) Codes {
    uint32_t words[kChannels * kBits / 32];
  };
  Codes codes[kCount];
  half scales[kCount];

  __device__ static int first_channel(int lane, int octet) {
    return (8 * octet / kChannels * kLanes + lane) * kChannels + 8 * octet % kChannels;
  }

  // `key` counts from `place`, and stays in its page.
  __device__ void load(const CodedChannel& first, int pool_width, int place, int key) {
    const auto* row =
        reinterpret_cast<const Codes*>(first.codes(place) + key * (pool_width * kBits >> 3));
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      codes[i] = row[i * kLanes];
      scales[i] = first.scale(place, i * kLanes * kChannels / kCodeBlock)[key];
    }
  }

  // A row that is not `seen` may hold anything, and gives zeros.
  __device__ uint4 dequantize(int octet, bool seen = true) const {
    const int strip = 8 * octet / kChannels;
    const uint32_t* words = codes[strip].words + 8 * octet % kChannels * kBits / 32;
    const half2 scale = __half2half2(seen ? scales[strip] : half{});
    if constexpr (kBits == 8) return dequantize_bytes({words[0], words[1]}, scale);
    return dequantize_nibbles(words[0], scale);
  }
};

// A warp's running softmax. Arrays of two are for a lane's heads, 2t and 2t + 1.
template <typename Teams, int kBits>
struct WarpSoftmax {
  static constexpr int kSlice = Teams::kSlice;
  using Key = Strips<kSlice, kBits, 4>;
  using Value = Strips<kSlice, kBits, 8>;

  int g = lane_index() / 4;
  int t = lane_index() % 4;
  uint2 query[2 * Key::kOctets] = {};  // of head g
  float peaks[2] = {kNoPeak, kNoPeak};
  float totals[2] = {};
  float sums[4 * Value::kOctets][4] = {};  // for each pair of the lane's channels

  // A lane scores keys g and g + 8, and has these four values.
  __device__ int value_row(int i) const { return 2 * t + i % 2 + i / 2 * 8; }

  __device__ void load_query(const QueryTile& queries) {
    const float* slice = queries.query(g) + Teams::first_channel();
    if (!queries.has(g)) return;
#pragma unroll
    for (int i = 0; i < 2 * Key::kOctets; ++i) {
      query[i] = narrow_quad(load_quad(slice, Key::first_channel(t, i / 2) + i % 2 * 4, kSlice));
    }
  }

  __device__ void score(const Key (&keys)[2], float (&scores)[4]) const {
#pragma unroll
    for (int octet = 0; octet < Key::kOctets; ++octet) {
      const uint4 upper = keys[0].dequantize(octet);
      const uint4 lower = keys[1].dequantize(octet);
      const uint32_t a[8] = {upper.x, lower.x, upper.y, lower.y,
                             upper.z, lower.z, upper.w, lower.w};
      multiply_add(scores, a, query[2 * octet].x, query[2 * octet].y);
      multiply_add(scores, a + 4, query[2 * octet + 1].x, query[2 * octet + 1].y);
    }
  }

  // Turns scores into weights, and brings the sums so far down to the new peaks.
  __device__ void weigh(float (&scores)[4]) {
#pragma unroll
    for (int head = 0; head < 2; ++head) {
      float peak = fmaxf(peaks[head], fmaxf(scores[head], scores[2 + head]));
      if (__any_sync(kAllLanes, peak > peaks[head])) {
        peak = across_keys(peak, Max());
        const float fading = power_of_two(peaks[head] - peak);
        peaks[head] = peak;
        totals[head] *= fading;
#pragma unroll
        for (auto& pair : sums) pair[head] *= fading, pair[2 + head] *= fading;
      }
      scores[head] = power_of_two(scores[head] - peaks[head]);
      scores[2 + head] = power_of_two(scores[2 + head] - peaks[head]);
      totals[head] += scores[head] + scores[2 + head];
    }
  }

  __device__ void add(const Value (&values)[4], const float (&weights)[4], KeyRange seen) {
    const uint32_t early = transposed(narrow_pair(weights[0], weights[1]));
    const uint32_t late = transposed(narrow_pair(weights[2], weights[3]));
#pragma unroll
    for (int octet = 0; octet < Value::kOctets; ++octet) {
      uint32_t pairs[4][4];  // by the pair of channels, then by the key
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const uint4 all = values[i].dequantize(octet, seen.holds(value_row(i)));
        pairs[0][i] = all.x, pairs[1][i] = all.y, pairs[2][i] = all.z, pairs[3][i] = all.w;
      }
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const uint32_t* p = pairs[i];
        const uint32_t a[4] = {__byte_perm(p[0], p[1], 0x5410), __byte_perm(p[0], p[1], 0x7632),
                               __byte_perm(p[2], p[3], 0x5410), __byte_perm(p[2], p[3], 0x7632)};
        multiply_add(sums[4 * octet + i], a, early, late);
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

  __device__ void leave_result() const {
#pragma unroll
    for (int head = 0; head < 2; ++head) {
      float* result = Teams::result(warp_index(), 2 * t + head);
#pragma unroll
      for (int i = 0; i < 4 * Value::kOctets; ++i) {
        *reinterpret_cast<float2*>(result + Value::first_channel(g, i / 4) + i % 4 * 2) = {
            sums[i][head], sums[i][2 + head]};
      }
      const float total = across_keys(totals[head], Sum());
      if (g == 0) *reinterpret_cast<float2*>(result + kSlice) = {peaks[head], total};
    }
  }
};

// Takes one run of keys from each tile, from `first`, which is a multiple of their length, up to
// `end`.
template <typename Teams, int kBits>
__device__ void attend_as_a_warp(const QueryTile& queries, KeyRange seen, int first, int end) {
  using Softmax = WarpSoftmax<Teams, kBits>;
  const KvPool& pool = queries.task.sources[0].keys;
  Softmax softmax;
  const int slice = queries.kv_head * Teams::kWidth + Teams::first_channel();
  const CodedChannel keys_at(pool, pool.data, slice + Softmax::Key::first_channel(softmax.t, 0));
  const CodedChannel values_at(pool, queries.task.sources[0].values.data,
                               slice + Softmax::Value::first_channel(softmax.g, 0));
  const auto locate = [&](int key) { return key < end ? pool.locate(queries.chunk, key) : 0; };
  int place = locate(first);
  await_inputs();
  softmax.load_query(queries);
  for (; first < end; first += Teams::kKeys) {
    typename Softmax::Key keys[2];
    typename Softmax::Value values[4];
#pragma unroll
    for (int i = 0; i < 2; ++i) keys[i].load(keys_at, pool.width, place, softmax.g + 8 * i);
#pragma unroll
    for (int i = 0; i < 4; ++i) values[i].load(values_at, pool.width, place, softmax.value_row(i));
    place = locate(first + Teams::kKeys);

    const KeyRange here = {seen.first - first, seen.end - first};
    float scores[4] = {};
    softmax.score(keys, scores);
    Teams::add_up(scores);
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      scores[i] =
          here.holds(softmax.g + i / 2 * 8) ? scores[i] * (queries.task.scale * kLog2E) : -INFINITY;
    }
    softmax.weigh(scores);
    softmax.add(values, scores, here);
  }
  softmax.leave_result();
}

// A warp joins all teams' results for one head. Returns the log of the weight behind the means.
template <typename Teams>
__device__ float join_teams(int row, float* means) {
  const float* own =
      Teams::result(lane_index() % Teams::kCount * Teams::kMembers, row) + Teams::kSlice;
  const float peak = warp_reduce<Teams::kCount>(own[0], Max());
  const float fading = power_of_two(own[0] - peak);
  const float total = warp_reduce<Teams::kCount>(own[1] * fading, Sum());
  float shares[Teams::kCount];
#pragma unroll
  for (int team = 0; team < Teams::kCount; ++team)
    shares[team] = __shfl_sync(kAllLanes, fading / total, team);
#pragma unroll
  for (int first = 0; first < Teams::kWidth; first += kWarp) {
    float mean = 0;
#pragma unroll
    for (int team = 0; team < Teams::kCount; ++team) {
      const float* sums = Teams::result(team * Teams::kMembers + first / Teams::kSlice, row);
      mean += sums[first % Teams::kSlice + lane_index()] * shares[team];
    }
    means[first + lane_index()] = mean;
  }
  return peak + log2f(total);
}

template <typename Teams, int kBits>
__global__ void __launch_bounds__(kWarps* kWarp, 2)
    attend_in_registers(const __grid_constant__ AttentionLaunch task) {
  let_next_kernel_start();
  const QueryTile queries(task, static_cast<int>(blockIdx.x) / task.splits);
  if (queries.tokens <= 0) return await_inputs();
  const KvPool& pool = task.sources[0].keys;
  const KeyRange seen = {pool.first_visible(queries.first_index),
                         pool.visible_end(queries.first_index) + queries.lookahead(0)};
  const int start = seen.first / kWarpKeys * kWarpKeys;
  const Split split(queries, ceil_div(seen.end - start, Teams::kKeys));
  if (split.number >= split.count) return await_inputs();

  attend_as_a_warp<Teams, kBits>(queries, seen,
                                 start + split.first_tile * Teams::kKeys + Teams::own() * kWarpKeys,
                                 min(start + split.end_tile * Teams::kKeys, seen.end));
  __syncthreads();

  if (const int row = warp_index(); queries.has(row)) {
    const float log_weight = join_teams<Teams>(row, split.means(row));
    if (lane_index() == 0) split.set_log_weight(row, log_weight);
  }
  split.finish();
}

template <int kWidth>
bool enqueue_if_as_wide(Queue& queue, const Attention& task) {
  using Block = Teams<kWidth>;
  static_assert(SplitResults::have_room(kRows, kWidth));
  if (task.head_dim != kWidth) return false;
  const bool has_bytes = task.sources[0].keys.bits == 8;
  enqueue(queue,
          {.function = has_bytes ? attend_in_registers<Block, 8> : attend_in_registers<Block, 4>,
           .rows = kRows,
           .tile_keys = Block::kKeys,
           .key_alignment = kWarpKeys,
           .threads = kWarps * kWarp,
           .shared_bytes = Block::kSharedBytes},
          task);
  return true;
}

}  // namespace

bool enqueue_in_registers(Queue& queue, const Attention& task) {
  const KvPool& keys = task.sources[0].keys;
  const bool is_plain =
      !task.sources[1].keys && task.sinks == nullptr && task.value_dim == task.head_dim;
  return keys.bits < 16 && task.longest_span == 1 && is_plain &&
         1 << keys.page_shift >= kWarpKeys &&
         (enqueue_if_as_wide<64>(queue, task) || enqueue_if_as_wide<128>(queue, task) ||
          enqueue_if_as_wide<256>(queue, task) || enqueue_if_as_wide<512>(queue, task));
}

}  // namespace hf2q::cuda
