// Choosing experts, sorting pairs by them, and adding up what they return.
#include "lib/epilogue.slang"
#include "lib/maths.slang"
#include "lib/reductions.slang"
#include "lib/views.slang"

groupshared float scores[kMaxExperts];
groupshared float4 merits[kMaxExperts / 4];  // score + bias
groupshared float group_merits[kMaxExperts / 2];
groupshared int chosen[kMaxChoices];

void report(Ptr<uint> status, uint bit) { cast<Atomic<uint>>(status)->or(bit); }

void score_experts(RouteArgs args, int row, int thread) {
  float peak = kLowest;
  for (int i = thread; i < args.experts; i += kWideThreads) {
    float logit = args.logits.row(row)[i];
    if (!is_finite(logit)) {
      report(args.status, args.non_finite_bit);
      logit = 0;
    }
    peak = max(peak, logit);
    scores[i] = args.scoring == Scoring.kSigmoid        ? sigmoid(logit)
                : args.scoring == Scoring.kSqrtSoftplus ? sqrt(softplus(logit))
                                                        : logit;
  }
  if (args.scoring != Scoring.kSoftmax) return;
  peak = max_threads(peak, kWideThreads, thread);
  float total = 0;
  for (int i = thread; i < args.experts; i += kWideThreads) {
    total += scores[i] = exp(scores[i] - peak);
  }
  total = sum_threads(total, kWideThreads, thread);
  for (int i = thread; i < args.experts; i += kWideThreads) scores[i] /= total;
}

float merit(int expert) { return merits[expert / 4][expert % 4]; }

float merit_in_best_groups(RouteArgs args, int expert) {
  const int own = expert / (args.experts / args.groups);
  int rank = 0;
  for (int i = 0; i < args.groups; ++i) {
    rank += int(group_merits[i] > group_merits[own] ||
                (group_merits[i] == group_merits[own] && i < own));
  }
  return rank < args.top_groups ? merit(expert) : kLowest;
}

// A thread writes whole quads, since a store of one component may be a store of all four.
void weigh_experts(RouteArgs args, int thread) {
  float4 quad = kLowest;
  [ForceUnroll] for (int i = 0; i < 4; ++i) {
    const int expert = 4 * thread + i;
    if (expert < args.experts) {
      quad[i] = max(scores[expert] + read_or(args.bias, expert, 0.0), kLowest);
    }
  }
  merits[thread] = quad;
  barrier();
  if (args.groups == 1) return;

  const int size = args.experts / args.groups;
  for (int group = thread; group < args.groups; group += kWideThreads) {
    float2 best = kLowest;
    for (int i = group * size; i < (group + 1) * size; ++i) {
      best = float2(max(best.x, merit(i)), max(best.y, min(best.x, merit(i))));
    }
    group_merits[group] = best.x + best.y;
  }
  barrier();
  [ForceUnroll] for (int i = 0; i < 4; ++i) {
    if (4 * thread + i < args.experts) quad[i] = merit_in_best_groups(args, 4 * thread + i);
  }
  merits[thread] = quad;
  barrier();
}

// Each expert counts those that come before it, so no choice waits for another.
void choose_best(RouteArgs args, int thread) {
  for (int expert = thread; expert < args.experts; expert += kWideThreads) {
    const float own = merit(expert);
    int4 before = 0;
    for (int quad = 0; 4 * quad < args.experts; ++quad) {
      const int4 others = 4 * quad + int4(0, 1, 2, 3);
      before += int4(select(others < expert, merits[quad] >= own, merits[quad] > own));
    }
    const int rank = before.x + before.y + before.z + before.w;
    if (rank < args.choices.top_k) chosen[rank] = expert;
  }
}

// A group takes one token.
[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void route(ConstantBuffer<RouteArgs> args, int row : SV_GroupID, int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  if (row >= args.rows.get()) return;
  const int top_k = args.choices.top_k;
  score_experts(args, row, thread);
  barrier();
  if (args.table == nullptr) {
    weigh_experts(args, thread);
    choose_best(args, thread);
  } else if (thread < top_k) {
    const int expert = args.table[int64_t(args.tokens[row]) * top_k + thread];
    const bool exists = expert >= 0 && expert < args.experts;
    if (!exists) report(args.status, args.out_of_range_bit);
    chosen[thread] = exists ? expert : 0;
  }
  barrier();
  if (thread >= top_k) return;

  float total = 0;
  for (int k = 0; k < top_k; ++k) total += scores[chosen[k]];
  const int expert = chosen[thread];
  float weight = scores[expert];
  if (args.normalize != 0) weight /= total + 1e-20;
  weight *= read_or(args.expert_scales, expert, 1.0);
  args.choices.ids.row(row)[thread] = expert;
  args.choices.weights.row(row)[thread] = weight * args.scale;
}

groupshared Atomic<uint> pair_counts[kMaxExperts];

int expert_of(Choices choices, int pair) {
  return choices.ids.row(pair / choices.top_k)[pair % choices.top_k];
}

// A group places one expert's pairs. It counts every expert's, to know where its own begin.
[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void sort_pairs(ConstantBuffer<SortPairsArgs> args, int expert : SV_GroupID,
                int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  for (int i = thread; i < args.experts; i += kWideThreads) pair_counts[i].store(0);
  barrier();
  const int pairs = args.rows.get() * args.choices.top_k;
  const int share = ceil_div(pairs, kWideThreads);
  const int end = min((thread + 1) * share, pairs);
  int own = 0;
  for (int pair = thread * share; pair < end; ++pair) {
    const int found = expert_of(args.choices, pair);
    if (found <= expert) pair_counts[found].add(1);
    own += int(found == expert);
  }
  const int earlier = count_before(own, thread);

  float2 before = 0;  // slots and runs
  for (int i = thread; i < expert; i += kWideThreads) {
    before += float2(pair_counts[i].load(), ceil_div(pair_counts[i].load(), args.run_slots));
  }
  const int first_slot = int(sum_threads(before.x, kWideThreads, thread));
  const int first_run = int(sum_threads(before.y, kWideThreads, thread));

  const SortedPairs sorted = args.sorted;
  int slot = first_slot + earlier;
  for (int pair = thread * share; pair < end && own > 0; ++pair) {
    if (expert_of(args.choices, pair) != expert) continue;
    sorted.slot_of_pair[pair] = slot;
    sorted.pair_of_slot[slot++] = pair;
    --own;
  }
  // The last expert also empties the runs that are not needed.
  const int count = int(pair_counts[expert].load());
  const int runs =
      expert == args.experts - 1 ? sorted.run_count - first_run : ceil_div(count, args.run_slots);
  for (int i = thread; i < runs; i += kWideThreads) {
    const int skipped = i * args.run_slots;
    sorted.runs[first_run + i] =
        {expert, first_slot + skipped, clamp(count - skipped, 0, args.run_slots)};
  }
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void sum_experts(ConstantBuffer<SumExpertsArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (id.x >= args.target.width || id.y >= args.target.rows.get()) return;
  const int top_k = args.choices.top_k;
  float sum = top_k == 0 ? args.parts.row(id.y)[id.x] : 0;
  for (int k = 0; k < top_k; ++k) {
    sum = fma(args.choices.weights.row(id.y)[k], args.parts.row(id.y * top_k + k)[id.x], sum);
  }
  args.target.out.row(id.y)[id.x] = args.addends.add_to(sum, id.y, id.x, 1, true).x;
}
