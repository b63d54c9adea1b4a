// Packs x for a GEMM: normed, and as f16 under a power of two that brings its peak to 2^14. A group
// takes one row.
#include "lib/maths.slang"
#include "lib/reductions.slang"
#include "lib/views.slang"

[vk::constant_id(1)] const int kIsRagged = 0;

[shader("compute")] [numthreads(kThreads, 1, 1)]
void narrow(ConstantBuffer<NarrowArgs> args, int2 group : SV_GroupID,
            int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  if (group.y >= args.rows.get()) return;
  const bool is_ragged = kIsRagged != 0;
  const int row = group.y * args.rows_per_token + group.x;
  const MatmulInput input = args.input;
  const Ptr<float> x = input.x.row(row);
  const int width = args.groups * args.columns;
  const bool has_gaps = input.group_stride > args.columns;

  float squares = 0;
  float4 peaks = 0;
  for (int i = 4 * thread; i < width; i += 4 * kThreads) {
    // Groups with gaps between them are whole quads.
    const int from = has_gaps ? i / args.columns * input.group_stride + i % args.columns : i;
    float4 quad = load_quad(x + from, width - i, is_ragged);
    squares = add_dot(squares, quad, quad);
    if (input.normalize != 0) quad *= input.norm_weights(i, width - i, is_ragged);
    peaks = max(peaks, abs(quad));
  }
  const float peak =
      max_threads(max(max(peaks.x, peaks.y), max(peaks.z, peaks.w)), kThreads, thread);
  const int exponent = clamp(exponent_of(peak) - 14, -126, 126);
  const float norm =
      input.normalize != 0 ? rsqrt(sum_threads(squares, kThreads, thread) / width + input.epsilon)
          : 1;

  const PackedActivations packed = args.packed_x;
  for (int octet = thread; octet < 2 * args.groups * packed.group_runs; octet += kThreads) {
    float4 quads[2] = {};
    [ForceUnroll] for (int i = 0; i < 2; ++i) {
      const int column = octet % (2 * packed.group_runs) * 8 + 4 * i;
      const int at = octet / (2 * packed.group_runs) * input.group_stride + column;
      const int left = args.columns - column;
      if (left <= 0) continue;
      quads[i] = load_quad(x + at, left, is_ragged);
      if (input.normalize != 0) quads[i] *= input.norm_weights(at, left, is_ragged);
      if (input.normed.exists()) {
        store_quad(input.normed.row(row) + at, norm * quads[i], left, is_ragged);
      }
      quads[i] *= power_of_two(-exponent);
    }
    const uint4 halves = pack_octet(quads[0], quads[1]);
    for (int k = 0; k < args.slots_per_row; ++k) {
      const int slot = read_or(args.slot_of_pair, row * args.slots_per_row + k, row);
      const Ptr<uint8_t> to =
          packed.data + (int64_t(octet / 2) * packed.slots + slot) * 32 + octet % 2 * 16;
      store_aligned(to, halves);
      if (packed.remainder_runs > 0) {
        store_aligned(to + int64_t(packed.remainder_runs) * packed.slots * 32,
                      pack_octet(remainder_of(quads[0], halves.xy),
                                 remainder_of(quads[1], halves.zw)));
      }
      if (octet == 0) packed.scales[slot] = norm * power_of_two(exponent);
    }
  }
}
