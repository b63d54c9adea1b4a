// Attention for a chunk of tokens, with matrix products. A group takes `query_count()` queries of
// one KV head: all that head's queries of a token, then those of the next. Each team sums 16 of
// every 64 channels of the values.
//
// The sums are opaque, so rescaling them takes a trip through shared memory. It is rare, since a
// query keeps its peak until a score exceeds that by kSlack.
#include "lib/scores.slang"

static const float kSlack = 8;
static const int kMaxSums = 8;
static const int kSumStride = 5;

groupshared float factors[32];
groupshared Atomic<uint> must_rescale;

int sharers() { return kThreads / query_count(); }
int query_tiles() { return query_count() / 16; }
int value_chunks() { return (kValueDim + 63) / 64; }

// To the scores that a thread will read.
void add_bias(AttentionArgs args, int row, int head, int own_key, int thread) {
  [loop] for (int i = 0; i < 16 / sharers(); ++i) {
    const int quad = thread % sharers() * (16 / sharers()) + i;
    const int at = thread / sharers() * kScoreStride + quad;
    float4 biases;
    [ForceUnroll] for (int j = 0; j < 4; ++j) {
      biases[j] = args.bias(row, head, 4 * quad + j - own_key);
    }
    staging[at] = asuint(asfloat(staging[at]) + biases / (args.scale * kLog2E));
  }
}

// The online softmax of one query, in each of the threads that share it.
struct Softmax {
  float peak = kLowest;
  float total = 0;  // of this thread's keys

  // Turns scores into f16 weights. Keys are counted from the tile's first.
  [mutating] void add_tile(AttentionArgs args, int row, int head, int own_key, KeyRange visible,
                           int thread) {
    const int query = thread / sharers();
    if (args.has_bias()) add_bias(args, row, head, own_key, thread);
    float4 scores[4];
    float4 highest = kLowest;
    UNROLL(i, 16 / sharers(), 4) {
      const int quad = thread % sharers() * (16 / sharers()) + i;
      const int4 keys = 4 * quad + int4(0, 1, 2, 3);
      const float4 found = args.scale * kLog2E * asfloat(staging[query * kScoreStride + quad]);
      scores[i] = select(keys < visible.first, negative_infinity(),
                         select(keys < visible.end, found, negative_infinity()));
      highest = max(highest, scores[i]);
    }
    const float tile_peak =
        max_lanes(max(max(highest.x, highest.y), max(highest.z, highest.w)), sharers());
    float factor = 1;
    if (tile_peak > peak + kSlack) {
      if (peak > kLowest) must_rescale.store(1);
      factor = exp2(peak - tile_peak);
      peak = tile_peak;
    }
    if (thread % sharers() == 0) factors[query] = factor;
    total *= factor;
    UNROLL(i, 8 / sharers(), 2) {
      const float4 low = exp2(scores[2 * i] - peak);
      const float4 high = exp2(scores[2 * i + 1] - peak);
      total += dot(low + high, float4(1));
      staging[kWeightsAt + query * kChunkStride + thread % sharers() * (8 / sharers()) + i] =
          pack_octet(low, high);
    }
  }
}

// Tile i of a team's sums is for queries from 16 * (i % query_tiles()) on, and for chunk
// i / query_tiles() of the channels. A member's share of a staged tile is two quads.
bool has_sums(int i) { return i < query_tiles() * value_chunks(); }
int staged_at(int thread) { return thread / kTeam * 16 * kSumStride; }
int staged_quad(int thread, int j) {
  return staged_at(thread) + (thread % kTeam / 4 + 8 * j) * kSumStride + thread % 4;
}
int staged_query(int i, int thread, int j) {
  return i % query_tiles() * 16 + thread % kTeam / 4 + 8 * j;
}

// Registers cannot be indexed, so these pick a tile by comparisons.
void stage_sums(Sums sums[kMaxSums], int index, int thread) {
  [ForceUnroll] for (int i = 0; i < kMaxSums; ++i) {
    if (has_sums(i) && i == index) sums[i].store(staged_at(thread), kSumStride, thread % kTeam);
  }
  barrier();
}

void rescale(inout Sums sums[kMaxSums], int index, int thread) {
  stage_sums(sums, index, thread);
  for (int j = 0; j < 2; ++j) {
    const int at = staged_quad(thread, j);
    staging[at] = asuint(asfloat(staging[at]) * factors[staged_query(index, thread, j)]);
  }
  barrier();
  [ForceUnroll] for (int i = 0; i < kMaxSums; ++i) {
    if (has_sums(i) && i == index) sums[i].load(staged_at(thread), kSumStride, thread % kTeam);
  }
  barrier();
}

void add_values(inout Sums sums[kMaxSums], int chunk, int thread) {
  for (int run = 0; run < 4; ++run) {
    const Right values = load_right(16 * run * kChunkStride + thread / kTeam * 2, kChunkStride,
                                    false, thread % kTeam);
    [ForceUnroll] for (int i = 0; i < kMaxSums; ++i) {
      if (!has_sums(i) || i / query_tiles() != chunk) continue;
      sums[i].add_product(load_left(kWeightsAt + i % query_tiles() * 16 * kChunkStride + 2 * run,
                                    kChunkStride, thread % kTeam), values);
    }
  }
}

// The queries of one group.
struct Queries {
  Span span;
  int kv_head;
  int first;  // counted through the span's
  int rows_per_token;
  int group;

  int token(int query) { return min((first + query) / rows_per_token, span.length - 1); }
  int row(int query) { return span.first_row + token(query); }
  int head(int query) { return kv_head * group + min((first + query) % rows_per_token, group - 1); }
  bool exists(int query) {
    return first + query < span.length * rows_per_token && (first + query) % rows_per_token < group;
  }

  KeyRange visible(AttentionArgs args, KeySource source, int query) {
    return source.visible(span.past + token(query), row(query), args.lookahead_of(row(query)));
  }
}

void write_sums(AttentionArgs args, Queries queries, Sums sums[kMaxSums], int i, int thread) {
  stage_sums(sums, i, thread);
  const int channel = i / query_tiles() * 64 + thread / kTeam * 16 + thread % 4 * 4;
  [loop] for (int j = 0; j < 2; ++j) {
    const int query = staged_query(i, thread, j);
    if (!queries.exists(query)) continue;
    store_quad(args.out.row(queries.row(query)) + queries.head(query) * kValueDim + channel,
               asfloat(staging[staged_quad(thread, j)]) * factors[query], kValueDim - channel,
                   true);
  }
  barrier();
}

void attend(AttentionArgs args, Queries queries, int thread) {
  const int own = thread / sharers();
  stage_query(own, args.queries.row(queries.row(own)) + queries.head(own) * kHeadDim,
              thread % sharers());
  Softmax softmax = {};
  Sums sums[kMaxSums];
  [ForceUnroll] for (int i = 0; i < kMaxSums; ++i) sums[i].clear();

  [loop] for (int number = 0; number < (args.second.keys.exists() ? 2 : 1); ++number) {
    const KeySource source = number == 0 ? args.first : args.second;
    const KeyRange visible = queries.visible(args, source, own);
    const int end = queries.visible(args, source, query_count() - 1).end;
    for (int start = queries.visible(args, source, 0).first; start < end; start += kKeyTile) {
      int4 places;
      [ForceUnroll] for (int i = 0; i < kKeysPerThread; ++i) {
        places[i] =
            source.place(queries.span.chunk, queries.row(0), start + thread / 8 + 16 * i, end);
      }
      const int values_start = queries.kv_head * args.value_stride;
      Share share = Share(source.values, places, values_start, kValueDim, 0, thread);
      if (thread == 0) must_rescale.store(0);
      score_tile(source.keys, places, queries.kv_head * kHeadDim, thread);
      softmax.add_tile(args, queries.row(own), queries.head(own),
                       queries.span.past + queries.token(own) - start,
                       {visible.first - start, visible.end - start}, thread);
      barrier();
      const bool rescales = must_rescale.load() != 0;
      [loop] for (int i = 0; rescales && has_sums(i); ++i) rescale(sums, i, thread);
      [loop] for (int chunk = 0; chunk < value_chunks(); ++chunk) {
        share.stage(thread);
        if (chunk + 1 < value_chunks()) {
          share = Share(source.values, places, values_start, kValueDim, chunk + 1, thread);
        }
        add_values(sums, chunk, thread);
      }
    }
  }

  const float total = sum_lanes(softmax.total, sharers());
  barrier();
  if (thread % sharers() == 0) {
    factors[own] = args.final_factor(queries.row(own), queries.head(own), softmax.peak, total);
  }
  [loop] for (int i = 0; has_sums(i); ++i) write_sums(args, queries, sums, i, thread);
}

// The last queries see the most keys, so they start first.
[shader("compute")] [numthreads(kThreads, 1, 1)]
void tiled_attention(ConstantBuffer<AttentionArgs> args, int3 group : SV_GroupID,
                     uint id : SV_GroupThreadID) {
  keep_ieee_rules();
  const int span_index = group.z % args.span_count.maximum;
  if (span_index >= args.span_count.get()) return;
  const Span span = args.spans[span_index];
  const int later = group.y + group.z / args.span_count.maximum * kGridSide;
  const int block = ceil_div(span.length * args.rows_per_token, query_count()) - 1 - later;
  if (block < 0) return;
  attend(args, {span, group.x, block * query_count(), args.rows_per_token, args.group},
         id % kThreads);
}
