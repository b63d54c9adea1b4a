// Lists the rows with the best of an indexer's scores, in rising order. A group takes one token.
#include "lib/pools.slang"
#include "lib/radix_select.slang"

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void select_rows(ConstantBuffer<SelectionArgs> args, int group : SV_GroupID,
                 int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  const int row = args.first_row + group;
  if (row >= args.rows.get()) return;
  const int first_key = args.keys.first_visible(args.places[row].past);
  const int visible = args.keys.visible_end(args.places[row].past) - first_key;
  const Ptr<int> out = args.out.row(row);
  const int listed = min(visible, args.top_k) * args.spread;
  for (int i = listed + thread; i < args.width; i += kWideThreads) {
    const int token = (first_key + visible) * args.spread + i - listed;
    out[i] = args.spread > 1 && token <= args.places[row].past ? token : -1;
  }
  if (visible <= args.top_k) {
    for (int i = thread; i < listed; i += kWideThreads) out[i] = first_key * args.spread + i;
    return;
  }

  const Ptr<float> scores = args.scores.row(group);
  RadixSelect select = RadixSelect(args.top_k);
  while (select.begin_round(thread)) {
    for (int i = thread; i < visible; i += kWideThreads) select.count(scores[i]);
  }

  // Now each thread takes consecutive keys.
  const int share = ceil_div(visible, kWideThreads);
  const int end = min((thread + 1) * share, visible);
  int better = 0;
  int equal = 0;
  for (int i = thread * share; i < end; ++i) {
    better += int(order_key(scores[i]) > select.key);
    equal += int(order_key(scores[i]) == select.key);
  }
  int ties_before = count_before(equal, thread);
  int at = (count_before(better, thread) + min(ties_before, select.ties)) * args.spread;
  for (int i = thread * share; i < end; ++i) {
    const uint key = order_key(scores[i]);
    if (key > select.key || (key == select.key && ties_before++ < select.ties)) {
      for (int j = 0; j < args.spread; ++j) out[at++] = (first_key + i) * args.spread + j;
    }
  }
}
