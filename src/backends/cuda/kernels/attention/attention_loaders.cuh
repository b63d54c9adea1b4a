// The two ways in which a tile of keys or values reaches shared memory, as f16. `copy` starts it in
// the background. Once its own copies have arrived, each thread calls `finish`. A loader has
// one tile in hand at a time.
#pragma once

#include "backends/cuda/kernels/attention/attention_tiles.cuh"
#include "backends/cuda/kernels/codes.cuh"

namespace hf2q::cuda {

// Eight threads copy a row. These are the rows of the pool that this thread helps with.
template <typename Tiling>
struct Places {
  static constexpr int kRowsPerPass = Tiling::kThreads / 8;
  int rows[Tiling::kKeys / kRowsPerPass];

  __device__ Places(const KeyTiles<Tiling>& tiles, int tile) {
#pragma unroll
    for (int pass = 0; pass < Tiling::kKeys / kRowsPerPass; ++pass)
      rows[pass] = tiles.place(tile, pass * kRowsPerPass + threadIdx.x / 8);
  }
};

template <typename Tiling>
struct HalfLoader {
  static constexpr int kRowsPerPass = Places<Tiling>::kRowsPerPass;

  const QueryTile& queries;
  const int& head_width;  // in the pool

  __device__ void copy(const Places<Tiling>& places, const KvPool& rows, uint32_t to) const {
    const AttentionLaunch& task = queries.task;
    const uint32_t head_bytes = 2 * head_width;
    const uint32_t row_bytes = head_bytes * task.kv_heads;
    const uint32_t own_at = threadIdx.x % 8 * 16;
    const std::byte* pool = rows.data + queries.kv_head * head_bytes + own_at;
    to += Tiling::piece_at(threadIdx.x / 8, threadIdx.x % 8);
#pragma unroll
    for (int pass = 0; pass < Tiling::kKeys / kRowsPerPass; ++pass) {
      const std::byte* from = pool + uint64_t{static_cast<uint32_t>(places.rows[pass])} * row_bytes;
#pragma unroll
      for (int line = 0; line < Tiling::kRowBytes; line += 128) {
        if (line + own_at < head_bytes)
          copy_async(to + pass * kRowsPerPass * Tiling::kRowBytes + line, from + line);
      }
    }
  }

  __device__ void finish(uint32_t /*tile*/) const {}
};

// A thread takes 16 channels at a time, which will fill two pieces. It copies their codes to one of
// those and dequantizes them in place, so this needs no more shared memory, and no more barriers.
template <typename Tiling>
struct CodeLoader {
  static constexpr int kRowsPerPass = Places<Tiling>::kRowsPerPass;
  static constexpr int kLines = ceil_div(Tiling::kWidth, 128);
  static constexpr int kShares = Tiling::kKeys / kRowsPerPass * kLines;

  const QueryTile& queries;
  const int& head_width;  // in the pool
  bool has_bytes = queries.task.sources[0].keys.bits == 8;
  int own_channel = threadIdx.x % 8 * 16;
  half scales[kShares];

  __device__ bool has(int share) const { return share % kLines * 128 + own_channel < head_width; }

  // Half of a row's threads take their second piece first, so that no two meet in a bank.
  __device__ static bool is_swapped() { return threadIdx.x % 8 >= 4; }

  __device__ static uint32_t piece(uint32_t tile, int share, int other = 0) {
    return tile + Tiling::piece_at(threadIdx.x / 8, threadIdx.x % 8 * 2 + (is_swapped() ^ other)) +
           share / kLines * kRowsPerPass * Tiling::kRowBytes + share % kLines * 256;
  }

  __device__ void copy(const Places<Tiling>& places, const KvPool& rows, uint32_t to) {
    const CodedChannel coded(rows, rows.data, queries.kv_head * head_width + own_channel);
#pragma unroll
    for (int share = 0; share < kShares; ++share) {
      if (!has(share)) continue;
      const int place = places.rows[share / kLines];
      const int line = share % kLines;
      scales[share] = __ldcg(coded.scale(place, line * 128 / kCodeBlock));
      if (has_bytes) {
        copy_async<16>(piece(to, share), coded.codes(place) + line * 128);
      } else {
        copy_async<8>(piece(to, share), coded.codes(place) + line * 64);
      }
    }
  }

  template <int kBits>
  __device__ void dequantize(uint32_t tile) const {
    const auto at = [=](int share, int other) -> uint4& {
      return *static_cast<uint4*>(__cvta_shared_to_generic(piece(tile, share, other)));
    };
#pragma unroll
    for (int share = 0; share < kShares; ++share) {
      if (!has(share)) continue;
      const uint4 codes = at(share, 0);
      at(share, 0) = dequantize_octet<kBits>(codes, is_swapped(), __half2half2(scales[share]));
      at(share, 1) = dequantize_octet<kBits>(codes, !is_swapped(), __half2half2(scales[share]));
    }
  }

  __device__ void finish(uint32_t tile) const {
    has_bytes ? dequantize<8>(tile) : dequantize<4>(tile);
  }
};

// Copies leave the channels past a narrow head alone. It is a block barrier.
template <typename Tiling>
__device__ void clear_keys_and_values() {
  for (int at = Tiling::kKeysAt / 16 + threadIdx.x; at < Tiling::kExchangeAt / 16;
       at += Tiling::kThreads) {
    shared_memory<uint4>()[at] = {};
  }
  __syncthreads();
}

}  // namespace hf2q::cuda
