// An indexer's scores. A group takes one token and kSelectionKeysPerGroup of the keys that it sees,
// and meets those with 32 heads at a time.
#include "lib/scores.slang"

groupshared float head_weights[32];

[shader("compute")] [numthreads(kThreads, 1, 1)]
void selection_scores(ConstantBuffer<SelectionArgs> args, int2 group : SV_GroupID,
                      uint id : SV_GroupThreadID) {
  keep_ieee_rules();
  const int thread = id % kThreads;
  const int row = args.first_row + group.y;
  if (row >= args.rows.get()) return;
  const Span place = args.places[row];
  const int first_key = args.keys.first_visible(place.past);
  const int visible = args.keys.visible_end(place.past) - first_key;
  const int first = group.x * kSelectionKeysPerGroup;
  const int end = min(first + kSelectionKeysPerGroup, visible);
  if (visible <= args.top_k || first >= end) return;

  for (int first_head = 0; first_head < args.heads; first_head += 32) {
    const int head = first_head + thread / 4;
    barrier();
    stage_query(thread / 4, args.queries.row(row) + min(head, args.heads - 1) * kHeadDim,
                thread % 4);
    if (thread % 4 == 0) {
      head_weights[thread / 4] = head < args.heads ? args.head_weights.row(row)[head] : 0;
    }
    for (int start = first; start < end; start += kKeyTile) {
      int4 places;
      [ForceUnroll] for (int i = 0; i < kKeysPerThread; ++i) {
        const int key = start + thread / 8 + 16 * i;
        places[i] = key < end ? args.keys.locate(place.chunk, first_key + key) : -1;
      }
      score_tile(args.keys, places, 0, thread);

      // Eight threads share a quad of keys.
      float4 sums = 0;
      [ForceUnroll] for (int i = 0; i < 4; ++i) {
        const int query = thread % 8 + 8 * i;
        sums += head_weights[query] * max(asfloat(staging[query * kScoreStride + thread / 8]), 0);
      }
      [ForceUnroll] for (int i = 0; i < 4; ++i) {
        const float sum = sum_lanes(sums[i], 8);
        const int key = start + thread / 8 * 4 + i;
        const Ptr<float> score = args.scores.row(group.y) + key;
        if (thread % 8 == i && key < end) *score = first_head == 0 ? sum : *score + sum;
      }
    }
  }
}
