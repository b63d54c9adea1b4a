// Gated DeltaNet and Mamba-2's selective scan, token by token, with the state in registers.
//
// The value channels of a head do not affect each other, so a block takes 32 of them through a
// whole chunk, and eight lanes share the key dimension of each. Tokens are prepared a batch at a
// time in shared memory. Both of a token's sums read the state as it was before it, so they
// overlap:
//   out = decay * S^T q + (k . q) * change,  where change = (v - decay * S^T k) * strength
// A scan recalls nothing, so its change is v * step, and it adds skip * v to the output.
#include "backends/cuda/kernels/common.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kChannels = 32;
constexpr int kTeam = 8;
constexpr int kThreads = kChannels * kTeam;
constexpr int kWarps = kThreads / kWarp;
constexpr int kQuads = kLargestDeltaKey / 4 / kTeam;  // of the state, in each lane

struct DeltaLaunch : DeltaRule {
  Divisor by_neighbours;
  Divisor by_key_heads;
};

struct alignas(16) TokenScalars {
  float decay;
  float strength;  // or the step of a scan
  float overlap;   // k . q
  int32_t save_slot;
};

// Unless it is for a scan, the key has unit length, and the query that over sqrt(key_dim).
struct PreparedToken {
  float4 query[kWarp];
  float4 key[kWarp];
  float values[kChannels];
  TokenScalars scalars;
};

struct Head {
  int index;
  int first_channel;
  float decay_rate;
  float decay_bias;
  float skip;
};

// One warp's share of a batch, as it was loaded.
template <int kWarpTokens, bool kScans>
struct RawTokens {
  float4 queries[kWarpTokens];
  float4 keys[kWarpTokens];
  float values[kWarpTokens];
  float decays[kWarpTokens];
  float strengths[kWarpTokens];
  int32_t save_slots[kWarpTokens];

  __device__ void load(const DeltaLaunch& task, const Head& head, int first_row, int end_row) {
    const int key_start = head.index / task.by_neighbours % task.by_key_heads * task.key_dim;
    const int channel = min(head.first_channel + lane_index(), task.value_dim - 1);
#pragma unroll
    for (int i = 0; i < kWarpTokens; ++i) {
      const int row = first_row + i * kWarps + warp_index();
      if (row >= end_row) break;
      queries[i] = load_quad(task.queries.row(row) + key_start, 4 * lane_index(), task.key_dim);
      keys[i] = load_quad(task.keys.row(row) + key_start, 4 * lane_index(), task.key_dim);
      values[i] = task.values.row(row)[head.index * task.value_dim + channel];
      decays[i] = task.decay.row(row)[head.index];
      if constexpr (!kScans) strengths[i] = task.strength.row(row)[head.index];
      save_slots[i] = task.save_slots[row];
    }
  }

  __device__ void prepare(const DeltaRule& task, const Head& head, int count) const {
#pragma unroll
    for (int i = 0; i < kWarpTokens; ++i) {
      if (i * kWarps + warp_index() >= count) break;
      PreparedToken& token = shared_memory<PreparedToken>()[i * kWarps + warp_index()];
      const float query_squares = kScans ? 0 : warp_reduce(dot(queries[i], queries[i]), Sum());
      const float key_squares = kScans ? 0 : warp_reduce(dot(keys[i], keys[i]), Sum());
      const float overlap = warp_reduce(dot(queries[i], keys[i]), Sum());
      const float query_scale = kScans ? 1 : rsqrtf((query_squares + 1e-6F) * task.key_dim);
      const float key_scale = kScans ? 1 : rsqrtf(key_squares + 1e-6F);
      token.query[lane_index()] = queries[i] * query_scale;
      token.key[lane_index()] = keys[i] * key_scale;
      token.values[lane_index()] = values[i];
      if (lane_index() > 0) continue;
      const float step = softplus(decays[i] + head.decay_bias);
      token.scalars = {expf(head.decay_rate * step), kScans ? step : sigmoid(strengths[i]),
                       overlap * query_scale * key_scale, save_slots[i]};
    }
  }
};

// Takes in one token, and returns the channel's output. Each fused multiply-add is spelt out, so
// that the compiler cannot round one token of an unrolled loop differently from the next.
template <bool kScans>
__device__ float absorb(const PreparedToken& token, const TokenScalars& scalars, float skip,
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
    if constexpr (!kScans) add_dot(recalled[i % 2], keys[i]);
    add_dot(answer[i % 2], token.query[i * kTeam + threadIdx.x % kTeam]);
  }
  const float memory = kScans ? 0 : warp_reduce<kTeam>(recalled[0] + recalled[1], Sum());
  const float old_out = scalars.decay * warp_reduce<kTeam>(answer[0] + answer[1], Sum());
  const float value = token.values[threadIdx.x / kTeam];
  const float change = (kScans ? value : fmaf(-scalars.decay, memory, value)) * scalars.strength;
#pragma unroll
  for (int i = 0; i < kQuads; ++i) {
    const float4 faded = state[i] * scalars.decay;
    state[i] = {fmaf(keys[i].x, change, faded.x), fmaf(keys[i].y, change, faded.y),
                fmaf(keys[i].z, change, faded.z), fmaf(keys[i].w, change, faded.w)};
  }
  const float out = fmaf(scalars.overlap, change, old_out);
  return kScans ? fmaf(skip, value, out) : out;
}

// With such decays, that of the whole head is 1.
__device__ void fade_channels(const DeltaLaunch& task, const Head& head, int row,
                              float4 (&state)[kQuads]) {
  const float* logs =
      task.decay.row(row) + head.index / task.by_neighbours % task.by_key_heads * task.key_dim;
#pragma unroll
  for (int i = 0; i < kQuads; ++i) {
    const float4 own = load_quad(logs, 4 * (i * kTeam + threadIdx.x % kTeam), task.key_dim);
    state[i] = {state[i].x * expf(own.x), state[i].y * expf(own.y), state[i].z * expf(own.z),
                state[i].w * expf(own.w)};
  }
}

// Short chunks are bound by moving the state, and want many blocks more than a large batch.
template <int kWarpTokens, bool kScans, bool kDecaysByChannel = false>
__global__ void __launch_bounds__(kThreads, kWarpTokens == 1 ? 4 : 1)
    apply_delta_rule(const __grid_constant__ DeltaLaunch task) {
  constexpr int kBatch = kWarps * kWarpTokens;
  let_next_kernel_start();
  if (blockIdx.z >= *task.chunk_count.actual) return await_inputs();
  const Chunk chunk = task.chunks[blockIdx.z];
  const auto index = static_cast<int>(blockIdx.y);
  const Head head = {.index = index,
                     .first_channel = static_cast<int>(blockIdx.x) * kChannels,
                     .decay_rate = kDecaysByChannel ? 0 : task.decay_rate[index],
                     .decay_bias = kDecaysByChannel ? 0 : task.decay_bias[index],
                     .skip = kScans ? task.skip[index] : 0};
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
  RawTokens<kWarpTokens, kScans> raw;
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
      if constexpr (kDecaysByChannel) fade_channels(task, head, first_row + i, state);
      const float result = absorb<kScans>(token, scalars, head.skip, state);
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

template <int kWarpTokens>
void enqueue_in_batches(Queue& queue, const DeltaRule& task) {
  const dim3 grid(ceil_div(task.value_dim, kChannels), task.value_heads, task.chunk_count.maximum);
  const auto kernel = task.skip != nullptr         ? apply_delta_rule<kWarpTokens, true>
                      : task.decay_rate != nullptr ? apply_delta_rule<kWarpTokens, false>
                                                   : apply_delta_rule<kWarpTokens, false, true>;
  launch(queue, kernel, grid, kThreads, kWarpTokens * kWarps * sizeof(PreparedToken),
         DeltaLaunch{task, Divisor(task.neighbours), Divisor(task.key_heads)});
}

}  // namespace

void enqueue(Queue& queue, const DeltaRule& task) {
  if (task.longest_chunk <= kWarps) return enqueue_in_batches<1>(queue, task);
  enqueue_in_batches<4>(queue, task);
}

}  // namespace hf2q::cuda
