// Kernels that move bytes, and the probe of what the others assume of a device.
#include "lib/reductions.slang"
#include "lib/views.slang"

// 16, 4 or 1. Every address and stride is a multiple of it.
[vk::constant_id(1)] const int kUnitBytes = 16;

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void copy(ConstantBuffer<CopyArgs> args, int thread : SV_DispatchThreadID) {
  keep_ieee_rules();
  const bool clears = args.from == nullptr;
  for (int i = thread; i < args.units * args.pieces; i += args.groups * kWideThreads) {
    const uint64_t piece = i / args.units;
    const int offset = i % args.units * kUnitBytes;
    const Ptr<uint8_t> to = args.to + (piece * args.to_stride + offset);
    const Ptr<uint8_t> from = args.from + (piece * args.from_stride + offset);
    if (kUnitBytes == 16) {
      store_aligned(to, clears ? 0 : load_aligned(from));
    } else if (kUnitBytes == 4) {
      *cast<uint>(to) = clears ? 0 : *cast<uint>(from);
    } else {
      *to = clears ? uint8_t(0) : *from;
    }
  }
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void handoff(ConstantBuffer<HandoffArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  const int rows = args.rows.get();
  if (id.y >= rows) return;
  if (id.x == 0 && id.y == 0) args.host_rows[0] = rows;
  if (id.x < args.width) {
    args.host_x[id.y * args.width + id.x] = read_or(args.x.data, id.y * args.x.stride + id.x, 0.0);
  }
  if (id.x >= args.top_k) return;
  const int pair = id.y * args.top_k + id.x;
  const int chosen = read_or(args.ids.data, id.y * args.ids.stride + id.x, 0);
  const int slot = read_or(args.slot_of_expert, chosen, -1);
  args.host_ids[pair] = slot >= 0 ? ~chosen : chosen;
  args.host_weights[pair] = read_or(args.weights.data, id.y * args.weights.stride + id.x, 0.0);
  if (args.slots != nullptr) args.slots[pair] = slot >= 0 ? slot : args.empty_slot;
}

// The memory is all zeros, which the compiler cannot know.
[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void streaming_read(ConstantBuffer<StreamingReadArgs> args, int thread : SV_DispatchThreadID) {
  keep_ieee_rules();
  const int stride = args.groups * kWideThreads;
  uint4 all = 0;
  for (int first = thread; first < args.units; first += 4 * stride) {
    [ForceUnroll] for (int i = 0; i < 4; ++i) {
      all |= load_aligned(args.data + 16 * int64_t(min(first + i * stride, args.units - 1)));
    }
  }
  if (any(all != 0)) store_aligned(args.data, all);
}

// Each thread writes the subgroup size, its lane, and two sums of the threads' numbers.
[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void probe(ConstantBuffer<ProbeArgs> args, int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  const Ptr<int> out = args.out + 4 * thread;
  out[0] = int(WaveGetLaneCount());
  out[1] = int(WaveGetLaneIndex());
  out[2] = int(sum_lanes(float(thread), kLanes));
  out[3] = int(sum_threads(thread, kWideThreads, thread));
}
