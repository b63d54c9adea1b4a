// Each op is a class that a thread makes for four channels of one row. Its constructor runs before
// the inputs are ready, and `compute` after.
#include "backends/cuda/kernels/common.cuh"
#include "backends/cuda/kernels/elementwise.h"

namespace hf2q::cuda {
namespace {

struct Place {
  int row;
  int channel;
  int width;

  __device__ float4 load(Floats array) const { return load_quad(array.row(row), channel, width); }
};

template <typename Function, typename... Quads>
__device__ float4 map_quads(Function function, Quads... quads) {
  return {function(quads.x...), function(quads.y...), function(quads.z...), function(quads.w...)};
}

struct CopyQuad {
  const Copying& op;
  Place place;

  __device__ float4 compute() const {
    const float* x = op.x.row(op.source_rows != nullptr ? op.source_rows[place.row] : place.row);
    const auto at = [&](int i) { return x[(place.channel + i) % op.x_width]; };
    return {at(0), at(1), at(2), at(3)};
  }
};

struct CapQuad {
  const Capping& op;
  Place place;

  __device__ float4 compute() const {
    return map_quads([&](float x) { return op.cap * tanhf(x / op.cap); }, place.load(op.x));
  }
};

struct GateQuad {
  const Gate& op;
  Place place;

  __device__ float4 compute() const {
    const float4 up = place.load(op.up);
    const float4 gate =
        op.serves_whole_row ? float4{1, 1, 1, 1} * *op.gate.row(place.row) : place.load(op.gate);
    return map_quads([&](float g, float u) { return apply_gating(op.gating, g, u); }, gate, up);
  }
};

// The tokens of the sequence that a row is in.
struct Sequence {
  int chunk_number;
  int index;  // of the row's own token
  Chunk chunk;

  __device__ Sequence(const Span* places, const Chunk* chunks, int row)
      : chunk_number(places[row].chunk), index(places[row].past), chunk(chunks[chunk_number]) {}

  __device__ float4 load(const Series& series, int token, int channel, int end) const {
    if (token >= chunk.past)
      return load_quad(series.x.row(chunk.first_row + token - chunk.past), channel, end);
    const Pool& pool = series.history;
    const int64_t start = int64_t{pool.locate(chunk_number, token)} * pool.width;
    if (!pool.holds_halves)
      return load_quad(reinterpret_cast<float*>(pool.data) + start, channel, end);
    const half* row = reinterpret_cast<half*>(pool.data) + start;
    const auto at = [&](int i) { return channel + i < end ? __half2float(row[channel + i]) : 0; };
    return {at(0), at(1), at(2), at(3)};
  }
};

// The taps that meet earlier steps' tokens are summed ahead of time.
struct ConvolveQuad {
  static constexpr int kBatch = 4;

  const Convolution& op;
  Place place;
  Sequence sequence = {op.places, op.chunks, place.row};
  int taps = op.input.history.window;
  int first_token = sequence.index - (taps - 1);
  float4 last_weights[kBatch] = {weights(taps - 4), weights(taps - 3), weights(taps - 2),
                                 weights(taps - 1)};
  float4 earlier = sum_tokens(0, sequence.chunk.past);

  __device__ float4 weights(int tap) const {
    const auto at = [&](int i) {
      return tap >= 0 && place.channel + i < place.width
                 ? op.filter[(place.channel + i) * taps + tap]
                 : 0;
    };
    return {at(0), at(1), at(2), at(3)};
  }

  __device__ float4 sum_tokens(int first, int end) const {
    const auto input = [&](int tap) {
      const int token = first_token + tap;
      if (tap < 0 || token < first || token >= end) return float4{};
      return sequence.load(op.input, token, place.channel, place.width);
    };
    float4 last[kBatch];
#pragma unroll
    for (int i = 0; i < kBatch; ++i) last[i] = input(taps - kBatch + i);
    float4 sum = {};
#pragma unroll 1
    for (int tap = 0; tap < taps - kBatch; ++tap) sum = sum + weights(tap) * input(tap);
#pragma unroll
    for (int i = 0; i < kBatch; ++i) sum = sum + last_weights[i] * last[i];
    return sum;
  }

  __device__ float4 compute() const {
    return map_quads([](float x) { return x * sigmoid(x); },
                     earlier + sum_tokens(sequence.chunk.past, sequence.index + 1));
  }
};

struct CompressQuad {
  static constexpr int kBatch = 4;

  const Compression& op;
  Place place;
  Sequence sequence = {op.places, op.chunks, place.row};

  __device__ float4 compute() const {
    const int end = sequence.index + 1;
    if (end % op.ratio != 0) return {};
    const int block_start = end - op.ratio;
    const int start = op.overlap_offset > 0 ? max(block_start - op.ratio, 0) : block_start;
    float4 peak = {-1e30F, -1e30F, -1e30F, -1e30F};
    float4 total = {};
    float4 sum = {};
    for (int first = start; first < end; first += kBatch) {
      float4 values[kBatch];
      float4 scores[kBatch];
      float4 biases[kBatch];
#pragma unroll
      for (int i = 0; i < kBatch; ++i) {
        const int token = min(first + i, end - 1);
        const int offset = token >= block_start ? op.overlap_offset : 0;
        const float* bias = op.position_bias + token % op.ratio * op.scores.history.width;
        values[i] = sequence.load(op.values, token, offset + place.channel, offset + place.width);
        scores[i] = sequence.load(op.scores, token, offset + place.channel, offset + place.width);
        biases[i] = load_quad(bias, offset + place.channel, offset + place.width);
      }
#pragma unroll
      for (int i = 0; i < kBatch; ++i) {
        if (first + i >= end) break;
        const auto under = [](float score, float top) { return __expf(score - top); };
        const float4 score = scores[i] + biases[i];
        const float4 new_peak = map_quads(Max(), peak, score);
        const float4 fading = map_quads(under, peak, new_peak);
        const float4 weight = map_quads(under, score, new_peak);
        total = total * fading + weight;
        sum = sum * fading + weight * values[i];
        peak = new_peak;
      }
    }
    return map_quads([](float a, float b) { return a / b; }, sum, total);
  }
};

constexpr int kThreads = 128;

template <typename Op>
struct Launch {
  Op op;
  Target target;
};

template <typename Quad, typename Op>
__global__ void compute_quads(const __grid_constant__ Launch<Op> all) {
  let_next_kernel_start();
  const Target& target = all.target;
  const int blocks = ceil_div(target.width, 4 * kThreads);
  const Place place = {static_cast<int>(blockIdx.x / blocks),
                       static_cast<int>(blockIdx.x % blocks * kThreads + threadIdx.x) * 4,
                       target.width};
  if (place.row >= *target.rows.actual || place.channel >= place.width) return await_inputs();
  const Quad quad = {all.op, place};
  await_inputs();
  store_quad(target.out.row(place.row), place.channel, place.width, quad.compute());
}

template <typename Quad, typename Op>
void enqueue_quads(Queue& queue, const Op& op, const Target& target) {
  launch(queue, compute_quads<Quad, Op>, target.rows.most * ceil_div(target.width, 4 * kThreads),
         kThreads, 0, Launch<Op>{op, target});
}

}  // namespace

void enqueue(Queue& queue, const Copying& op, const Target& target) {
  enqueue_quads<CopyQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Capping& op, const Target& target) {
  enqueue_quads<CapQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Gate& op, const Target& target) {
  enqueue_quads<GateQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Convolution& op, const Target& target) {
  enqueue_quads<ConvolveQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Compression& op, const Target& target) {
  enqueue_quads<CompressQuad>(queue, op, target);
}

}  // namespace hf2q::cuda
