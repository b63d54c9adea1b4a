// The gated residual's reads, writes and scores.
#include "lib/maths.slang"
#include "lib/reductions.slang"
#include "lib/views.slang"

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void gated_read(ConstantBuffer<GatedReadArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  const int width = args.target.width;
  if (id.x >= width || id.y >= args.target.rows.get()) return;
  float sum = 0;
  for (int at = id.x; at < args.count * width; at += width) {
    sum = fma(sigmoid(args.gates.row(id.y)[at]), args.streams.row(id.y)[at], sum);
  }
  args.target.out.row(id.y)[id.x] = sum;
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void gated_write(ConstantBuffer<GatedWriteArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (id.x >= args.target.width || id.y >= args.target.rows.get()) return;
  const float share = args.gain * sigmoid(args.gates.row(id.y)[id.x / args.width]);
  // Absent streams are never addressed: the read then goes to a gate, and is dropped.
  const bool adds = args.streams.exists();
  const Floats source = adds ? args.streams : args.gates;
  const float old = source.row(id.y)[adds ? id.x : 0];
  args.target.out.row(id.y)[id.x] = fma(share, args.x.row(id.y)[id.x % args.width], adds ? old : 0);
}

// A group takes one stream of one row.
[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void stream_score(ConstantBuffer<StreamScoreArgs> args, int2 group : SV_GroupID,
                  int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  const int row = group.y;
  if (row >= args.target.rows.get()) return;
  float sum = 0;
  for (int i = thread; i < args.width; i += kWideThreads) {
    const int at = group.x * args.width + i;
    sum = fma(args.keys.row(row)[at], args.queries.row(row)[at], sum);
  }
  const float score = sum_threads(sum, kWideThreads, thread) * rsqrt(float(args.width));
  const float size = sqrt(at_least(abs(score), args.least_score));
  if (thread == 0) args.target.out.row(row)[group.x] = score == 0 ? 0 : score < 0 ? -size : size;
}
