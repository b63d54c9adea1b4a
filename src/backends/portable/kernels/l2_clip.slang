// Clips the length of each head. A few neighbouring threads share a head.
#include "lib/maths.slang"
#include "lib/reductions.slang"
#include "lib/views.slang"

float weighted(L2ClipArgs args, int row, int channel) {
  return args.x.row(row)[channel] * read_or(args.weight, channel, 1.0);
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void l2_clip(ConstantBuffer<L2ClipArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  const int row = id.y;
  if (row >= args.target.rows.get()) return;
  const int first = id.x / kLanesPerClippedHead * args.width;
  const int end = min(first + args.width, args.target.width);
  const int start = first + id.x % kLanesPerClippedHead;
  float squares = 0;
  for (int channel = start; channel < end; channel += kLanesPerClippedHead) {
    const float x = weighted(args, row, channel);
    squares = fma(x, x, squares);
  }
  const float size = sqrt(sum_lanes(squares, kLanesPerClippedHead));
  const int beyond = max(args.places[row].past + 1 - args.log_floor, 0);
  const float factor = at_most(args.limit / (size + args.epsilon), 1) *
      (1 + args.log_gain * log_1p(float(beyond) / float(args.log_floor)));
  for (int channel = start; channel < end; channel += kLanesPerClippedHead) {
    args.target.out.row(row)[channel] = weighted(args, row, channel) * factor;
  }
}
