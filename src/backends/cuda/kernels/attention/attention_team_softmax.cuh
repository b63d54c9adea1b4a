// The running softmax of a warp that attends for single tokens.
//
// Each team of warps takes 16 keys at a time by itself, and each of its warps a slice of the
// channels. Keys, and then channels, are the rows of a warp's matmuls, and a panel of 8 queries is
// their columns. A sum does not care in which order its terms come, so each lane takes the channels
// that it can load together.
//
// A query's bits depend neither on its column nor on the number of panels. So each rounding is
// spelt out, where the compiler could choose.
#pragma once

#include "backends/cuda/kernels/attention/attention_splits.cuh"
#include "backends/cuda/kernels/attention/attention_strips.cuh"
#include "backends/cuda/kernels/tensor_cores.cuh"

namespace hf2q::cuda {

constexpr int kTeamKeys = 16;

template <int kWidth_, int kBits_, int kPanels_ = 1>
struct Teams {
  static constexpr int kWidth = kWidth_;  // heads are filled up to this with zeros
  static constexpr int kBits = kBits_;
  static constexpr int kPanels = kPanels_;
  static constexpr int kSlice = std::min(kWidth, 128);
  static constexpr int kMembers = ceil_div(kWidth, kSlice);
  static constexpr int kCount = ceil_div(8, kMembers);
  static constexpr int kWarps = kCount * kMembers;
  static constexpr int kThreads = kWarps * kWarp;
  static constexpr int kBlocksPerSm = kWarps > 8 || kPanels > 1 ? 1 : 2;
  static constexpr int kKeys = kCount * kTeamKeys;
  static constexpr bool kAlignsWindows = true;
  static constexpr bool kSharesQueries = kPanels > 2;  // registers hold no more

  // Each warp has shared memory of its own. It holds two buffers of rows, and in the end the sums,
  // peak and total of each query of a panel, at an odd stride that spreads them over the banks.
  static constexpr int kBufferBytes = kTeamKeys * kSlice * kBits / 8;
  static constexpr int kHeadFloats = kSlice + 5;
  static constexpr int kWarpFloats = std::max(2 * kBufferBytes / 4, kTeamHeads* kHeadFloats);
  static constexpr int kExchangeAt = kWarps * kWarpFloats * 4;
  static constexpr int kQueriesAt = kExchangeAt + (kMembers > 1 ? 2 * kThreads * 16 : 0);
  static constexpr int kSharedBytes =
      kQueriesAt + (kSharesQueries ? kPanels * kTeamHeads * kWidth * 2 : 0);

  __device__ static float* memory(int warp, int column = 0) {
    return shared_memory<float>() + warp * kWarpFloats + column * kHeadFloats;
  }
};

// Arrays of two are for a lane's columns of a panel, 2t and 2t + 1. A lane's four scores are those
// for key g, and then for key g + 8.
template <typename Teams>
struct WarpSoftmax {
  static constexpr int kSlice = Teams::kSlice;
  static constexpr int kPanels = Teams::kPanels;
  using Rows = Strips<kSlice, Teams::kBits>;

  const QueryTile& queries;
  int warp = warp_index();
  int g = lane_index() / 4;
  int t = lane_index() % 4;
  int exchanges = 0;
  uint4 own_queries[kPanels][Rows::kOctets];  // of column g, unless the teams share them
  float peaks[kPanels][2];
  float totals[kPanels][2] = {};
  float scores[kPanels][4];
  float sums[kPanels][2 * Rows::kOctets][4] = {};

  __device__ int team() const { return warp / Teams::kMembers; }
  __device__ int member() const { return warp % Teams::kMembers; }
  __device__ int first_channel() const { return member() * kSlice; }

  // Calls `visit` with the number of each panel that has any queries.
  template <typename Visit>
  __device__ void for_panels(Visit visit) const {
#pragma unroll
    for (int panel = 0; panel < kPanels; ++panel) {
      if (panel == 0 || panel * kTeamHeads < queries.rows()) visit(panel);
    }
  }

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

  __device__ uint4& query(int panel, int octet) {
    if constexpr (!Teams::kSharesQueries) return own_queries[panel][octet];
    const int index = (panel * Teams::kMembers + member()) * Rows::kOctets + octet;
    return shared_memory<uint4>()[Teams::kQueriesAt / 16 + index * kWarp + lane_index()];
  }

  __device__ void load_panel(int panel) {
    const int row = panel * kTeamHeads + g;
    float4 quads[2 * Rows::kOctets] = {};
#pragma unroll
    for (int i = 0; i < 2 * Rows::kOctets; ++i) {
      const int channel = first_channel() + Rows::first_channel(t, i / 2) + i % 2 * 4;
      if (queries.has(row) && channel < queries.task.head_dim)
        quads[i] = load_quad(queries.query(row) + channel, 0, 4);
    }
#pragma unroll
    for (int octet = 0; octet < Rows::kOctets; ++octet) {
      const uint2 low = narrow_quad(quads[2 * octet]);
      const uint2 high = narrow_quad(quads[2 * octet + 1]);
      query(panel, octet) = {low.x, low.y, high.x, high.y};
    }
  }

  // The whole block calls it.
  __device__ void load_queries() {
    if constexpr (Teams::kSharesQueries) {
      static_assert(kPanels <= Teams::kCount);
      if (team() < kPanels) load_panel(team());
      __syncthreads();
    } else {
      for_panels([&](int panel) { load_panel(panel); });
    }
  }

  // A sink is a key with no value.
  __device__ void start(const float* sinks) {
#pragma unroll
    for (int i = 0; i < 2 * kPanels; ++i) {
      const int row = i / 2 * kTeamHeads + 2 * t + i % 2;
      const bool has_sink = sinks != nullptr && queries.has(row);
      peaks[i / 2][i % 2] = has_sink ? fmaxf(sinks[queries.head(row)] * kLog2E, kNoPeak) : kNoPeak;
      totals[i / 2][i % 2] = has_sink && g == 0 ? 1 : 0;
    }
  }

  __device__ void score(const Rows& keys) {
#pragma unroll
    for (auto& panel : scores) panel[0] = panel[1] = panel[2] = panel[3] = 0;
#pragma unroll
    for (int octet = 0; octet < Rows::kOctets; ++octet) {
      uint32_t a[8];
      keys.expand(octet, a);
      for_panels([&](int panel) {
        const uint4 b = query(panel, octet);
        multiply_add(scores[panel], a, b.x, b.y);
        multiply_add(scores[panel], a + 4, b.z, b.w);
      });
    }
  }

  // Turns the scores of each member's slice into those of the whole head. Exchanges use two buffers
  // in turn, so one barrier is enough.
  __device__ void add_up(float (&own)[4]) {
    if constexpr (Teams::kMembers > 1) {
      float4* slices =
          shared_memory<float4>() + Teams::kExchangeAt / 16 + (exchanges++ & 1) * Teams::kThreads;
      slices[threadIdx.x] = {own[0], own[1], own[2], own[3]};
      meet_at<Teams::kMembers * kWarp>(kFirstOwnBarrier + team());
      float4 sum = {};
#pragma unroll
      for (int i = 0; i < Teams::kMembers; ++i)
        sum = sum + slices[(team() * Teams::kMembers + i) * kWarp + lane_index()];
      own[0] = sum.x, own[1] = sum.y, own[2] = sum.z, own[3] = sum.w;
    }
  }

  // Turns scores into weights, and brings the sums so far down to the new peaks. `visible(row)`
  // gives the keys of the block's tile that a query sees.
  template <typename Visible>
  __device__ void weigh(Visible visible) {
    const float scale = queries.task.scale * kLog2E;
    const int key = team() * kTeamKeys + g;
    for_panels([&](int panel) {
      add_up(scores[panel]);
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        const KeyRange seen = visible(panel * kTeamHeads + 2 * t + i);
        float& early = scores[panel][i];
        float& late = scores[panel][2 + i];
        early = seen.holds(key) ? __fmul_rn(early, scale) : -INFINITY;
        late = seen.holds(key + 8) ? __fmul_rn(late, scale) : -INFINITY;
        const float peak = across_keys(fmaxf(peaks[panel][i], fmaxf(early, late)), Max());
        const float fading = power_of_two(peaks[panel][i] - peak);
        peaks[panel][i] = peak;
#pragma unroll
        for (auto& sum : sums[panel]) sum[i] *= fading, sum[2 + i] *= fading;
        early = power_of_two(early - peak);
        late = power_of_two(late - peak);
        totals[panel][i] = fmaf(totals[panel][i], fading, early) + late;
      }
    });
  }

  __device__ void add(const Rows& values) {
    uint2 weights[kPanels];
    for_panels([&](int panel) {
      const float* own = scores[panel];
      weights[panel] = {transposed(narrow_pair(own[0], own[1])),
                        transposed(narrow_pair(own[2], own[3]))};
    });
#pragma unroll
    for (int octet = 0; octet < Rows::kOctets; ++octet) {
      uint32_t by_key[8];
      values.expand(octet, by_key);
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        const uint32_t* p = by_key + 4 * i;
        const uint32_t a[4] = {transposed(p[0]), transposed(p[2]), transposed(p[1]),
                               transposed(p[3])};
        for_panels([&](int panel) {
          multiply_add(sums[panel][2 * octet + i], a, weights[panel].x, weights[panel].y);
        });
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
  __device__ void leave_result(int panel) const {
#pragma unroll
    for (int column = 0; column < 2; ++column) {
      float* result = Teams::memory(warp, 2 * t + column);
#pragma unroll
      for (int i = 0; i < 4 * Rows::kOctets; ++i) {
        result[Rows::first_channel(g / 2, i / 4) + i % 4 * 2 + g % 2] =
            sums[panel][i / 2][i % 2 * 2 + column];
      }
      const float total = across_keys(totals[panel][column], Sum());
      if (g == 0) result[kSlice] = peaks[panel][column], result[kSlice + 1] = total;
    }
  }
};

// A warp joins what all teams left for one column. Returns the log of the weight behind the means.
template <typename Teams>
__device__ float join_teams(int column, float* means, int value_dim) {
  const float* own =
      Teams::memory(lane_index() % Teams::kCount * Teams::kMembers, column) + Teams::kSlice;
  const float peak = warp_reduce<Teams::kCount>(own[0], Max());
  const float fading = power_of_two(own[0] - peak);
  const float total = warp_reduce<Teams::kCount>(__fmul_rn(own[1], fading), Sum());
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
      const float* sums = Teams::memory(team * Teams::kMembers + first / Teams::kSlice, column);
      mean = fmaf(sums[first % Teams::kSlice + lane_index()], shares[team], mean);
    }
    if (first + lane_index() < value_dim) means[first + lane_index()] = mean;
  }
  return __fadd_rn(peak, log2f(total));
}

}  // namespace hf2q::cuda
