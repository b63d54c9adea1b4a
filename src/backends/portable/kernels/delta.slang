// Gated DeltaNet and Mamba-2's selective scan, token by token, with the state in registers. A group
// takes kDeltaRowsPerGroup value channels of one head, and eight threads share each channel's keys.
// A batch of tokens at a time is brought into shared memory.
#include "lib/maths.slang"
#include "lib/reductions.slang"
#include "lib/views.slang"

[vk::constant_id(1)] const int kKeyDim = 128;
[vk::constant_id(2)] const int kRule = 0;

static const int kMaxQuads = kLargestDeltaKey / 32;
static const int kMaxBatch = kThreads / 8;
static const int kDecaysAt = kMaxBatch * 16;

groupshared float4 keys[kMaxBatch * 32];  // the second half may have decays by channel
groupshared float4 queries[kMaxBatch * 32];
groupshared float values[kMaxBatch][kDeltaRowsPerGroup];
groupshared float2 gates[kMaxBatch];                      // the decay and the strength
groupshared int save_slots[kMaxBatch];

bool is_rule(Rule rule) { return kRule == int(rule); }

// Quad i of a thread starts at channel 32 * i + 4 * (thread % 8).
int quads() { return (kKeyDim + 31) / 32; }
int batch() {
  return kMaxBatch / (kKeyDim <= 128 ? 1 : 2) / (is_rule(Rule.kDeltaByChannel) ? 2 : 1);
}
int channel_of(int quad, int thread) { return 32 * quad + thread % 8 * 4; }
int staged_at(int token, int quad, int thread) { return (token * quads() + quad) * 8 + thread % 8; }

float4 load_own(Ptr<float> head, int quad, int thread) {
  return load_quad(head + channel_of(quad, thread), kKeyDim - channel_of(quad, thread), true);
}

// Eight threads take each token.
void stage_tokens(DeltaArgs args, int head, int first_channel, int first_row, int count,
                  int thread) {
  const int token = thread / 8;
  const int row = first_row + min(token, count - 1);
  const int start = head / args.neighbours % args.key_heads * kKeyDim;
  float4 key[kMaxQuads];
  float4 query[kMaxQuads];
  float2 squares = 0;
  UNROLL(i, quads(), kMaxQuads) {
    key[i] = load_own(args.keys.row(row) + start, i, thread);
    query[i] = load_own(args.queries.row(row) + start, i, thread);
    squares = float2(add_dot(squares.x, key[i], key[i]), add_dot(squares.y, query[i], query[i]));
  }
  float2 factors = 1;
  if (!is_rule(Rule.kScan)) {
    factors = rsqrt(float2(sum_lanes(squares.x, 8), kKeyDim * (sum_lanes(squares.y, 8) + 1e-6)) +
                    float2(1e-6, 0));
  }
  if (token >= count) return;
  UNROLL(i, quads(), kMaxQuads) {
    keys[staged_at(token, i, thread)] = factors.x * key[i];
    queries[staged_at(token, i, thread)] = factors.y * query[i];
    if (is_rule(Rule.kDeltaByChannel)) {
      keys[kDecaysAt + staged_at(token, i, thread)] =
          exp2(kLog2E * load_own(args.decay.row(row) + start, i, thread));
    }
  }
  for (int i = thread % 8; i < kDeltaRowsPerGroup; i += 8) {
    values[token][i] =
        args.values.row(row)[head * args.value_dim + min(first_channel + i, args.value_dim - 1)];
  }
  if (thread % 8 == 0) {
    const float step = softplus(args.decay.row(row)[head] + read_or(args.decay_bias, head, 0.0));
    gates[token] = float2(exp(read_or(args.decay_rate, head, 0.0) * step),
                          is_rule(Rule.kScan) ? step : sigmoid(args.strength.row(row)[head]));
    save_slots[token] = args.save_slots[row];
  }
}

float sum_of(float4 parts) { return sum_lanes((parts.x + parts.y) + (parts.z + parts.w), 8); }

[shader("compute")] [numthreads(kThreads, 1, 1)]
void delta(ConstantBuffer<DeltaArgs> args, int3 group : SV_GroupID, uint id : SV_GroupThreadID) {
  keep_ieee_rules();
  if (group.z >= args.chunk_count.get()) return;
  const int thread = id % kThreads;
  const Chunk chunk = args.chunks[group.z];
  const int first_channel = group.x * kDeltaRowsPerGroup;
  const bool exists = first_channel + thread / 8 < args.value_dim;
  const int channel = group.y * args.value_dim + first_channel + thread / 8;
  const float skip = is_rule(Rule.kScan) ? args.skip[group.y] : 0;

  float4 state[kMaxQuads] = {};
  if (exists && chunk.slot >= 0) {
    UNROLL(i, quads(), kMaxQuads) state[i] =
        load_own(args.slots.row(chunk.slot) + channel * kKeyDim, i, thread);
  }
  for (int first = 0; first < chunk.length; first += batch()) {
    const int count = min(chunk.length - first, batch());
    barrier();
    stage_tokens(args, group.y, first_channel, chunk.first_row + first, count, thread);
    barrier();
    for (int token = 0; token < count; ++token) {
      const float2 gate = gates[token];
      if (is_rule(Rule.kDeltaByChannel)) {
        UNROLL(i, quads(), kMaxQuads) state[i] *= keys[kDecaysAt + staged_at(token, i, thread)];
      }
      float4 recalled = 0;
      UNROLL(i, quads(), kMaxQuads) recalled =
          fma(state[i], keys[staged_at(token, i, thread)], recalled);
      const float value = values[token][thread / 8];
      const float4 change =
          (is_rule(Rule.kScan) ? value : fma(-gate.x, sum_of(recalled), value)) * gate.y;
      float4 result = 0;
      UNROLL(i, quads(), kMaxQuads) {
        state[i] = fma(change, keys[staged_at(token, i, thread)], gate.x * state[i]);
        result = fma(state[i], queries[staged_at(token, i, thread)], result);
      }
      const float sum = sum_of(result) + skip * value;
      if (exists && thread % 8 == 0) args.out.row(chunk.first_row + first + token)[channel] = sum;
      if (exists && save_slots[token] >= 0) {
        const Ptr<float> slot = args.slots.row(save_slots[token]) + channel * kKeyDim;
        UNROLL(i, quads(), kMaxQuads) {
          store_quad(slot + channel_of(i, thread), state[i], kKeyDim - channel_of(i, thread), true);
        }
      }
    }
  }
}
