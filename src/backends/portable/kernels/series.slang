// Ops over a token and the few before it. A thread takes one channel of one token.
#include "lib/maths.slang"
#include "lib/pools.slang"

extension Series {
  // x for the token at `index` of a chunk's sequence: from this step, or from history.
  float at(int chunk_number, Chunk chunk, int index, int channel) {
    if (index >= chunk.past) return x.row(chunk.first_row + index - chunk.past)[channel];
    const Ptr<uint8_t> row = history.codes(history.locate(chunk_number, index), history.bits);
    return history.bits == 32 ? cast<float>(row)[channel] : load_half(row + 2 * channel);
  }
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void convolve(ConstantBuffer<ConvolveArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (id.x >= args.target.width || id.y >= args.target.rows.get()) return;
  const Span place = args.places[id.y];
  const Chunk chunk = args.chunks[place.chunk];
  const int taps = args.input.history.window;
  float sum = read_or(args.bias, id.x, 0.0);
  for (int first = 0; first < taps; first += 4) {
    float4 x = 0;
    [ForceUnroll] for (int i = 0; i < 4; ++i) {
      const int index = place.past - (taps - 1) + first + i;
      if (index >= 0 && index <= place.past) x[i] = args.input.at(place.chunk, chunk, index, id.x);
    }
    sum = add_dot(sum, x, load_quad(args.filter + id.x * taps + first, taps - first, true));
    [ForceUnroll] for (int i = 0; i < 4; ++i) {
      const int tap = id.x / max(args.head_dim, 1) * taps + max(taps - 1 - first - i, 0);
      sum = fma(x[i], read_or(args.dynamic_taps.data, id.y * args.dynamic_taps.stride + tap, 0.0),
                sum);
    }
  }
  args.target.out.row(id.y)[id.x] = activate(args.activation, sum);
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void compress(ConstantBuffer<CompressArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (id.x >= args.target.width || id.y >= args.target.rows.get()) return;
  const Span place = args.places[id.y];
  const Chunk chunk = args.chunks[place.chunk];
  const Ptr<float> out = args.target.out.row(id.y) + id.x;
  const int end = place.past + 1;
  if (end % args.ratio != 0) {
    *out = 0;
    return;
  }
  const int block_start = end - args.ratio;
  const int input_width = args.target.width + args.overlap_offset;
  float peak = kLowest;
  float2 sums = 0;  // of the weighted values, and of the weights
  for (int index = args.overlap_offset > 0 ? max(block_start - args.ratio, 0) : block_start;
       index < end; ++index) {
    const int channel = id.x + (index >= block_start ? args.overlap_offset : 0);
    const float score =
        args.scores.at(place.chunk, chunk, index, channel) +
            args.position_bias[index % args.ratio * input_width + channel];
    const float highest = max(peak, score);
    sums = sums * exp(peak - highest) +
        exp(score - highest) * float2(args.values.at(place.chunk, chunk, index, channel), 1);
    peak = highest;
  }
  *out = sums.x / sums.y;
}
