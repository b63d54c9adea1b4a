// Pick, norm, tail, RoPE, Hadamard, rounding, gating, adding and storing, in one pass. A group
// takes a tile of one row, and each thread every kWideThreads-th channel of that.
#include "lib/maths.slang"
#include "lib/pools.slang"
#include "lib/reductions.slang"

static const int kOwn = kTileChannels / kWideThreads;

groupshared float tile[kTileChannels];
groupshared float norm_factors[kWideThreads];

// Lets each thread see the others' values.
void share(float4 values, int thread) {
  barrier();
  [ForceUnroll] for (int i = 0; i < kOwn; ++i) tile[thread + i * kWideThreads] = values[i];
  barrier();
}

float picked(RowPipelineArgs args, int row, int channel) {
  if (args.pick_width == 0) return args.x.row(row)[channel];
  const int run = channel / (args.pick_width + args.tail_width);
  const int within = channel % (args.pick_width + args.tail_width);
  const bool is_tail = within >= args.pick_width;
  const Floats source = is_tail ? args.tail : args.x;
  return source.row(row)[is_tail ? run * args.tail_period + within - args.pick_width
                                 : run * args.pick_period + args.pick_offset + within];
}

// A run may reach beyond the tile, so its sum is taken from memory.
void find_norm_factors(RowPipelineArgs args, int row, int first, int count, int thread) {
  const int own = thread / args.norm_threads;
  const int start = (first / args.norm_width + own) * args.norm_width;
  const int width = start < min(first + count, args.norm_end) ? args.norm_width : 0;
  float squares = 0;
  for (int at = thread % args.norm_threads; at < width; at += 8 * args.norm_threads) {
    [ForceUnroll] for (int i = 0; i < 8; ++i) {
      const int channel = at + i * args.norm_threads;
      const float x = picked(args, row, start + min(channel, width - 1));
      squares = channel < width ? fma(x, x, squares) : squares;
    }
  }
  squares = sum_threads(squares, args.norm_threads, thread);
  if (thread % args.norm_threads == 0) {
    norm_factors[own] = rsqrt(squares / args.norm_width + args.epsilon);
  }
  barrier();
}

float rotated(RowPipelineArgs args, int row, int at) {
  const int channel = at % args.rope_width - args.first_channel;
  if (channel < 0 || channel >= 2 * args.pairs) return tile[at];
  const bool is_second = args.is_adjacent != 0 ? channel % 2 == 1 : channel >= args.pairs;
  const int pair = args.is_adjacent != 0 ? channel / 2 : channel - (is_second ? args.pairs : 0);
  const int gap = args.is_adjacent != 0 ? 1 : args.pairs;
  const int position =
      args.positions.row(int(read_or(args.axes, pair, 0.0)))[row] + args.position_offset;
  float magnitude = args.magnitude;
  if (args.temperature_gain != 0) {
    magnitude *= 1 +
        args.temperature_gain * log_1p(args.positions.row(0)[row] / args.temperature_period);
  }
  const float2 turn = magnitude * cos_sin(float(position) * args.frequencies[pair]);
  return fma(tile[at], turn.x, (is_second ? tile[at - gap] : -tile[at + gap]) * turn.y);
}

// The lowest and the highest of the block that a channel is in.
float2 block_range(int at, int block) {
  float2 range = tile[at];
  for (int i = at - at % block; i < at - at % block + block; ++i) {
    range = float2(min(range.x, tile[i]), max(range.y, tile[i]));
  }
  return range;
}

float round_to_even(float x) {
  const float low = floor(x);
  const float rest = x - low;
  return rest > 0.5 || (rest == 0.5 && (int(low) & 1) != 0) ? low + 1 : low;
}

float rounded(RowPipelineArgs args, int at) {
  if (at % args.round_period >= args.round_width) return tile[at];
  const bool is_e4m3 = args.is_e4m3 != 0;
  const float2 range = block_range(at, args.round_block);
  const float peak = max(max(-range.x, range.y), is_e4m3 ? 1e-4 : 6 * power_of_two(-126));
  // The largest values are 1.75 * 2^8 and 1.5 * 2^2.
  const bool is_above = (asuint(peak) & 0x7FFFFF) > (is_e4m3 ? 0x600000 : 0x400000);
  const int scale = exponent_of(peak) - (is_e4m3 ? 8 : 2) + int(is_above);
  const float x = tile[at] * power_of_two(-scale);
  const int step = is_e4m3 ? max(exponent_of(x), -6) - 3 : max(exponent_of(x), 0) - 1;
  return round_to_even(x * power_of_two(-step)) * power_of_two(step) * power_of_two(scale);
}

// As graph/kv_compression.h says. A thread of an even channel stores two codes.
void store_codes(Pool pool, int place, int first, int at) {
  if (at % 2 == 1) return;
  const float zero = 1 << (pool.bits - 1);
  const float2 range = block_range(at, 32);
  const uint scale_bits =
      pack_halves(float2((range.y > -range.x ? range.y : range.x) * (-1 / zero), 0));
  const float scale = widen_rounded(scale_bits);
  const float inverse = scale == 0 ? 0 : reciprocal(scale);
  uint2 codes;
  [ForceUnroll] for (int i = 0; i < 2; ++i) {
    codes[i] = uint(clamp(round_to_even(tile[at + i] * inverse), -zero, zero - 1) + zero);
  }
  const Ptr<uint8_t> to = pool.codes(place, pool.bits) + (first + at) * pool.bits / 8;
  if (pool.bits == 8) {
    *cast<uint16_t>(to) = uint16_t(codes.x | codes.y << 8);
  } else {
    *to = uint8_t(codes.x | codes.y << 4);
  }
  if (at % 32 == 0) {
    cast<uint16_t>(pool.scales(place, pool.bits))[(first + at) / 32] = uint16_t(scale_bits);
  }
}

// Negative if the token completes no row, or the row has no page.
int place_to_store(Pool pool, Span token) {
  if ((token.past + 1) % pool.tokens_per_row != 0) return -1;
  return pool.locate(token.chunk, token.past / pool.tokens_per_row);
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void row_pipeline(ConstantBuffer<RowPipelineArgs> args, int2 group : SV_GroupID,
                  int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  const int row = group.y;
  if (row >= args.target.rows.get()) return;
  const Pool pool = args.pool;
  const int place = pool.exists() ? place_to_store(pool, args.places[row]) : 0;
  const int first = group.x * args.tile;
  const int count = min(args.target.width - first, args.tile);

  // Threads beyond the tile's end work on its last channel, and write nothing.
  const int4 own = thread + kWideThreads * int4(0, 1, 2, 3);
  const int4 at = min(own, count - 1);
  const Floats operand = args.gate.exists() ? args.gate : args.addend;
  const int turns = ceil_div(count, kWideThreads);
  float4 values = 0;
  float4 norm_weights = 1;
  float4 operands = 0;
  UNROLL(i, turns, kOwn) {
    values[i] = picked(args, row, first + at[i]);
    if (args.norm_weight != nullptr) {
      norm_weights[i] = args.norm_weight[(first + at[i]) % args.norm_weights];
    }
    if (operand.exists()) operands[i] = operand.row(row)[first + at[i]];
  }

  if (args.norm_width > 0) {
    find_norm_factors(args, row, first, count, thread);
    UNROLL(i, turns, kOwn) {
      const int run = (first + at[i]) / args.norm_width - first / args.norm_width;
      if (first + at[i] < args.norm_end) values[i] *= norm_factors[run] * norm_weights[i];
    }
  }
  if (args.rope_width > 0) {
    share(values, thread);
    UNROLL(i, turns, kOwn) values[i] = rotated(args, row, at[i]);
  }
  if (args.hadamard_width > 0) {
    for (int gap = 1; gap < args.hadamard_width; gap *= 2) {
      share(values, thread);
      UNROLL(i, turns, kOwn) values[i] =
          tile[at[i] ^ gap] + ((at[i] & gap) == 0 ? values[i] : -values[i]);
    }
    values *= rsqrt(float(args.hadamard_width));
  }
  if (args.round_width > 0) {
    share(values, thread);
    UNROLL(i, turns, kOwn) values[i] = rounded(args, at[i]);
  }
  if (args.gate.exists()) {
    UNROLL(i, turns, kOwn) values[i] = apply_gating(args.gating, operands[i], values[i]);
  } else if (args.addend.exists()) {
    values += operands;
  }
  values *= args.factor;

  if (place < 0) return;
  if (pool.exists() && pool.bits < 16) share(values, thread);
  UNROLL(i, turns, kOwn) {
    if (own[i] >= count) continue;
    if (!pool.exists()) {
      args.target.out.row(row)[first + own[i]] = values[i];
    } else if (pool.bits == 32) {
      cast<float>(pool.codes(place, 32))[first + own[i]] = values[i];
    } else if (pool.bits == 16) {
      cast<uint16_t>(pool.codes(place, 16))[first + own[i]] =
          uint16_t(pack_halves(float2(values[i], 0)));
    } else {
      store_codes(pool, place, first, own[i]);
    }
  }
}
