// Gated DeltaNet, token by token, with the state in registers.
//
// The value channels of a head do not affect each other, so a block takes 32 of them through a
// whole chunk, and eight lanes share the key dimension of each. Tokens are prepared a batch at a
// time in shared memory. Both of a token's sums read the state as it was before it, so they
// overlap:
//   out = decay * S^T q + (k . q) * change,  where change = (v - decay * S^T k) * strength
#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kChannels = 32;
constexpr int kTeam = 8;
constexpr int kThreads = kChannels * kTeam;
constexpr int kWarps = kThreads / kWarp;
constexpr int kQuads = kLargestDeltaKey / 4 / kTeam;  // of the state, in each lane

struct alignas(16) TokenScalars {
  float decay;
  float strength;
  float overlap;  // k . q
  int32_t save_slot;
};

struct PreparedToken {
  float4 query[kWarp];  // of unit length, over sqrt(key_dim)
  float4 key[kWarp];    // of unit length
  float values[kChannels];
  TokenScalars scalars;
};

struct Head {
  int index;
  int first_channel;
  float decay_rate;
  float decay_bias;
};

// One warp's share of a batch, as it was loaded.
template <int kWarpTokens>
struct RawTokens {
  float4 queries[kWarpTokens];
  float4 keys[kWarpTokens];
  float values[kWarpTokens];
  float decays[kWarpTokens];
  float strengths[kWarpTokens];
  int32_t save_slots[kWarpTokens];

  __device__ void load(const DeltaRule& task, const Head& head, int first_row, int end_row) {
    const int key_start = head.index % task.key_heads * task.key_dim;
    const int channel = min(head.first_channel + lane_index(), task.value_dim - 1);
#pragma unroll
    for (int i = 0; i < kWarpTokens; ++i) {
      const int row = first_row + i * kWarps + warp_index();
      if (row >= end_row) break;
      queries[i] = load_quad(task.queries.row(row) + key_start, 4 * lane_index(), task.key_dim);
      keys[i] = load_quad(task.keys.row(row) + key_start, 4 * lane_index(), task.key_dim);
      values[i] = task.values.row(row)[head.index * task.value_dim + channel];
      decays[i] = task.decay.row(row)[head.index];
      strengths[i] = task.strength.row(row)[head.index];
      save_slots[i] = task.save_slots[row];
    }
  }

  __device__ void prepare(const DeltaRule& task, const Head& head, int count) const {
#pragma unroll
    for (int i = 0; i < kWarpTokens; ++i) {
      if (i * kWarps + warp_index() >= count) break;
      PreparedToken& token = shared_memory<PreparedToken>()[i * kWarps + warp_index()];
      const float query_squares = warp_reduce(dot(queries[i], queries[i]), Sum());
      const float key_squares = warp_reduce(dot(keys[i], keys[i]), Sum());
      const float overlap = warp_reduce(dot(queries[i], keys[i]), Sum());
      const float query_scale = rsqrtf((query_squares + 1e-6F) * task.key_dim);
      const float key_scale = rsqrtf(key_squares + 1e-6F);
      token.query[lane_index()] = queries[i] * query_scale;
      token.key[lane_index()] = keys[i] * key_scale;
      token.values[lane_index()] = values[i];
      if (lane_index() > 0) continue;
      token.scalars = {expf(head.decay_rate * softplus(decays[i] + head.decay_bias)),
                       sigmoid(strengths[i]), overlap * query_scale * key_scale, save_slots[i]};
    }
  }
};

// Takes in one token, and returns the channel's output. Each fused multiply-add is spelt out, so
// that the compiler cannot round one token of an unrolled loop differently from the next.
__device__ float absorb(const PreparedToken& token, const TokenScalars& scalars,
                        float4 (&state)[kQuads]) {
  float4 keys[kQuads];
  float recalled[2] = {};
  float answer[2] = {};
#pragma unroll
  for (int i = 0; i < kQuads; ++i) {
    const auto add_dot = [&](float& sum, float4 with) {
      sum = fmaf(state[i].x, with.x,
                 fmaf(state[i].y, with.y, fmaf(state[i].z, with.z, fmaf(state[i].w, with.w, sum))));
    };
    keys[i] = token.key[i * kTeam + threadIdx.x % kTeam];
    add_dot(recalled[i % 2], keys[i]);
    add_dot(answer[i % 2], token.query[i * kTeam + threadIdx.x % kTeam]);
  }
  const float memory = warp_reduce<kTeam>(recalled[0] + recalled[1], Sum());
  const float old_out = scalars.decay * warp_reduce<kTeam>(answer[0] + answer[1], Sum());
  const float change =
      fmaf(-scalars.decay, memory, token.values[threadIdx.x / kTeam]) * scalars.strength;
#pragma unroll
  for (int i = 0; i < kQuads; ++i) {
    const float4 faded = state[i] * scalars.decay;
    state[i] = {fmaf(keys[i].x, change, faded.x), fmaf(keys[i].y, change, faded.y),
                fmaf(keys[i].z, change, faded.z), fmaf(keys[i].w, change, faded.w)};
  }
  return fmaf(scalars.overlap, change, old_out);
}

// Short chunks are bound by moving the state, and want many blocks more than a large batch.
template <int kWarpTokens>
__global__ void __launch_bounds__(kThreads, kWarpTokens == 1 ? 4 : 1)
    apply_delta_rule(const __grid_constant__ DeltaRule task) {
  constexpr int kBatch = kWarps * kWarpTokens;
  let_next_kernel_start();
  if (blockIdx.z >= *task.chunk_count.actual) return await_inputs();
  const Chunk chunk = task.chunks[blockIdx.z];
  const Head head = {static_cast<int>(blockIdx.y), static_cast<int>(blockIdx.x) * kChannels,
                     task.decay_rate[blockIdx.y], task.decay_bias[blockIdx.y]};
  const int channel = head.first_channel + threadIdx.x / kTeam;
  const int out_channel = head.index * task.value_dim + channel;
  const int key_dim = channel < task.value_dim ? task.key_dim : 0;
  const auto column_of = [&](int quad) { return 4 * (quad * kTeam + threadIdx.x % kTeam); };

  float4 state[kQuads] = {};
#pragma unroll
  for (int i = 0; i < kQuads && chunk.slot != kNoSlot; ++i) {
    state[i] = load_quad(task.slots.row(chunk.slot) + out_channel * key_dim, column_of(i), key_dim);
  }
  await_inputs();

  const int end_row = chunk.first_row + chunk.length;
  const bool writes = key_dim > 0 && threadIdx.x % kTeam == 0;
  float* out = task.out.row(chunk.first_row) + out_channel;
  RawTokens<kWarpTokens> raw;
  raw.load(task, head, chunk.first_row, end_row);
  for (int first_row = chunk.first_row; first_row < end_row; first_row += kBatch) {
    const int count = min(kBatch, end_row - first_row);
    raw.prepare(task, head, count);
    __syncthreads();
    if (kWarpTokens > 1) raw.load(task, head, first_row + kBatch, end_row);
#pragma unroll 2
    for (int i = 0; i < count; ++i, out += task.out.stride) {
      const PreparedToken& token = shared_memory<PreparedToken>()[i];
      const TokenScalars scalars = token.scalars;
      const float result = absorb(token, scalars, state);
      if (writes) *out = result;
      if (scalars.save_slot == kNoSlot) continue;
#pragma unroll
      for (int j = 0; j < kQuads; ++j) {
        store_quad(task.slots.row(scalars.save_slot) + out_channel * key_dim, column_of(j), key_dim,
                   state[j]);
      }
    }
    if (kWarpTokens == 1) break;
    __syncthreads();
  }
}

}  // namespace

void enqueue(Queue& queue, const DeltaRule& task) {
  const dim3 grid(ceil_div(task.value_dim, kChannels), task.value_heads, task.chunk_count.maximum);
  const bool is_short = task.longest_chunk <= kWarps;
  launch(queue, is_short ? apply_delta_rule<1> : apply_delta_rule<4>, grid, kThreads,
         (is_short ? 1 : 4) * kWarps * sizeof(PreparedToken), task);
}

}  // namespace hf2q::cuda
