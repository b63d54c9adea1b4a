// All that a DeltaNet or Mamba-2 layer does between its projections, for a step of short chunks:
// the convolution and its history, the recurrence, and DeltaNet's gated norm.
//
// A block takes one head of one chunk, in passes of 64 value channels. It fetches its state, filter
// and history while the GEMV before it ends. A draft would keep so few SMs busy for too long, so
// then each pass has a block of its own, and a second kernel does the norm.
#include "backends/cuda/kernels/attention/delta.cuh"
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kLayerThreads = 256;
constexpr int kPassChannels = 2 * kLayerThreads / kDeltaTeam;
constexpr int kTaps = 4;
static_assert(kLayerThreads / kWarp >= kShortChunk);

// More chunks than this keep the memory busy without a prefetch of their second pass.
constexpr int kMaxPrefetchedChunks = 8;

using PairState = ChannelStates<2>;

// Each has the warp of its number to load it.
enum Part { kQuery, kKey, kValue, kGate, kScalars };

// The outputs take the place of the values.
struct LayerToken {
  float4 parts[kScalars][kWarp];
  TokenScalars scalars;
};

struct LayerMemory {
  LayerToken tokens[kShortChunk];
  float4 norm_weight[kWarp];
  float4 state[2][PairState::kQuads][kLayerThreads];  // of the next pass; each thread has its own
};

__device__ float4& quad_at(float* at) { return *reinterpret_cast<float4*>(at); }

// A lane's four channels of a head's query, key or value, and what the convolution needs for them.
struct Window {
  bool is_present;
  int column;  // of the convolution
  float4 filters[4] = {};
  float4 bias = {};
  float4 inputs[kTaps] = {};
  int history_row = -1;  // where the token of this lane's number goes, if this head stores it

  __device__ Window(const DeltaLaunch& task, const Chunk& chunk, int part) {
    const Convolution& op = task.convolution;
    const int head = blockIdx.x;
    const Floats& array = part == kQuery ? task.queries : part == kKey ? task.keys : task.values;
    const int size = part == kValue ? task.value_dim : task.key_dim;
    const int own_head = part == kValue ? head : task.key_head(head);
    is_present = 4 * lane_index() < size;
    column = static_cast<int>(array.data - op.input.x.data) + own_head * size + 4 * lane_index();
    const bool stores = blockIdx.z == 0 && (part == kValue || head == own_head * task.neighbours);
    if (stores && lane_index() < chunk.length)
      history_row = op.input.history.locate(blockIdx.y, chunk.past + lane_index());
    if (!is_present) return;
#pragma unroll
    for (int i = 0; i < 4; ++i) filters[i] = reinterpret_cast<const float4*>(op.filter)[column + i];
    if (op.bias != nullptr) bias = *reinterpret_cast<const float4*>(op.bias + column);
#pragma unroll
    for (int tap = 1; tap < kTaps; ++tap) {
      const int token = chunk.past - kTaps + tap;
      if (token >= 0) inputs[tap] = in_history(op, op.input.history.locate(blockIdx.y, token));
    }
  }

  __device__ float4& in_history(const Convolution& op, int row) const {
    const KvPool& history = op.input.history;
    return quad_at(Floats{reinterpret_cast<float*>(history.data), history.width}.row(row) + column);
  }

  __device__ float4 slide(const Convolution& op, float4 input) {
#pragma unroll
    for (int tap = 0; tap < kTaps; ++tap) inputs[tap] = tap + 1 < kTaps ? inputs[tap + 1] : input;
    const auto channel = [&](float float4::*of, float4 filter) {
      float sum = fmaf(filter.x, inputs[0].*of, bias.*of);
      sum = fmaf(filter.y, inputs[1].*of, sum);
      sum = fmaf(filter.z, inputs[2].*of, sum);
      return apply_gating<true>({Activation::kSilu}, fmaf(filter.w, inputs[3].*of, sum), 1);
    };
    return {channel(&float4::x, filters[0]), channel(&float4::y, filters[1]),
            channel(&float4::z, filters[2]), channel(&float4::w, filters[3])};
  }
};

// Starts copying a lane's quad of each token.
__device__ void fetch_part(Floats array, int column, const Chunk& chunk, int part) {
  LayerToken* tokens = shared_memory<LayerMemory>()->tokens;
#pragma unroll 1
  for (int i = 0; i < chunk.length; ++i) {
    copy_async(shared_address(&tokens[i].parts[part][lane_index()]),
               array.row(chunk.first_row + i) + column);
  }
  end_copy_group();
}

__device__ void convolve_part(const DeltaLaunch& task, const Chunk& chunk, int part) {
  const Convolution& op = task.convolution;
  Window window(task, chunk, part);
  await_inputs();
  if (window.is_present) fetch_part(op.input.x, window.column, chunk, part);
  await_copies<0>();
#pragma unroll 4
  for (int i = 0; i < chunk.length; ++i) {
    float4& quad = shared_memory<LayerMemory>()->tokens[i].parts[part][lane_index()];
    const float4 input = window.is_present ? quad : float4{};
    const int row = __shfl_sync(kAllLanes, window.history_row, i);
    if (window.is_present && row >= 0) window.in_history(op, row) = input;
    quad = window.slide(op, input);
  }
}

template <bool kScans>
__device__ void load_tokens(const DeltaLaunch& task, const DeltaHead& head, const Chunk& chunk) {
  LayerMemory& memory = *shared_memory<LayerMemory>();
  const int part = warp_index();
  if (part <= kValue) return convolve_part(task, chunk, part);
  const int channel = 4 * lane_index();
  const bool loads_gate = part == kGate && task.gate && channel < task.value_dim;
  if (loads_gate)
    copy_async(shared_address(&memory.norm_weight[lane_index()]), task.norm_weight + channel);
  await_inputs();
  if (loads_gate) fetch_part(task.gate, head.index * task.value_dim + channel, chunk, kGate);
  if (part == kScalars && lane_index() < chunk.length) {
    RawScalars<kScans> raw;
    raw.load(task, head, chunk.first_row + lane_index());
    memory.tokens[lane_index()].scalars = raw.prepared(head);
  }
  await_copies<0>();
}

// A warp takes a token.
__device__ void normalize_token(LayerToken& token, int key_dim) {
  const float4 query = normalized(token.parts[kQuery][lane_index()], key_dim);
  const float4 key = normalized(token.parts[kKey][lane_index()], 1);
  token.parts[kQuery][lane_index()] = query;
  token.parts[kKey][lane_index()] = key;
}

// Calls visit(c, i, address) for each of this thread's quads in a slot.
template <typename Visit>
__device__ void for_state(const DeltaRule& task, int slot, int channel, Visit visit) {
  if (slot == kNoSlot || channel >= task.value_dim) return;
  float* start = task.slots.row(slot) + (blockIdx.x * task.value_dim + channel) * task.key_dim;
#pragma unroll
  for (int c = 0; c < 2; ++c) {
#pragma unroll
    for (int i = 0; i < PairState::kQuads; ++i) {
      const int column = 4 * PairState::quad_index(i);
      if (column < task.key_dim) visit(c, i, start + c * task.key_dim + column);
    }
  }
}

__device__ void fetch_state(const DeltaRule& task, int slot, int channel) {
  for_state(task, slot, channel, [](int c, int i, const float* from) {
    const uint32_t to = shared_address(&shared_memory<LayerMemory>()->state[c][i][threadIdx.x]);
    copy_async(to, from);
  });
  end_copy_group();
}

template <bool kScans>
__device__ void run_pass(const DeltaRule& task, const DeltaHead& head, const Chunk& chunk,
                         int channel, bool is_last) {
  LayerMemory& memory = *shared_memory<LayerMemory>();
  PairState state = {};
  await_copies<0>();
  for_state(task, chunk.slot, channel, [&](int c, int i, const float* /*from*/) {
    state.quads[c][i] = memory.state[c][i][threadIdx.x];
  });
  if (!is_last) fetch_state(task, chunk.slot, channel + kPassChannels);
#pragma unroll 2
  for (LayerToken* token = memory.tokens; token < memory.tokens + chunk.length; ++token) {
    const TokenScalars scalars = token->scalars;
    float2& pair = reinterpret_cast<float2*>(token->parts[kValue])[channel / 2];
    const float values[] = {pair.x, pair.y};
    state.absorb<kScans>(token->parts[kKey], scalars, values);
    const float2 out = {state.output<kScans>(0, token->parts[kQuery], head.skip, values[0]),
                        state.output<kScans>(1, token->parts[kQuery], head.skip, values[1])};
    for_state(task, scalars.save_slot, channel, [&](int c, int i, float* to) {
      __stcs(reinterpret_cast<float4*>(to), state.quads[c][i]);
    });
    __syncwarp();
    if (threadIdx.x % kDeltaTeam == 0) pair = out;
  }
}

// A warp has a head's output for one token, with zeros past its end.
__device__ float4 gated_norm(const DeltaRule& task, float4 out, float4 weight, float4 gate) {
  const float squares = warp_reduce(add_dot(0, out, out), Sum());
  out = out * rsqrtf(squares / task.value_dim + task.norm_epsilon) * weight;
  return map_quads([&](float own, float up) { return apply_gating(task.gating, own, up); }, gate,
                   out);
}

template <bool kScans>
__global__ void __launch_bounds__(kLayerThreads, 2)
    run_delta_layer(const __grid_constant__ DeltaLaunch task) {
  let_next_kernel_start();
  const Chunk chunk = task.chunks[blockIdx.y];
  if (blockIdx.y >= *task.chunk_count.actual) return await_inputs();
  LayerMemory& memory = *shared_memory<LayerMemory>();
  const DeltaHead head = delta_head<kScans>(task, blockIdx.x);
  const int first_channel = blockIdx.z * kPassChannels;
  const int end_channel = min(first_channel + 2 * kPassChannels / gridDim.z, task.value_dim);
  const int own_channel = threadIdx.x / kDeltaTeam * 2;
  const int warp = warp_index();
  fetch_state(task, chunk.slot, first_channel + own_channel);
  if (warp == kScalars && chunk.slot != kNoSlot && gridDim.y <= kMaxPrefetchedChunks) {
    const int second = first_channel + kPassChannels;
    prefetch(task.slots.row(chunk.slot) + (head.index * task.value_dim + second) * task.key_dim,
             4 * (end_channel - second) * task.key_dim);
  }

  load_tokens<kScans>(task, head, chunk);
  __syncthreads();
  if constexpr (!kScans) {
    if (warp < chunk.length) normalize_token(memory.tokens[warp], task.key_dim);
    __syncthreads();
  }
#pragma unroll 1
  for (int first = first_channel; first < end_channel; first += kPassChannels)
    run_pass<kScans>(task, head, chunk, first + own_channel, first + kPassChannels >= end_channel);
  __syncthreads();

  if (warp >= chunk.length) return;
  const LayerToken& token = memory.tokens[warp];
  float4 out = token.parts[kValue][lane_index()];
  if (task.gate)
    out = gated_norm(task, out, memory.norm_weight[lane_index()], token.parts[kGate][lane_index()]);
  if (const int channel = 4 * lane_index(); channel >= first_channel && channel < end_channel)
    quad_at(task.out.row(chunk.first_row + warp) + head.index * task.value_dim + channel) = out;
}

// In place, with a block for each head of a chunk and a warp for each token.
__global__ void apply_gated_norm(const __grid_constant__ DeltaLaunch task) {
  let_next_kernel_start();
  const Chunk chunk = task.chunks[blockIdx.y];
  const bool has_token = blockIdx.y < *task.chunk_count.actual && warp_index() < chunk.length;
  const int channel = 4 * lane_index();
  const float4 weight = load_quad(task.norm_weight, channel, task.value_dim);
  await_inputs();
  if (!has_token) return;
  const int row = chunk.first_row + warp_index();
  float* out = task.out.row(row) + blockIdx.x * task.value_dim;
  const float* gate = task.gate.row(row) + blockIdx.x * task.value_dim;
  store_quad(out, channel, task.value_dim,
             gated_norm(task, load_quad(out, channel, task.value_dim), weight,
                        load_quad(gate, channel, task.value_dim)));
}

}  // namespace

void enqueue_delta_layer(Queue& queue, const DeltaRule& task) {
  const dim3 heads(task.value_heads, task.chunk_count.maximum);
  const bool splits = task.value_dim > kPassChannels && task.longest_chunk > 1 &&
                      2 * task.value_heads * task.chunk_count.maximum <= queue.device.sm_count;
  DeltaLaunch layer(task);
  if (splits) layer.gate = {};
  launch(queue, task.skip != nullptr ? run_delta_layer<true> : run_delta_layer<false>,
         dim3(heads.x, heads.y, splits ? 2 : 1), kLayerThreads, sizeof(LayerMemory), layer);
  if (splits && task.gate)
    launch(queue, apply_gated_norm, heads, kLayerThreads, 0, DeltaLaunch(task));
}

}  // namespace hf2q::cuda
