// A matmul for many tokens. A group takes SLOTS slots of packed x and ROWS rows of the weight, and
// each of its four teams a quarter of their sums. In a step, every thread decodes one piece.
//
// An F32 weight takes three passes, of which the later two multiply what each side lost in f16.
#define SCATTERED_LANES  // neighbours read different rows
#include "lib/epilogue.slang"
#include "lib/formats.slang"
#include "lib/reductions.slang"

static const int kStepPieces = kThreads / ROWS;
static const int kStepRuns = 2 * kStepPieces;
static const int kStride = 2 * kStepRuns + 1;  // odd, so that rows fall in different banks
static const int kWeightsAt = SLOTS * kStride;
static const int kOctetsPerThread = SLOTS * 2 * kStepRuns / kThreads;
static const int kSlotTiles = SLOTS / 32;  // of a team
static const int kRowTiles = ROWS / 32;
static const int kOutStride = 4 * kRowTiles + 1;

groupshared uint4 staging[(SLOTS + ROWS) * kStride];
#include "lib/tiles.slang"

// Consecutive slots that meet one matrix.
struct Block {
  int matrix;
  int group;  // of columns
  int first;
  int count;
}

Block find_block(GemmArgs args, int3 group) {
  if (args.sorted.runs == nullptr) {
    return {group.z, group.z, group.x * SLOTS, args.rows.get() - group.x * SLOTS};
  }
  const SlotRun run = args.sorted.runs[group.x / args.run_blocks];
  const int skipped = group.x % args.run_blocks * SLOTS;
  return {run.matrix, 0, run.first + skipped, run.count - skipped};
}

// What a thread brings in for one step. Slots and rows past the end repeat the last one, and pieces
// past the end meet zeros.
struct Share {
  Piece piece;
  uint4 x[kOctetsPerThread];

  // The slot, and the octet within the step, of x[i].
  static int2 place(int i, int thread) {
    const uint index = i * kThreads + thread;
    return int2(index / 2 % SLOTS, index / (2 * SLOTS) * 2 + index % 2);
  }

  __init(GemmArgs args, Block block, Ptr<uint8_t> row, int first_piece, int pass, int thread) {
    const int pieces = args.weight.pieces();
    piece = args.weight.load(row, min(first_piece + thread % kStepPieces, pieces - 1));
    const PackedActivations packed = args.packed_x;
    const int first_run = block.group * packed.group_runs + (pass == 2 ? packed.remainder_runs : 0);
    [ForceUnroll] for (int i = 0; i < kOctetsPerThread; ++i) {
      const int2 at = place(i, thread);
      const int run = first_run + (column_of(first_piece + (at.y >> 2), (at.y & 2) * 2) >> 4);
      const uint index = run * packed.slots + block.first + min(at.x, block.count - 1);
      x[i] = load_aligned(packed.data + 32 * uint64_t(index) + 16 * (at.y & 1));
    }
  }

  void stage(float scale, int pass, int thread) {
    [ForceUnroll] for (int i = 0; i < kOctetsPerThread; ++i) {
      const int2 at = place(i, thread);
      staging[at.x * kStride + at.y] = x[i];
    }
    [ForceUnroll] for (int octet = 0; octet < 4; ++octet) {
      float4 low = piece.quad(2 * octet);
      float4 high = piece.quad(2 * octet + 1);
      if (is_float()) {
        low *= scale;
        high *= scale;
      }
      uint4 halves = pack_octet(low, high);
      if (type() == Type.kF32 && pass == 1) {
        halves = pack_octet(remainder_of(low, halves.xy), remainder_of(high, halves.zw));
      }
      staging[kWeightsAt + thread / kStepPieces * kStride + thread % kStepPieces * 4 + octet] =
          halves;
    }
  }
}

// The results pass through shared memory, one row of each team's tiles at a time.
void write_staged(GemmArgs args, Block block, int first_slot, int first_row, int team, int member) {
  const Epilogue epilogue = args.epilogue;
  [loop] for (int i = member; i < 16 * 4 * kRowTiles; i += kTeam) {
    const int within = i / (4 * kRowTiles);
    const int quad = i % (4 * kRowTiles);
    const int row = first_row + 4 * quad;
    const int left = args.weight.rows - row;
    if (first_slot + within >= block.count || left <= 0) continue;
    const int slot = block.first + first_slot + within;
    float4 sums = asfloat(staging[(16 * team + within) * kOutStride + quad]);
    if (is_float()) sums /= args.weight.scale;
    sums *= args.packed_x.scales[slot] * args.weight.factor(block.matrix);
    if (epilogue.bias != nullptr) {
      sums += load_quad(epilogue.bias + block.matrix * args.weight.rows + row, left,
                        kIsRagged != 0);
    }
    epilogue.write(read_or(args.sorted.pair_of_slot, slot, slot),
                   block.group * args.weight.rows + row, sums, 0, left, kIsRagged != 0);
  }
}

[shader("compute")] [numthreads(kThreads, 1, 1)]
void gemm(ConstantBuffer<GemmArgs> args, int3 group : SV_GroupID, uint id : SV_GroupThreadID) {
  keep_ieee_rules();
  const int thread = id % kThreads;
  const Block block = find_block(args, group);
  if (block.count <= 0) return;
  const Ptr<uint8_t> row =
      args.weight.row(block.matrix,
                      min(group.y * ROWS + thread / kStepPieces, args.weight.rows - 1));
  const int team = thread / kTeam;
  const int member = thread % kTeam;
  const int team_slot = team / 2 * (SLOTS / 2);
  const int team_row = team % 2 * (ROWS / 2);

  Sums sums[kSlotTiles][kRowTiles];
  [ForceUnroll] for (int i = 0; i < kSlotTiles * kRowTiles; ++i) {
    sums[i / kRowTiles][i % kRowTiles].clear();
  }

  const int passes = type() == Type.kF32 && args.packed_x.remainder_runs > 0 ? 3 : 1;
  const int pieces = args.weight.pieces();
  for (int pass = 0; pass < passes; ++pass) {
    for (int next = 0;; next += kStepPieces) {
      // The next step's loads are under way while this one multiplies.
      const Share share = Share(args, block, row, next < pieces ? next : 0, pass, thread);
      barrier();
      if (next > 0 && team_slot < block.count) {
        [ForceUnroll] for (int run = 0; run < kStepRuns; ++run) {
          Right weights[kRowTiles];
          [ForceUnroll] for (int j = 0; j < kRowTiles; ++j) {
            weights[j] = load_right(kWeightsAt + (team_row + 16 * j) * kStride + 2 * run, kStride,
                                    true, member);
          }
          [ForceUnroll] for (int i = 0; i < kSlotTiles; ++i) {
            const Left x = load_left((team_slot + 16 * i) * kStride + 2 * run, kStride, member);
            [ForceUnroll] for (int j = 0; j < kRowTiles; ++j) sums[i][j].add_product(x, weights[j]);
          }
        }
      }
      barrier();
      if (next >= pieces) break;
      share.stage(args.weight.scale, pass, thread);
    }
  }

  [loop] for (int i = 0; i < kSlotTiles; ++i) {
    [ForceUnroll] for (int j = 0; j < kSlotTiles * kRowTiles; ++j) {
      if (j / kRowTiles == i) {
        sums[j / kRowTiles][j % kRowTiles].store(16 * team * kOutStride + j % kRowTiles * 4,
                                                 kOutStride, member);
      }
    }
    barrier();
    write_staged(args, block, team_slot + 16 * i, group.y * ROWS + team_row, team, member);
    barrier();
  }
}
