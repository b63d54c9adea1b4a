// The GatedDelta op in all its forms, token by token. A block takes 32 value channels of a head
// through a whole chunk, and prepares the tokens a batch at a time in shared memory.
#include "backends/cuda/kernels/attention/delta.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kChannels = 32;
constexpr int kThreads = kChannels * kDeltaTeam;
constexpr int kWarps = kThreads / kWarp;
static_assert(kWarps >= kShortChunk);

using State = ChannelStates<1>;

// Unless it is for a scan, the key has unit length, and the query that over sqrt(key_dim).
struct PreparedToken {
  float4 query[kWarp];
  float4 key[kWarp];
  float values[kChannels];
  TokenScalars scalars;
};

// One warp's share of a batch, as it was loaded.
template <int kWarpTokens, bool kScans>
struct RawTokens {
  float4 queries[kWarpTokens];
  float4 keys[kWarpTokens];
  float values[kWarpTokens];
  RawScalars<kScans> scalars[kWarpTokens];

  __device__ void load(const DeltaLaunch& task, const DeltaHead& head, int first_row, int end_row) {
    const int key_start = task.key_head(head.index) * task.key_dim;
    const int channel = min(blockIdx.x * kChannels + lane_index(), task.value_dim - 1);
#pragma unroll
    for (int i = 0; i < kWarpTokens; ++i) {
      const int row = first_row + i * kWarps + warp_index();
      if (row >= end_row) break;
      queries[i] = load_quad(task.queries.row(row) + key_start, 4 * lane_index(), task.key_dim);
      keys[i] = load_quad(task.keys.row(row) + key_start, 4 * lane_index(), task.key_dim);
      values[i] = task.values.row(row)[head.index * task.value_dim + channel];
      scalars[i].load(task, head, row);
    }
  }

  __device__ void prepare(const DeltaRule& task, const DeltaHead& head, int count) const {
#pragma unroll
    for (int i = 0; i < kWarpTokens; ++i) {
      if (i * kWarps + warp_index() >= count) break;
      PreparedToken& token = shared_memory<PreparedToken>()[i * kWarps + warp_index()];
      token.query[lane_index()] = kScans ? queries[i] : normalized(queries[i], task.key_dim);
      token.key[lane_index()] = kScans ? keys[i] : normalized(keys[i], 1);
      token.values[lane_index()] = values[i];
      if (lane_index() == 0) token.scalars = scalars[i].prepared(head);
    }
  }
};

__device__ void fade_channels(const DeltaLaunch& task, const DeltaHead& head, int row,
                              State& state) {
  const float* logs = task.decay.row(row) + task.key_head(head.index) * task.key_dim;
#pragma unroll
  for (int i = 0; i < State::kQuads; ++i) {
    const float4 own = load_quad(logs, 4 * State::quad_index(i), task.key_dim);
    state.quads[0][i] =
        state.quads[0][i] * float4{expf(own.x), expf(own.y), expf(own.z), expf(own.w)};
  }
}

// Short chunks are bound by moving the state, and want many blocks more than a large batch. It
// leaves out the chunks that are longer than `longest_chunk`.
template <int kWarpTokens, bool kScans, bool kDecaysByChannel = false>
__global__ void __launch_bounds__(kThreads, kWarpTokens == 1 ? 4 : 1)
    apply_delta_rule(const __grid_constant__ DeltaLaunch task) {
  constexpr int kBatch = kWarps * kWarpTokens;
  let_next_kernel_start();
  if (blockIdx.z >= *task.chunk_count.actual) return await_inputs();
  const Chunk chunk = task.chunks[blockIdx.z];
  if (chunk.length > task.longest_chunk) return await_inputs();
  const DeltaHead head = delta_head<kScans, kDecaysByChannel>(task, blockIdx.y);
  const int channel = blockIdx.x * kChannels + threadIdx.x / kDeltaTeam;
  const int out_channel = head.index * task.value_dim + channel;
  const int key_dim = channel < task.value_dim ? task.key_dim : 0;
  const auto row_in = [&](int slot) { return task.slots.row(slot) + out_channel * key_dim; };

  State state = {};
#pragma unroll
  for (int i = 0; i < State::kQuads && chunk.slot != kNoSlot; ++i) {
    state.quads[0][i] = load_quad(row_in(chunk.slot), 4 * State::quad_index(i), key_dim);
  }
  await_inputs();

  const int end_row = chunk.first_row + chunk.length;
  const bool writes = key_dim > 0 && threadIdx.x % kDeltaTeam == 0;
  float* out = task.out.row(chunk.first_row) + out_channel;
  RawTokens<kWarpTokens, kScans> raw;
  raw.load(task, head, chunk.first_row, end_row);
  for (int first_row = chunk.first_row; first_row < end_row; first_row += kBatch) {
    const int count = min(kBatch, end_row - first_row);
    raw.prepare(task, head, count);
    __syncthreads();
    if (kWarpTokens > 1) raw.load(task, head, first_row + kBatch, end_row);
#pragma unroll(kWarpTokens == 1 ? 1 : 2)
    for (int i = 0; i < count; ++i, out += task.out.stride) {
      const PreparedToken& token = shared_memory<PreparedToken>()[i];
      const TokenScalars scalars = token.scalars;
      if constexpr (kDecaysByChannel) fade_channels(task, head, first_row + i, state);
      const float value = token.values[threadIdx.x / kDeltaTeam];
      state.absorb<kScans>(token.key, scalars, {value});
#pragma unroll
      for (int j = 0; j < State::kQuads && scalars.save_slot != kNoSlot; ++j) {
        store_quad(row_in(scalars.save_slot), 4 * State::quad_index(j), key_dim, state.quads[0][j]);
      }
      const float result = state.output<kScans>(0, token.query, head.skip, value);
      if (writes) *out = result;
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
         DeltaLaunch(task));
}

}  // namespace

void enqueue(Queue& queue, const DeltaRule& task) {
  if (task.convolution.filter != nullptr) return enqueue_delta_layer(queue, task);
  if (task.longest_chunk > kShortChunk && !enqueue_chunked_delta(queue, task))
    return enqueue_in_batches<4>(queue, task);
  if (task.long_chunk_count.maximum == task.chunk_count.maximum) return;
  DeltaRule short_chunks = task;
  short_chunks.longest_chunk = kShortChunk;
  enqueue_in_batches<1>(queue, short_chunks);
}

}  // namespace hf2q::cuda
