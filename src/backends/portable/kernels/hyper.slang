// Hyper-connections. A thread takes one channel of one row.
#include "lib/maths.slang"
#include "lib/reductions.slang"
#include "lib/views.slang"

groupshared float matrix[kMaxStreams][kMaxStreams];

float logit(HyperSplitArgs args, int row, int i) {
  return fma(args.scale[min(i / args.count, 2)], args.logits.row(row)[i], args.base[i]);
}

// Each thread has one entry, and divides it by the sum of its row or its column.
float normalize_line(float entry, int2 at, int count, bool is_row, float epsilon) {
  barrier();
  if (at.x < count) matrix[at.x][at.y] = entry;
  barrier();
  float sum = 0;
  for (int i = 0; i < count && at.x < count; ++i) sum += is_row ? matrix[at.x][i] : matrix[i][at.y];
  return entry / (sum + epsilon);
}

void write_mixing(HyperSplitArgs args, int row, int thread) {
  const int count = args.count;
  const int2 at = int2(thread / count, thread % count);
  const int first = (2 + min(at.x, count - 1)) * count;
  float peak = kLowest;
  for (int i = 0; i < count; ++i) peak = max(peak, logit(args, row, first + i));
  float entry =
      normalize_line(exp(logit(args, row, first + at.y) - peak), at, count, true, 0) + args.epsilon;
  for (int i = 0; i < 2 * max(args.iterations, 1) - 1; ++i) {
    entry = normalize_line(entry, at, count, i % 2 == 1, args.epsilon);
  }
  if (thread < count) args.mixing.row(row)[thread] = 2 * sigmoid(logit(args, row, count + thread));
  if (at.x < count) args.mixing.row(row)[count + thread] = entry;
}

// A row's first group also works out its mixing.
[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void hyper_split(ConstantBuffer<HyperSplitArgs> args, int2 group : SV_GroupID,
                 int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  const int row = group.y;
  if (row >= args.target.rows.get()) return;
  const int channel = group.x * kWideThreads + thread;
  if (channel < args.target.width) {
    float sum = 0;
    for (int i = 0; i < args.count; ++i) {
      sum = fma(sigmoid(logit(args, row, i)) + args.epsilon,
                args.streams.row(row)[i * args.target.width + channel], sum);
    }
    args.target.out.row(row)[channel] = sum;
  }
  if (group.x == 0 && args.mixing.exists()) write_mixing(args, row, thread);
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void hyper_merge(ConstantBuffer<HyperMergeArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  const int width = args.target.width;
  if (id.x >= width || id.y >= args.target.rows.get()) return;
  const Ptr<float> mixing = args.mixing.row(id.y);
  for (int to = 0; to < args.count; ++to) {
    float sum = mixing[to] * args.x.row(id.y)[id.x];
    for (int from = 0; from < args.count; ++from) {
      sum = fma(mixing[(1 + from) * args.count + to], args.streams.row(id.y)[from * width + id.x],
                sum);
    }
    args.target.out.row(id.y)[to * width + id.x] = sum;
  }
}
