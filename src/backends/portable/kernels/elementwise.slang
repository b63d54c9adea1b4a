// Small ops on rows. But for the layer norm, a thread takes one channel of one row.
#include "lib/maths.slang"
#include "lib/reductions.slang"
#include "lib/views.slang"

extension Target {
  bool has(int2 id) { return id.x < width && id.y < rows.get(); }
  void write(int2 id, float value) { out.row(id.y)[id.x] = value; }
}

// It moves bits, since rows of indices come this way too.
[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void gather(ConstantBuffer<GatherArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (!args.target.has(id)) return;
  const int run = id.x / args.run;
  const int within = id.x % args.run;
  const int row = read_or(args.source_rows, id.y, id.y) + args.row_offset + run * args.row_step;
  const Floats source = read_or(args.marks, id.y, uint8_t(1)) != 0 ? args.x : args.other;
  cast<uint>(args.target.out.row(id.y))[id.x] =
      source.exists() ? cast<uint>(source.row(row))[within] : 0;
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void token_number(ConstantBuffer<NumberArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (args.target.has(id)) args.target.write(id, float(args.tokens[id.y] + 1));
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void average(ConstantBuffer<AverageArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (!args.target.has(id)) return;
  const int last = args.output_rows[id.y];
  const int first = max(args.chunks[args.places[last].chunk].first_row,
                        id.y > 0 ? args.output_rows[id.y - 1] + 1 : 0);
  float sum = 0;
  for (int row = first; row <= last; ++row) sum += args.x.row(row)[id.x];
  args.target.write(id, sum / (last + 1 - first));
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void map(ConstantBuffer<MapArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (!args.target.has(id)) return;
  const float x = args.x.row(id.y)[id.x];
  switch (args.mapping) {
    case Mapping.kStandardize: args.target.write(id, (x - args.mean[id.x]) * args.scale[id.x]);
        break;
    case Mapping.kClamp: args.target.write(id, at_most(at_least(x, args.lowest), args.highest));
        break;
    case Mapping.kActivate: args.target.write(id, activate(args.activation, x)); break;
    case Mapping.kCap: args.target.write(id, args.highest * hyperbolic_tangent(x / args.highest));
        break;
  }
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void gate(ConstantBuffer<GateArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (!args.target.has(id)) return;
  args.target.write(id, apply_gating(args.gating, args.gate.row(id.y)[id.x * args.gate_step],
                                     args.up.row(id.y)[id.x]));
}

// A group takes one row.
[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void layer_norm(ConstantBuffer<LayerNormArgs> args, int row : SV_GroupID,
                int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  if (row >= args.target.rows.get()) return;
  const int width = args.target.width;
  const Ptr<float> x = args.x.row(row);
  float sum = 0;
  for (int i = thread; i < width; i += kWideThreads) sum += x[i];
  const float mean = sum_threads(sum, kWideThreads, thread) / width;
  float squares = 0;
  for (int i = thread; i < width; i += kWideThreads) {
    squares = fma(x[i] - mean, x[i] - mean, squares);
  }
  const float factor = rsqrt(sum_threads(squares, kWideThreads, thread) / width + args.epsilon);
  for (int i = thread; i < width; i += kWideThreads) {
    args.target.write(int2(i, row),
                      fma((x[i] - mean) * factor, args.weight[i], read_or(args.bias, i, 0.0)));
  }
}
