// Scores up to 32 queries against a tile of keys, with matrix products. The queries stay in shared
// memory, and the keys pass through it 64 channels at a time. Each team takes 16 keys.
#pragma once
#include "keys.slang"
#include "reductions.slang"

static const int kChunkStride = 9;   // 64 channels of f16
static const int kScoreStride = 17;  // 64 keys of f32; the scores take the chunk's place
static const int kWeightsAt = kKeyTile * kChunkStride;
static const int kQueriesAt = kWeightsAt + 32 * kChunkStride;

// Heads above 256 channels leave room for only 16 queries.
groupshared uint4 staging[kQueriesAt + 16 * (kLargestHead / 8 + 1)];
#include "tiles.slang"

int query_count() { return kHeadDim <= 256 ? 32 : 16; }
int key_chunks() { return (kHeadDim + 63) / 64; }
int query_stride() { return 8 * key_chunks() + 1; }

// kThreads / query_count() threads share each query, and `sharer` counts among them.
void stage_query(int index, Ptr<float> query, int sharer) {
  [loop] for (int octet = sharer; octet < 8 * key_chunks(); octet += kThreads / query_count()) {
    const int left = kHeadDim - 8 * octet;
    staging[kQueriesAt + index * query_stride() + octet] =
        pack_octet(load_quad(query + 8 * octet, left, true),
                   load_quad(query + 8 * octet + 4, left, true));
  }
}

// A thread's share of 64 channels of a tile's keys or values.
struct Share {
  uint4 octets[kKeysPerThread];

  // Channels from `width` on are zero.
  __init(Pool pool, int4 places, int head_start, int width, int chunk, int thread) {
    const int channel = 64 * chunk + thread % 8 * 8;
    [ForceUnroll] for (int i = 0; i < kKeysPerThread; ++i) {
      octets[i] = pool.load_octet(channel < width ? places[i] : -1, head_start + channel, kBits);
    }
  }

  void stage(int thread) {
    barrier();
    [ForceUnroll] for (int i = 0; i < kKeysPerThread; ++i) {
      staging[(thread / 8 + 16 * i) * kChunkStride + thread % 8] = octets[i];
    }
    barrier();
  }
}

// Leaves the scores at the start of `staging`, a row for each query.
void score_tile(Pool keys, int4 places, int head_start, int thread) {
  const int team = thread / kTeam;
  const int member = thread % kTeam;
  Sums scores[2];
  [ForceUnroll] for (int i = 0; i < 2; ++i) scores[i].clear();
  Share share = Share(keys, places, head_start, kHeadDim, 0, thread);
  [loop] for (int chunk = 0; chunk < key_chunks(); ++chunk) {
    share.stage(thread);
    if (chunk + 1 < key_chunks()) {
      share = Share(keys, places, head_start, kHeadDim, chunk + 1, thread);
    }
    for (int run = 0; run < 4; ++run) {
      const Right tile = load_right(16 * team * kChunkStride + 2 * run, kChunkStride, true, member);
      [ForceUnroll] for (int i = 0; i < 2; ++i) {
        if (16 * i < query_count()) {
          const int at = kQueriesAt + 16 * i * query_stride() + 8 * chunk + 2 * run;
          scores[i].add_product(load_left(at, query_stride(), member), tile);
        }
      }
    }
  }
  barrier();
  [ForceUnroll] for (int i = 0; i < 2; ++i) {
    if (16 * i < query_count()) {
      scores[i].store(16 * i * kScoreStride + 4 * team, kScoreStride, member);
    }
  }
  barrier();
}
