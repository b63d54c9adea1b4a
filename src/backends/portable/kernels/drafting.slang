// The ops that only drafters have.
#include "lib/radix_select.slang"
#include "lib/views.slang"

// A group takes one row.
[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void keep_largest(ConstantBuffer<KeepLargestArgs> args, int row : SV_GroupID,
                  int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  if (row >= args.target.rows.get()) return;
  const Ptr<float> x = args.x.row(row);
  RadixSelect select = RadixSelect(args.count);
  while (select.begin_round(thread)) {
    for (int i = thread; i < args.target.width; i += kWideThreads) select.count(x[i]);
  }
  for (int i = thread; i < args.target.width; i += kWideThreads) {
    args.target.out.row(row)[i] = x[i] < select.result() ? args.excluded : x[i];
  }
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void place_channels(ConstantBuffer<PlaceChannelsArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (id.x >= args.target.width || id.y >= args.target.rows.get()) return;
  const int source = int(args.sources[id.x]);
  const float value = args.x.row(id.y)[max(source, 0)];
  args.target.out.row(id.y)[id.x] = source < 0 ? args.excluded : value;
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void block_conv(ConstantBuffer<BlockConvArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (id.x >= args.target.width || id.y >= args.target.rows.get()) return;
  const int taps = min(args.taps, id.y - args.chunks[args.places[id.y].chunk].first_row + 1);
  float sum = 0;
  for (int tap = 0; tap < taps; ++tap) {
    const int entry = tap * args.target.width + id.x;
    sum = fma(args.filter[entry] + args.gains.row(id.y)[entry / args.group],
              args.x.row(id.y - tap)[id.x], sum);
  }
  args.target.out.row(id.y)[id.x] = sum;
}
