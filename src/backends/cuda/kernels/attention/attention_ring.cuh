// The ring of slots in shared memory through which warpgroups get tiles of keys and values, as f16.
//
// Its items are each tile's keys and then, unless they are the same, its values. Each slot has a
// warp of its own that fills it. That warp copies row by row, so small pages, selected rows and
// narrow heads need nothing special, and it dequantizes codes before it hands the slot over.
#pragma once

#include "backends/cuda/kernels/attention/attention_tiles.cuh"
#include "backends/cuda/kernels/attention/attention_wgmma.cuh"
#include "backends/cuda/kernels/bulk_copy.cuh"
#include "backends/cuda/kernels/codes.cuh"

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

namespace hf2q::cuda {

template <typename Tiling>
struct TileRing {
  static constexpr uint32_t kSlots = Tiling::kSlots;

  uint32_t shared;  // where the block's memory starts

  __device__ uint32_t slot(uint32_t item) const {
    return shared + Tiling::kSlotsAt + item % kSlots * Tiling::kSlotBytes;
  }
  __device__ Barrier filled(uint32_t item) const {
    return {shared + Tiling::kBarriersAt + item % kSlots * 16};
  }
  __device__ Barrier emptied(uint32_t item) const { return {filled(item).address + 8}; }

  // It is a block barrier.
  __device__ void set_up() const {
    if (threadIdx.x < kSlots) {
      filled(threadIdx.x).expect(kWarp);
      emptied(threadIdx.x).expect(Tiling::kMatmulThreads / kWarp);
    }
    __syncthreads();
  }

  __device__ uint32_t acquire(uint32_t item) const {
    filled(item).await(item / kSlots);
    return slot(item);
  }
  __device__ void release(uint32_t item) const {
    if (lane_index() == 0) emptied(item).arrive();
  }
};

// Brings one tile into a slot. Eight lanes take a row, so the warp takes four rows in each pass.
template <typename Tiling>
class SlotFiller {
 public:
  __device__ SlotFiller(const KeyTiles<Tiling>& tiles, int tile, bool takes_values)
      : pool_(takes_values ? tiles.source(tile).values : tiles.source(tile).keys),
        head_width_(takes_values ? tiles.queries.task.value_stride : tiles.queries.task.head_dim),
        first_channel_(tiles.queries.kv_head * head_width_) {
#pragma unroll
    for (int i = 0; i < kPlaces; ++i) places_[i] = tiles.place(tile, i * kWarp + lane_index());
  }

  __device__ void fill(uint32_t slot) const {
    if (pool_.bits == 16) return copy_halves(slot);
    copy_codes(slot);
    if (pool_.bits == 8) return dequantize<8>(slot);
    dequantize<4>(slot);
  }

 private:
  using Rows = Panels<Tiling::kKeys>;
  static constexpr int kPlaces = ceil_div(Tiling::kKeys, kWarp);
  __device__ static int rows_of(int place) { return min(kWarp, Tiling::kKeys - place * kWarp); }

  // Where a piece of this lane's row lies, in the pass that starts at row `first`. The swizzle
  // repeats after eight rows, so all passes need only two addresses in registers.
  __device__ static uint32_t piece_at(uint32_t slot, uint32_t first, int piece) {
    return slot + Rows::piece_at(first % 8 + lane_index() / 8, piece) + first / 8 * 8 * 128;
  }

  // Calls `visit` with each pass's first row, and the place in the pool of this lane's row.
  template <int kUnroll, typename Visit>
  __device__ void for_rows(Visit visit) const {
#pragma unroll
    for (int i = 0; i < kPlaces; ++i) {
#pragma unroll kUnroll
      for (int first = 0; first < rows_of(i); first += 8) {
#pragma unroll
        for (int pass = first; pass < first + 8; pass += 4)
          visit(i * kWarp + pass, __shfl_sync(kAllLanes, places_[i], pass + lane_index() / 8));
      }
    }
  }

  __device__ void copy_halves(uint32_t slot) const {
    const int piece = lane_index() % 8;
    const std::byte* start = pool_.data + 2 * first_channel_ + 16 * piece;
    const uint32_t row_bytes = 2 * pool_.width;
    const int panels = ceil_div(head_width_ - 8 * piece, 64);
    for_rows<4>([&](uint32_t first, uint32_t place) {
      const std::byte* from = start + uint64_t{place} * row_bytes;
#pragma unroll
      for (int panel = 0; panel < Tiling::kWidth / 64; ++panel) {
        if (panel < panels)
          copy_async(piece_at(slot, first, piece) + panel * Rows::kBytes, from + 128 * panel);
      }
    });
    end_copy_group();
    await_copies<0>();
  }

  // With codes, a lane takes 16 of each 128 channels, which will fill two pieces. Until then, one
  // of those holds the codes and the other a word with their scale. Half of a row's lanes swap the
  // two, so that no lanes meet in a bank.
  static constexpr int kLines = ceil_div(Tiling::kWidth, 128);
  __device__ static bool is_swapped() { return lane_index() % 8 >= 4; }
  __device__ bool has(int line) const { return line * 128 + lane_index() % 8 * 16 < head_width_; }
  __device__ static uint32_t codes_at(uint32_t slot, uint32_t first, int line) {
    return piece_at(slot, first, lane_index() % 8 * 2 + is_swapped()) + line * 2 * Rows::kBytes;
  }

  __device__ void copy_codes(uint32_t slot) const {
    const CodedChannel coded(pool_, pool_.data, first_channel_ + lane_index() % 8 * 16);
    const bool has_bytes = pool_.bits == 8;
    for_rows<kLines == 1 ? 2 : 1>([&](uint32_t first, uint32_t place) {
#pragma unroll
      for (int line = 0; line < kLines; ++line) {
        if (!has(line)) continue;
        const uint32_t to = codes_at(slot, first, line);
        if (has_bytes) {
          copy_async<16>(to, coded.codes(place) + line * 128);
        } else {
          copy_async<8>(to, coded.codes(place) + line * 64);
        }
        copy_async<4>(to ^ 16, coded.scale(place & ~1U, line * 128 / kCodeBlock));
      }
    });
    end_copy_group();
    await_copies<0>();
  }

  // A lone warp has nothing else to do while a load is under way, so it loads several at once.
  template <int kBits>
  __device__ void dequantize(uint32_t slot) const {
    constexpr int kBatch = 4;
    const auto piece = [](uint32_t address) -> uint4& {
      return *static_cast<uint4*>(__cvta_shared_to_generic(address));
    };
#pragma unroll
    for (int i = 0; i < kPlaces; ++i) {
      const uint32_t odd_rows = __ballot_sync(kAllLanes, places_[i] % 2) >> lane_index() / 8;
#pragma unroll 1
      for (int first = 0; first < rows_of(i); first += 4 * kBatch) {
#pragma unroll 1
        for (int line = 0; has(line); ++line) {
          const auto at = [&](int j) {
            return codes_at(slot, 4 * j, line) + (i * kWarp + first) * 128;
          };
          uint4 codes[kBatch];
          uint32_t scales[kBatch];
#pragma unroll
          for (int j = 0; j < kBatch; ++j) codes[j] = piece(at(j)), scales[j] = piece(at(j) ^ 16).x;
#pragma unroll
          for (int j = 0; j < kBatch; ++j) {
            const bool is_odd = (odd_rows >> first >> 4 * j) % 2;
            const half2 scale = as_pair(__byte_perm(scales[j], 0, is_odd ? 0x3232 : 0x1010));
            piece(at(j)) = dequantize_octet<kBits>(codes[j], is_swapped(), scale);
            piece(at(j) ^ 16) = dequantize_octet<kBits>(codes[j], !is_swapped(), scale);
          }
        }
      }
    }
  }

  const KvPool& pool_;
  int head_width_;
  int first_channel_;
  int places_[kPlaces];  // of every 32nd row, from this lane's on
};

// What the warp of slot `own` does for the tiles from `first` up to `end`.
template <typename Tiling>
__device__ void fill_slot(const TileRing<Tiling>& ring, uint32_t own, const KeyTiles<Tiling>& tiles,
                          int first, int end) {
  const AttentionLaunch& task = tiles.queries.task;
  if (task.head_dim < Tiling::kWidth) {  // copies leave the channels past a narrow head alone
    auto* slot = static_cast<uint4*>(__cvta_shared_to_generic(ring.slot(own)));
    for (int at = lane_index(); at < Tiling::kSlotBytes / 16; at += kWarp) slot[at] = {};
    __syncwarp();
  }
  const int apart = task.values_are_keys() ? 0 : 1;
  for (uint32_t item = own; item < (end - first) << apart; item += Tiling::kSlots) {
    const SlotFiller<Tiling> filler(tiles, first + (item >> apart), item & apart);
    if (item == own) {
      await_inputs();
    } else {
      ring.emptied(own).await(item / Tiling::kSlots - 1);
    }
    filler.fill(ring.slot(own));
    publish_to_matmuls();
    ring.filled(own).arrive();
  }
}

}  // namespace hf2q::cuda

#endif
