// Elementwise ops that read several tokens of a sequence.
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

struct AverageQuad {
  const Averaging& op;
  Place place;

  __device__ float4 compute() const {
    const StepView& step = op.step;
    const int last = step.output_rows[place.row];
    const int first = max(step.chunks[step.places[last].chunk].first_row,
                          place.row > 0 ? step.output_rows[place.row - 1] + 1 : 0);
    float4 sum = {};
#pragma unroll 8
    for (int row = first; row <= last; ++row)
      sum = sum + load_quad(op.x.row(row), place.channel, place.width);
    return sum * (1.0F / (last + 1 - first));
  }
};

struct JoinQuad {
  const Joining& op;
  Place place;

  __device__ float4 compute() const {
    const int first = op.last_rows[place.row] + 1 - op.count;
    const auto at = [&](int i) {
      const int channel = min(place.channel + i, place.width - 1);
      return op.x.row(first + channel / op.x_width)[channel % op.x_width];
    };
    return {at(0), at(1), at(2), at(3)};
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
    const KvPool& pool = series.history;
    const int64_t start = int64_t{pool.locate(chunk_number, token)} * pool.width;
    if (pool.bits == 32)
      return load_quad(reinterpret_cast<float*>(pool.data) + start, channel, end);
    const half* row = reinterpret_cast<half*>(pool.data) + start;
    const auto at = [&](int i) { return channel + i < end ? __half2float(row[channel + i]) : 0; };
    return {at(0), at(1), at(2), at(3)};
  }
};

// The taps that meet earlier steps' tokens are summed ahead of time. The others carry that sum on
// in order, so it does not matter where a step begins.
struct ConvolveQuad {
  static constexpr int kBatch = 4;

  struct LastWeights {
    float4 of_tap[kBatch];
  };

  const Convolution& op;
  Place place;
  Sequence sequence = {op.places, op.chunks, place.row};
  int taps = op.input.history.window;
  int first_token = sequence.index - (taps - 1);
  LastWeights last_weights = load_last_weights();
  float4 earlier =
      add_tokens(op.bias != nullptr ? load_quad(op.bias, place.channel, place.width) : float4{}, 0,
                 sequence.chunk.past);

  __device__ float4 weights(int tap) const {
    const auto at = [&](int i) {
      return tap >= 0 && place.channel + i < place.width
                 ? op.filter[(place.channel + i) * taps + tap]
                 : 0;
    };
    return {at(0), at(1), at(2), at(3)};
  }

  // The usual filter has four taps, so that one load gives all those of a channel.
  __device__ LastWeights load_last_weights() const {
    if (taps != kBatch || place.channel + 4 > place.width) {
      return {{weights(taps - 4), weights(taps - 3), weights(taps - 2), weights(taps - 1)}};
    }
    return four_taps(op, place.channel);
  }

  __device__ static LastWeights four_taps(const Convolution& op, int channel) {
    const float4* const filter = reinterpret_cast<const float4*>(op.filter) + channel;
    const float4 a = filter[0], b = filter[1], c = filter[2], d = filter[3];
    return {
        {{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}, {a.w, b.w, c.w, d.w}}};
  }

  __device__ static float4 add_product(float4 sum, float4 a, float4 b) {
    return {fmaf(a.x, b.x, sum.x), fmaf(a.y, b.y, sum.y), fmaf(a.z, b.z, sum.z),
            fmaf(a.w, b.w, sum.w)};
  }

  __device__ float4 add_tokens(float4 sum, int first, int end) const {
    const auto input = [&](int tap) {
      const int token = first_token + tap;
      if (tap < 0 || token < first || token >= end) return float4{};
      return sequence.load(op.input, token, place.channel, place.width);
    };
    float4 last[kBatch];
#pragma unroll
    for (int i = 0; i < kBatch; ++i) last[i] = input(taps - kBatch + i);
#pragma unroll 1
    for (int tap = 0; tap < taps - kBatch; ++tap) sum = add_product(sum, weights(tap), input(tap));
#pragma unroll
    for (int i = 0; i < kBatch; ++i) sum = add_product(sum, last_weights.of_tap[i], last[i]);
    return sum;
  }

  __device__ float4 add_dynamic_taps(float4 sum) const {
    for (int back = 0; back < taps && back <= sequence.index; ++back) {
      const auto at = [&](int i) {
        const int head = min(place.channel + i, place.width - 1) / op.head_dim;
        return op.dynamic_taps.row(place.row)[head * taps + back];
      };
      sum = add_product(sum, {at(0), at(1), at(2), at(3)},
                        sequence.load(op.input, sequence.index - back, place.channel, place.width));
    }
    return sum;
  }

  __device__ float4 compute() const {
    const float4 sum = add_tokens(earlier, sequence.chunk.past, sequence.index + 1);
    return map_quads([&](float x) { return apply_gating({op.activation}, x, 1); },
                     op.dynamic_taps ? add_dynamic_taps(sum) : sum);
  }
};

// A thread takes four channels of several rows, and loads the filter and each input only once. Rows
// near the ends of a chunk go one at a time.
constexpr int kConvolvedRows = 8;
constexpr int kMinRowsToConvolveTogether = 256;

__global__ void __launch_bounds__(kQuadThreads)
    convolve_rows(const __grid_constant__ QuadLaunch<Convolution> all) {
  constexpr int kTaps = ConvolveQuad::kBatch;
  let_next_kernel_start();
  const auto& [op, target] = all;
  const int first = blockIdx.y * kConvolvedRows;
  const int end = min(first + kConvolvedRows, *target.rows.actual);
  const int channel = (blockIdx.x * kQuadThreads + threadIdx.x) * 4;
  if (first >= end || channel >= target.width) return await_inputs();
  const bool is_inside = first >= kTaps - 1 && end - first == kConvolvedRows &&
                         op.places[first - (kTaps - 1)].chunk == op.places[end - 1].chunk;
  await_inputs();
  if (!is_inside) {
#pragma unroll 1
    for (int row = first; row < end; ++row) {
      const ConvolveQuad quad = {op, {row, channel, target.width}};
      store_quad(target.out.row(row), channel, target.width, quad.compute());
    }
    return;
  }
  float4 inputs[kConvolvedRows + kTaps - 1];
#pragma unroll
  for (int i = 0; i < kConvolvedRows + kTaps - 1; ++i)
    inputs[i] = *reinterpret_cast<const float4*>(op.input.x.row(first - (kTaps - 1) + i) + channel);
  const auto weights = ConvolveQuad::four_taps(op, channel);
  const float4 bias = op.bias != nullptr ? load_quad(op.bias, channel, target.width) : float4{};
#pragma unroll
  for (int i = 0; i < kConvolvedRows; ++i) {
    float4 sum = bias;
#pragma unroll
    for (int tap = 0; tap < kTaps; ++tap)
      sum = ConvolveQuad::add_product(sum, weights.of_tap[tap], inputs[i + tap]);
    *reinterpret_cast<float4*>(target.out.row(first + i) + channel) =
        map_quads([&](float x) { return apply_gating({op.activation}, x, 1); }, sum);
  }
}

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

}  // namespace

void enqueue(Queue& queue, const Averaging& op, const Target& target) {
  enqueue_quads<AverageQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Joining& op, const Target& target) {
  enqueue_quads<JoinQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Convolution& op, const Target& target) {
  if (target.rows.maximum < kMinRowsToConvolveTogether || op.dynamic_taps ||
      op.input.history.window != ConvolveQuad::kBatch || target.width % 4 != 0 ||
      !has_aligned_quads(op.input.x) || !has_aligned_quads(target.out)) {
    return enqueue_quads<ConvolveQuad>(queue, op, target);
  }
  const dim3 grid(ceil_div(target.width, 4 * kQuadThreads),
                  ceil_div(target.rows.maximum, kConvolvedRows));
  launch(queue, convolve_rows, grid, kQuadThreads, 0, QuadLaunch<Convolution>{op, target});
}
void enqueue(Queue& queue, const Compression& op, const Target& target) {
  enqueue_quads<CompressQuad>(queue, op, target);
}

}  // namespace hf2q::cuda
