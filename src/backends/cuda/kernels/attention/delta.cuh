// What the three kernels of the GatedDelta op share.
//
//   delta_layer.cu    a step of short chunks, with the convolution before and the norm after
//   delta_chunked.cu  long chunks, on tensor cores
//   delta.cu          whatever those two leave, token by token
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {

void enqueue_delta_layer(Queue& queue, const DeltaRule& task);

// Runs the long chunks. False if it does not take the task's rule or alignment.
bool enqueue_chunked_delta(Queue& queue, const DeltaRule& task);

struct DeltaLaunch : DeltaRule {
  Divisor by_neighbours;
  Divisor by_key_heads;

  explicit DeltaLaunch(const DeltaRule& task)
      : DeltaRule(task), by_neighbours(task.neighbours), by_key_heads(task.key_heads) {}

  __device__ int key_head(int head) const { return head / by_neighbours % by_key_heads; }
};

// Under the root by which DeltaNet divides its queries and keys.
constexpr float kDeltaEpsilon = 1e-6F;

struct alignas(16) TokenScalars {
  float decay;
  float strength;  // or the step of a scan
  int32_t save_slot;
};

// The constants of a value head. With decays by channel they are zero, so its own decay is 1.
struct DeltaHead {
  int index;
  float decay_rate;
  float decay_bias;
  float skip;
};

template <bool kScans, bool kDecaysByChannel = false>
__device__ DeltaHead delta_head(const DeltaRule& task, int index) {
  return {.index = index,
          .decay_rate = kDecaysByChannel ? 0 : task.decay_rate[index],
          .decay_bias = kDecaysByChannel ? 0 : task.decay_bias[index],
          .skip = kScans ? task.skip[index] : 0};
}

// A token's scalars for one head, as they were loaded.
template <bool kScans>
struct RawScalars {
  float decay;
  float strength;
  int32_t save_slot;

  __device__ void load(const DeltaRule& task, const DeltaHead& head, int row) {
    decay = task.decay.row(row)[head.index];
    if constexpr (!kScans) strength = task.strength.row(row)[head.index];
    save_slot = task.save_slots[row];
  }

  __device__ TokenScalars prepared(const DeltaHead& head) const {
    const float step = softplus(decay + head.decay_bias);
    return {expf(head.decay_rate * step), kScans ? step : sigmoid(strength), save_slot};
  }
};

// Every fused multiply-add of the recurrence is spelt out, so that the compiler cannot round one
// token of an unrolled loop differently from the next.
__device__ inline float add_dot(float sum, float4 a, float4 b) {
  return fmaf(a.x, b.x, fmaf(a.y, b.y, fmaf(a.z, b.z, fmaf(a.w, b.w, sum))));
}

// A warp holds a query or a key, with four channels in each lane.
__device__ inline float4 normalized(float4 quad, float divisor_squared) {
  const float squares = warp_reduce(add_dot(0, quad, quad), Sum());
  return quad * rsqrtf((squares + kDeltaEpsilon) * divisor_squared);
}

// The value channels of a head do not affect each other. A team of lanes shares the key dimension
// of kChannels consecutive ones, and keeps their state in registers.
constexpr int kDeltaTeam = 8;

template <int kChannels>
struct ChannelStates {
  static constexpr int kQuads = kLargestDeltaKey / 4 / kDeltaTeam;

  float4 quads[kChannels][kQuads];

  // Which quad of a key this lane's `i`th is.
  __device__ static int quad_index(int i) { return i * kDeltaTeam + threadIdx.x % kDeltaTeam; }

  // Takes in one token.
  template <bool kScans>
  __device__ void absorb(const float4* key, const TokenScalars& scalars,
                         const float (&values)[kChannels]) {
    float changes[kChannels];
#pragma unroll
    for (int c = 0; c < kChannels; ++c) {
      const float recalled = kScans ? 0 : times(c, key);
      changes[c] = fmaf(-scalars.decay, recalled, values[c]) * scalars.strength;
    }
#pragma unroll
    for (int i = 0; i < kQuads; ++i) {
      const float4 k = key[quad_index(i)];
#pragma unroll
      for (int c = 0; c < kChannels; ++c) {
        const float4 faded = quads[c][i] * scalars.decay;
        quads[c][i] = {fmaf(k.x, changes[c], faded.x), fmaf(k.y, changes[c], faded.y),
                       fmaf(k.z, changes[c], faded.z), fmaf(k.w, changes[c], faded.w)};
      }
    }
  }

  template <bool kScans>
  __device__ float output(int channel, const float4* query, float skip, float value) const {
    return kScans ? fmaf(skip, value, times(channel, query)) : times(channel, query);
  }

 private:
  __device__ float times(int channel, const float4* vector) const {
    float sums[2] = {};
#pragma unroll
    for (int i = 0; i < kQuads; ++i)
      sums[i % 2] = add_dot(sums[i % 2], quads[channel][i], vector[quad_index(i)]);
    return warp_reduce<kDeltaTeam>(sums[0] + sums[1], Sum());
  }
};

}  // namespace hf2q::cuda
