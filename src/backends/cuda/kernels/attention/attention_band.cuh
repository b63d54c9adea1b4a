// The running softmax of 16 query rows, as one warp holds it.
#pragma once

#include "backends/cuda/kernels/attention/attention_tiles.cuh"
#include "backends/cuda/kernels/tensor_cores.cuh"

namespace hf2q::cuda {

// A block has kBands bands of 16 query rows, and takes kKeys keys at a time. Each band has kParts
// warps, which take steps of 16 channels in turn, and add up their scores through shared memory.
// Such warps keep their share of the queries in registers, which leaves room for more rows.
template <int kWidth_, int kBands_, int kParts_, int kKeys_, int kValueWidth_ = kWidth_>
struct Tiling {
  static constexpr int kWidth = kWidth_;  // heads are filled up to this with zeros
  static constexpr int kBands = kBands_;
  static constexpr int kParts = kParts_;
  static constexpr int kKeys = kKeys_;
  static constexpr int kValueWidth = kValueWidth_;

  static constexpr int kRows = 16 * kBands;
  static constexpr int kThreads = kWarp * kBands * kParts;
  static constexpr int kBlocksPerSm = kRows * kWidth > 16384 ? 1 : 2;  // as registers allow
  static constexpr bool kAddsBias = false;
  static constexpr bool kAlignsWindows = false;

  // Shared memory holds any queries, then keys, values, and the scores that parts exchange.
  static constexpr int kRowBytes = 2 * kWidth;
  static constexpr int kKeysAt = kParts > 1 ? 0 : kRows* kRowBytes;
  static constexpr int kValuesAt = kKeysAt + kKeys * kRowBytes;
  static constexpr int kExchangeAt = kValuesAt + kKeys * kRowBytes;
  static constexpr int kSharedBytes = kExchangeAt + (kParts > 1 ? kParts * kRows * kKeys * 4 : 0);

  // Where a piece of 16 bytes lies. The swizzle puts eight rows' pieces in different banks.
  __device__ static int piece_at(int row, int piece) {
    return row * kRowBytes + (piece ^ (row & 7)) * 16;
  }
};

// Few models have a relative bias, so only kernels of their own add it.
template <typename Tiling>
struct Biased : Tiling {
  static constexpr bool kAddsBias = true;
};

// One warp's part of a band. Arrays of two are for a lane's rows, g and g + 8.
template <typename Tiling>
struct Band {
  static constexpr int kParts = Tiling::kParts;
  static constexpr int kKeySteps = Tiling::kWidth / 16 / kParts;
  static constexpr int kValueSteps = Tiling::kValueWidth / 16 / kParts;
  static constexpr int kScoreTiles = Tiling::kKeys / 8;

  int first_row = warp_index() / kParts * 16;
  int part = warp_index() % kParts;
  float peaks[2] = {kNoPeak, kNoPeak};  // in powers of two
  float totals[2] = {};                 // over this lane's keys only, until `finish`
  uint32_t own_queries[kKeySteps][4];   // only with several parts
  float scores[kScoreTiles][4];
  float sums[2 * kValueSteps][4] = {};

  __device__ int row(int lower) const { return first_row + lane_index() / 4 + 8 * lower; }
  __device__ bool leads_rows() const { return part == 0 && lane_index() % 4 == 0; }

  // The lane has two neighbours of each eight keys, and of each eight of its part's channels.
  __device__ static int key(int i) { return i / 2 * 8 + lane_index() % 4 * 2 + i % 2; }
  __device__ int channel(int octet) const {
    return (octet / 2 * kParts + part) * 16 + octet % 2 * 8 + lane_index() % 4 * 2;
  }

  // Where the lane points `load_matrices`, for 16 rows and one step. Only the offset within 128
  // bytes is swizzled, so a few registers serve all steps.
  __device__ int matrices_at(int step) const {
    const int piece = 2 * kParts * step;
    return Tiling::piece_at(lane_index() % 16, piece % 8 + 2 * part + lane_index() / 16) +
           piece / 8 * 128;
  }

  // A sink is a key with no value.
  __device__ void start_at_sink(int lower, float sink) {
    peaks[lower] = fmaxf(sink * kLog2E, kNoPeak);
    totals[lower] = lane_index() % 4 == 0 ? 1 : 0;
  }

  // A block barrier must come before `score`.
  __device__ void load(const QueryTile& queries) {
    if constexpr (kParts == 1) {
      load_queries<Tiling, Tiling::kThreads, 8>(queries, shared_address(shared_memory<half>()));
    } else {
#pragma unroll
      for (int lower = 0; lower < 2; ++lower) {
        const float* query = queries.query(row(lower));
        const int width = queries.has(row(lower)) ? queries.task.head_dim : 0;
#pragma unroll
        for (int octet = 0; octet < 2 * kKeySteps; ++octet) {
          const int at = channel(octet);
          own_queries[octet / 2][octet % 2 * 2 + lower] =
              narrow_pair(at < width ? query[at] : 0, at < width ? query[at + 1] : 0);
        }
      }
    }
  }

  __device__ void score(uint32_t keys, float scale) {
    const uint32_t queries = shared_address(shared_memory<half>()) + first_row * Tiling::kRowBytes;
#pragma unroll
    for (auto& tile : scores) tile[0] = tile[1] = tile[2] = tile[3] = 0;
#pragma unroll
    for (int step = 0; step < kKeySteps; ++step) {
      uint32_t loaded[4];
      if constexpr (kParts == 1) load_matrices(loaded, queries + matrices_at(step));
      const uint32_t* a = kParts == 1 ? loaded : own_queries[step];
#pragma unroll
      for (int tile = 0; tile < kScoreTiles; tile += 2) {
        uint32_t b[4];
        load_matrices(b, keys + 8 * tile * Tiling::kRowBytes + matrices_at(step));
        multiply_add(scores[tile], a, b[0], b[2]);
        multiply_add(scores[tile + 1], a, b[1], b[3]);
      }
    }
#pragma unroll
    for (int i = 0; i < 4 * kScoreTiles; ++i) scores[i / 4][i % 4] *= scale;
  }

  // Adds bias(key) to a row's scores, with keys counted from the tile's first. Parts share the
  // keys.
  template <typename Bias>
  __device__ void add_bias(int lower, Bias bias) {
#pragma unroll
    for (int i = 0; i < 2 * kScoreTiles; ++i) {
      if (i / 2 % kParts == part) scores[i / 2][2 * lower + i % 2] += bias(key(i));
    }
  }

  // Gives all parts the same, whole scores. It is a block barrier.
  __device__ void add_up_parts() {
    const auto quad = [&](int of_part, int tile) -> float4& {
      const int warp = first_row / 16 * kParts + of_part;
      return shared_memory<float4>()[Tiling::kExchangeAt / 16 +
                                     (warp * kScoreTiles + tile) * kWarp + lane_index()];
    };
#pragma unroll
    for (int tile = 0; tile < kScoreTiles && kParts > 1; ++tile)
      quad(part, tile) = {scores[tile][0], scores[tile][1], scores[tile][2], scores[tile][3]};
    __syncthreads();
#pragma unroll
    for (int tile = 0; tile < kScoreTiles && kParts > 1; ++tile) {
      float4 sum = quad(0, tile);
#pragma unroll
      for (int other = 1; other < kParts; ++other) sum = sum + quad(other, tile);
      scores[tile][0] = sum.x, scores[tile][1] = sum.y;
      scores[tile][2] = sum.z, scores[tile][3] = sum.w;
    }
  }

  // Turns a row's scores into weights under its new peak, and brings its sums so far down to that.
  // `visible` counts from the tile's first key.
  __device__ void weigh(int lower, KeyRange visible) {
    const auto own = [&](int i) -> float& { return scores[i / 2][2 * lower + i % 2]; };
    if (visible.first > 0 || visible.end < Tiling::kKeys) {
#pragma unroll
      for (int i = 0; i < 2 * kScoreTiles; ++i) {
        if (!visible.holds(key(i))) own(i) = -INFINITY;
      }
    }
    float peak = peaks[lower];
#pragma unroll
    for (int i = 0; i < 2 * kScoreTiles; i += 2) peak = fmaxf(peak, fmaxf(own(i), own(i + 1)));
    peak = warp_reduce<4>(peak, Max());
    const float fading = power_of_two(peaks[lower] - peak);
    peaks[lower] = peak;
    totals[lower] *= fading;
    if (__any_sync(kAllLanes, fading != 1)) {  // deep in a context, seldom
#pragma unroll
      for (auto& tile : sums) tile[2 * lower] *= fading, tile[2 * lower + 1] *= fading;
    }
#pragma unroll
    for (int i = 0; i < 2 * kScoreTiles; ++i) totals[lower] += own(i) = power_of_two(own(i) - peak);
  }

  __device__ void add_values(uint32_t values) {
#pragma unroll
    for (int first = 0; first < Tiling::kKeys; first += 16) {
      uint32_t a[4];
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const float* pair = scores[first / 8 + i / 2] + i % 2 * 2;
        a[i] = narrow_pair(pair[0], pair[1]);
      }
#pragma unroll
      for (int step = 0; step < kValueSteps; ++step) {
        uint32_t b[4];
        load_matrices<true>(b, values + first * Tiling::kRowBytes + matrices_at(step));
        multiply_add(sums[2 * step], a, b[0], b[1]);
        multiply_add(sums[2 * step + 1], a, b[2], b[3]);
      }
    }
  }

  __device__ void finish() {
#pragma unroll
    for (float& total : totals) total = warp_reduce<4>(total, Sum());
  }

  // Writes a row's weighted mean of the values. `out` is aligned to two floats.
  __device__ void write(int lower, float* out, int value_dim) const {
    const float share = totals[lower] == 0 ? 0 : 1 / totals[lower];
#pragma unroll
    for (int octet = 0; octet < 2 * kValueSteps; ++octet) {
      if (channel(octet) >= value_dim) break;
      *reinterpret_cast<float2*>(out + channel(octet)) = {sums[octet][2 * lower] * share,
                                                          sums[octet][2 * lower + 1] * share};
    }
  }
};

}  // namespace hf2q::cuda
