// How a GEMM writes its results. The tensor cores leave a lane with two rows of the matrix for many
// slots, so each warp turns its sums in shared memory, and a lane then has four rows for one slot.
#pragma once

#include "backends/cuda/kernels/matmul/gemm_job.cuh"

namespace hf2q::cuda {

// What happens to the finished sums of four rows of a matrix.
class QuadWriter {
 public:
  __device__ QuadWriter(const MatmulOutput& matmul, const GemmJob& job, int row)
      : matmul_(matmul),
        channel_(job.group * matmul.weight.rows + row),
        end_((job.group + 1) * matmul.weight.rows) {
    const int shift = (job.matrix - job.group) * matmul.weight.rows;
    if (matmul.bias != nullptr) bias_ = load_quad(matmul.bias + shift, channel_, end_);
    if (matmul.up_bias != nullptr) up_bias_ = load_quad(matmul.up_bias + shift, channel_, end_);
  }

  __device__ float4 addend(int row) const {
    return matmul_.addends.first ? load_quad(matmul_.addends.first.row(row), channel_, end_)
                                 : float4{};
  }

  __device__ void write(int row, float4 value, float4 up, float4 addend) const {
    value = value + bias_;
    if (matmul_.is_gated()) {
      up = matmul_.up ? up + up_bias_ : float4{1, 1, 1, 1};
      value = is_usual(matmul_.gating) ? gated<true>(value, up) : gated<false>(value, up);
    }
    store_quad(matmul_.out.row(row), channel_, end_, value + addend);
  }

 private:
  template <bool kIsUsual>
  __device__ float4 gated(float4 gate, float4 up) const {
    const Gating gating = matmul_.gating;
    return {
        apply_gating<kIsUsual>(gating, gate.x, up.x), apply_gating<kIsUsual>(gating, gate.y, up.y),
        apply_gating<kIsUsual>(gating, gate.z, up.z), apply_gating<kIsUsual>(gating, gate.w, up.w)};
  }

  const MatmulOutput& matmul_;
  int channel_;
  int end_;
  float4 bias_ = {};
  float4 up_bias_ = {};
};

// One slot of a warp's buffer. What pads the sums holds the slot's scale and its row of `out`, for
// each half of the run.
struct TurnedSlot {
  float4 sums[kTileRows / 4];
  float scales[2];
  int rows[2];
};
static_assert(sizeof(TurnedSlot) == 4 * kTurningStride);

template <int kSlots>
class ResultWriter {
 public:
  __device__ ResultWriter(const GemmLaunch& all, const GemmJob& job, int warp)
      : all_(all), job_(job), warp_(warp) {}

  // Starts the loads that `write` needs.
  __device__ void prepare() const {
    TurnedSlot* own = buffer(warp_);
#pragma unroll
    for (int first = 0; first < kSlots; first += kWarp) {
      const int i = first + lane_index();
      if (i >= job_.slots) break;
      TurnedSlot& to = own[i % kHalf];
      const int slot = job_.first_slot + i;
      copy_async<4>(shared_address(&to.scales[i / kHalf]), all_.packed_x.scales + slot);
      if (all_.is_sorted()) {
        copy_async<4>(shared_address(&to.rows[i / kHalf]), all_.sorted.pair_of_slot + slot);
      } else {
        to.rows[i / kHalf] = slot;
      }
    }
    end_copy_group();
  }

  __device__ void write(const float (&sums)[kSlots / 2]) const {
    await_copies<0>();
    if (job_.own_tile(warp_) >= job_.tiles) return;
#pragma unroll 1
    for (int half = 0; half < 2 && half * kHalf < job_.slots; ++half) {
      half == 0 ? turn(sums) : turn(sums + kHalf / 2);
      meet();
      const int slots = min(job_.slots - half * kHalf, kHalf);
      if (job_.plain_out != nullptr) {
        write_sums(half, slots);
      } else {
        write_results(half, slots);
      }
      meet();
    }
  }

 private:
  static constexpr int kHalf = kSlots / 2;

  __device__ TurnedSlot* buffer(int warp) const {
    return reinterpret_cast<TurnedSlot*>(shared_memory<std::byte>() + all_.turning_at) +
           warp * kHalf;
  }

  // The two warps that have a gate and its `up` share the slots.
  __device__ int pair_index() const { return warp_ & (all_.warps / 2 - 1); }

  __device__ void meet() const {
    if (!job_.is_paired) return __syncwarp();
    asm volatile("bar.sync %0, 64;" ::"r"(1 + pair_index()) : "memory");
  }

  __device__ void turn(const float* sums) const {
    float* to = &buffer(warp_)[lane_index() % 4 * 2].sums[0].x + lane_index() / 4;
#pragma unroll
    for (int i = 0; i < kHalf / 2; ++i) {
      to[(i / 4 * 8 + i % 2) * kTurningStride + i % 4 / 2 * 8] = sums[i];
    }
  }

  __device__ void write_sums(int half, int slots) const {
    const int quad = lane_index() % 4;
    const Floats to = {job_.plain_out + warp_ * kTileRows, job_.plain_stride};
    const TurnedSlot* own = buffer(warp_);
#pragma unroll
    for (int first = 0; first < kHalf; first += 8) {
      const TurnedSlot& slot = own[first + lane_index() / 4];
      if (first + lane_index() / 4 >= slots) break;
      reinterpret_cast<float4*>(to.row(slot.rows[half]))[quad] =
          slot.sums[quad] * slot.scales[half];
    }
  }

  // A lane takes several slots at once, so that it waits for their addends together.
  __device__ void write_results(int half, int slots) const {
    constexpr int kBatch = std::min(kHalf / 8, 4);
    const int quad = lane_index() % 4;
    const int tile = job_.first_tile + job_.own_tile(warp_);
    const QuadWriter writer(job_.matmul(all_), job_, tile * kTileRows + 4 * quad);
    const bool has_pair = job_.is_paired;
    const TurnedSlot* own = buffer(warp_);
    const TurnedSlot* values = has_pair ? buffer(pair_index()) : own;
    const TurnedSlot* ups = has_pair ? buffer(pair_index() + all_.warps / 2) : own;
    const int step = has_pair ? 16 : 8;
#pragma unroll 1
    for (int first = lane_index() / 4 + (values == own ? 0 : 8); first < slots;
         first += kBatch * step) {
      float4 addends[kBatch];
#pragma unroll
      for (int i = 0; i < kBatch; ++i) {
        if (first + i * step < slots) addends[i] = writer.addend(own[first + i * step].rows[half]);
      }
#pragma unroll
      for (int i = 0; i < kBatch; ++i) {
        const int slot = first + i * step;
        if (slot >= slots) break;
        const float scale = own[slot].scales[half];
        writer.write(own[slot].rows[half], values[slot].sums[quad] * scale,
                     has_pair ? ups[slot].sums[quad] * scale : float4{}, addends[i]);
      }
    }
  }

  const GemmLaunch& all_;
  const GemmJob& job_;
  int warp_;
};

}  // namespace hf2q::cuda
