// What a layer takes from the layers before it: attention over depth, and the blend of a message.
#include "lib/maths.slang"
#include "lib/reductions.slang"
#include "lib/views.slang"

groupshared float scales[kMaxDepthSources];
groupshared float scores[kMaxDepthSources];

Ptr<float> source_of(DepthAttendArgs args, int row, int index) {
  const bool is_block = index + 1 < args.sources;
  const Floats array = is_block ? args.blocks : args.current;
  return array.row(row) + (is_block ? index * args.width : 0);
}

// A group takes one query of one row.
[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void depth_attend(ConstantBuffer<DepthAttendArgs> args, int2 group : SV_GroupID,
                  int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  const int row = group.y;
  if (row >= args.target.rows.get()) return;
  const int first = group.x * args.width;
  float peak = kLowest;
  for (int s = 0; s < args.sources; ++s) {
    const Ptr<float> source = source_of(args, row, s);
    float squares = 0;
    float product = 0;
    for (int i = thread; i < args.width; i += kWideThreads) {
      squares = fma(source[i], source[i], squares);
      product = fma(source[i], args.queries[first + i], product);
    }
    const float scale =
        rsqrt(sum_threads(squares, kWideThreads, thread) / float(args.width) + args.epsilon);
    const float score =
        sum_threads(product, kWideThreads, thread) * scale * rsqrt(float(args.width));
    peak = max(peak, score);
    if (thread == 0) {
      scales[s] = scale;
      scores[s] = score;
    }
  }
  barrier();

  for (int i = thread; i < args.width; i += kWideThreads) {
    float sum = 0;
    float total = 0;
    for (int s = 0; s < args.sources; ++s) {
      const float weight = exp(scores[s] - peak);
      total += weight;
      sum = fma(weight * scales[s], source_of(args, row, s)[i], sum);
    }
    args.target.out.row(row)[first + i] = sum / total;
  }
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void blend(ConstantBuffer<BlendArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (id.x >= args.target.width || id.y >= args.target.rows.get()) return;
  const float kept = 1 - hyperbolic_tangent(args.forget.row(id.y)[id.x]);
  args.target.out.row(id.y)[id.x] = fma(hyperbolic_tangent(args.gain.row(id.y)[id.x]),
                                        args.message.row(id.y)[id.x], kept * args.x.row(id.y)[id.x]);
}
