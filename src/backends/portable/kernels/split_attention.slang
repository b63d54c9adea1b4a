// Attention for one token, in f32. A group takes kHeads heads of one KV head, and a share of the
// tiles of keys. If there are several shares, `join_attention` adds them up.
#include "lib/keys.slang"
#include "lib/reductions.slang"

[vk::constant_id(4)] const int kHeads = 1;

groupshared float4 queries[kSplitQueryFloats / 4];
groupshared int places[kKeyTile];
groupshared float weights[kKeyTile][kMaxSplitHeads + 1];  // scores, and then their exponentials
groupshared float corrections[kMaxSplitHeads];
groupshared float2 results[kMaxSplits];  // a peak and a total

// How many threads share an octet of the values, by taking every so many keys.
int value_sharers() { return kValueDim <= 128 ? 8 : kValueDim <= 256 ? 4 : 2; }

Ptr<float> partial_of(AttentionArgs args, int span, int head, int split) {
  return args.partials +
      ((span * args.kv_heads * args.group + head) * args.splits + split) * (kValueDim + 2);
}

// `distance` is from the query to the tile's first key.
void score_keys(AttentionArgs args, Pool keys, int row, int first_head, int distance,
                int thread) {
  const int kv_head = first_head / args.group;
  float sums[kKeysPerThread][kMaxSplitHeads] = {};
  for (int channel = thread % 8 * 8; channel < kHeadDim; channel += 128) {
    uint4 octets[2][kKeysPerThread];
    [ForceUnroll] for (int i = 0; i < 2 * kKeysPerThread; ++i) {
      const int place = channel + i % 2 * 64 < kHeadDim ? places[thread / 8 + i / 2 * 16] : -1;
      octets[i % 2][i / 2] =
          keys.load_octet(place, kv_head * kHeadDim + channel + i % 2 * 64, kBits);
    }
    UNROLL(part, (kHeadDim + 63) / 64, 2) {
      UNROLL(head, kHeads, kMaxSplitHeads) {
        const int at = (head * kHeadDim + min(channel + 64 * part, kHeadDim - 8)) / 4;
        [ForceUnroll] for (int i = 0; i < kKeysPerThread; ++i) {
          const uint4 octet = octets[part][i];
          sums[i][head] = add_dot(add_dot(sums[i][head], queries[at], unpack_quad(octet.xy)),
                                  queries[at + 1], unpack_quad(octet.zw));
        }
      }
    }
  }
  [ForceUnroll] for (int i = 0; i < kKeysPerThread; ++i) {
    const int key = thread / 8 + 16 * i;
    float score = 0;
    UNROLL(head, kHeads, kMaxSplitHeads) {
      const float sum = sum_lanes(sums[i][head], 8);
      if (thread % 8 == head) score = sum;
    }
    const int head = min(first_head + thread % 8, (kv_head + 1) * args.group - 1);
    if (args.has_bias()) score += args.bias(row, head, distance + key);
    weights[key][thread % 8] = places[key] < 0 ? kLowest : score;
  }
}

// The online softmax of head thread / 8.
struct Softmax {
  float peak = kLowest;
  float total = 0;

  [mutating] void add_tile(int thread) {
    const int head = thread / 8;
    float scores[kKeyTile / 8];
    float highest = peak;
    [ForceUnroll] for (int i = 0; i < kKeyTile / 8; ++i) {
      scores[i] = head < kHeads ? weights[thread % 8 + 8 * i][head] : 0;
      highest = max(highest, scores[i]);
    }
    highest = max_lanes(highest, 8);
    float sum = 0;
    [ForceUnroll] for (int i = 0; i < kKeyTile / 8; ++i) {
      const float weight = exp2(scores[i] - highest);
      if (head < kHeads) weights[thread % 8 + 8 * i][head] = weight;
      sum += weight;
    }
    const float correction = exp2(peak - highest);
    total = fma(total, correction, sum_lanes(sum, 8));
    peak = highest;
    if (head < kHeads && thread % 8 == 0) {
      corrections[head] = correction;
      results[head] = float2(peak, total);
    }
  }
}

void add_values(inout float4 sums[kMaxSplitHeads][2], Pool values, int channel, int sharer) {
  UNROLL(head, kHeads, kMaxSplitHeads) {
    sums[head][0] *= corrections[head];
    sums[head][1] *= corrections[head];
  }
  for (int first = sharer; first < kKeyTile; first += 8 * value_sharers()) {
    uint4 octets[8];
    [ForceUnroll] for (int i = 0; i < 8; ++i) {
      octets[i] = values.load_octet(places[first + i * value_sharers()], channel, kBits);
    }
    [ForceUnroll] for (int i = 0; i < 8; ++i) {
      UNROLL(head, kHeads, kMaxSplitHeads) {
        const float4 weight = weights[first + i * value_sharers()][head];
        sums[head][0] = fma(weight, unpack_quad(octets[i].xy), sums[head][0]);
        sums[head][1] = fma(weight, unpack_quad(octets[i].zw), sums[head][1]);
      }
    }
  }
}

[shader("compute")] [numthreads(kThreads, 1, 1)]
void split_attention(ConstantBuffer<AttentionArgs> args, int3 group : SV_GroupID,
                     uint id : SV_GroupThreadID) {
  keep_ieee_rules();
  if (group.z >= args.span_count.get()) return;
  const int thread = id % kThreads;
  const Span span = args.spans[group.z];
  const int head_blocks = ceil_div(args.group, kHeads);
  const int kv_head = group.y / head_blocks;
  const int first_head = kv_head * args.group + group.y % head_blocks * kHeads;
  const int heads = min((kv_head + 1) * args.group - first_head, kHeads);

  const KeyRange first =
      args.first.visible(span.past, span.first_row, args.lookahead_of(span.first_row));
  const KeyRange second =
      args.second.visible(span.past, span.first_row, args.lookahead_of(span.first_row));
  const int tiles = first.tiles() + second.tiles();
  const int share = ceil_div(tiles, args.splits);
  if (group.x * share >= tiles) {
    if (thread < heads) partial_of(args, group.z, first_head + thread, group.x)[kValueDim + 1] = 0;
    return;
  }

  for (int i = thread; i < kHeads * kHeadDim / 4; i += kThreads) {
    const Ptr<float> query = args.queries.row(span.first_row) + first_head * kHeadDim + 4 * i;
    queries[i] = args.scale * kLog2E * load_quad(query, heads * kHeadDim - 4 * i, true);
  }
  const int sharer = thread % value_sharers();
  const int channel = thread / value_sharers() * 8;
  Softmax softmax = {};
  float4 sums[kMaxSplitHeads][2] = {};
  for (int tile = group.x * share; tile < min((group.x + 1) * share, tiles); ++tile) {
    const bool is_first = tile < first.tiles();
    const KeySource source = is_first ? args.first : args.second;
    const int start =
        is_first ? first.first + kKeyTile * tile : second.first + kKeyTile * (tile - first.tiles());
    barrier();
    if (thread < kKeyTile) {
      places[thread] = source.place(span.chunk, span.first_row, start + thread,
                                    is_first ? first.end : second.end);
    }
    barrier();
    score_keys(args, source.keys, span.first_row, first_head, start - span.past, thread);
    barrier();
    softmax.add_tile(thread);
    barrier();
    if (channel < kValueDim) {
      add_values(sums, source.values, kv_head * args.value_stride + channel, sharer);
    }
  }

  UNROLL(i, kHeads, kMaxSplitHeads) {
    const int head = first_head + min(i, heads - 1);
    const bool is_whole = args.splits == 1;
    const Ptr<float> out =
        is_whole ? args.out.row(span.first_row) + head * kValueDim
            : partial_of(args, group.z, head, group.x);
    const float factor =
        is_whole ? args.final_factor(span.first_row, head, results[i].x, results[i].y) : 1;
    [ForceUnroll] for (int j = 0; j < 8; ++j) {
      const float sum = sum_lanes(sums[i][j / 4][j % 4], value_sharers());
      if (i < heads && channel < kValueDim && j % value_sharers() == sharer) {
        out[channel + j] = factor * sum;
      }
    }
    if (i < heads && !is_whole && thread < 2) out[kValueDim + thread] = results[i][thread];
  }
}

// A group takes one head. The shares that had keys come first, and the others have a total of 0.
[shader("compute")] [numthreads(kThreads, 1, 1)]
void join_attention(ConstantBuffer<AttentionArgs> args, int2 group : SV_GroupID,
                    int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  if (group.y >= args.span_count.get()) return;
  const int row = args.spans[group.y].first_row;
  const Ptr<float> partials = partial_of(args, group.y, group.x, 0);
  if (thread < args.splits) {
    const Ptr<float> own = partials + thread * (kValueDim + 2) + kValueDim;
    results[thread] = float2(own[0], own[1]);
  }
  barrier();
  float peak = kLowest;
  int shares = 0;
  for (; shares < args.splits && results[shares].y != 0; ++shares) {
    peak = max(peak, results[shares].x);
  }

  for (int channel = thread; channel < kValueDim; channel += kThreads) {
    float sum = 0;
    float total = 0;
    for (int first = 0; first < shares; first += 8) {
      [ForceUnroll] for (int i = 0; i < 8; ++i) {
        const int share = min(first + i, shares - 1);
        const float weight = first + i < shares ? exp2(results[share].x - peak) : 0;
        sum = fma(weight, partials[share * (kValueDim + 2) + channel], sum);
        total = fma(weight, results[share].y, total);
      }
    }
    args.out.row(row)[group.x * kValueDim + channel] =
        sum * args.final_factor(row, group.x, peak, total);
  }
}
