#include "backends/cuda/kernels/common.cuh"
#include "backends/cuda/kernels/weights.h"

namespace hf2q::cuda {
namespace {

constexpr int kChoiceWarps = 4;

// A warp takes a row. Lane l holds experts l, l + 32 and so on.
template <int kPerLane>
__device__ void score_experts(const ExpertChoice& task, int row, float (&scores)[kPerLane]) {
  float peak = -INFINITY;
#pragma unroll
  for (int i = 0; i < kPerLane; ++i) {
    const int expert = i * kWarp + lane_index();
    scores[i] = expert < task.experts ? task.logits.row(row)[expert] : -INFINITY;
  }
#pragma unroll
  for (int i = 0; i < kPerLane; ++i) {
    if (i * kWarp + lane_index() < task.experts && !isfinite(scores[i])) {
      atomicOr(task.status, task.non_finite_bit);
      scores[i] = 0;
    }
    peak = fmaxf(peak, scores[i]);
  }
  if (task.scoring == Scoring::kSoftmax) {
    peak = from_ordered_bits(__reduce_max_sync(kAllLanes, ordered_bits(peak)));
    float total = 0;
#pragma unroll
    for (float& score : scores) total += score = expf(score - peak);
    const float share = 1 / warp_reduce(total, Sum());
#pragma unroll
    for (float& score : scores) score *= share;
  } else if (task.scoring == Scoring::kSigmoid) {
#pragma unroll
    for (float& score : scores) score = sigmoid(score);
  } else {
#pragma unroll
    for (float& score : scores) score = sqrtf(softplus(score));
  }
}

// Returns the expert with the highest rank, and takes it out of the running.
template <int kPerLane>
__device__ int take_best(uint32_t (&ranks)[kPerLane]) {
  uint32_t own = 0;
#pragma unroll
  for (const uint32_t rank : ranks) own = max(own, rank);
  const uint32_t best = __reduce_max_sync(kAllLanes, own);
  int expert = kMaxExperts;
#pragma unroll
  for (int i = kPerLane - 1; i >= 0; --i) {
    if (ranks[i] == best) expert = i * kWarp + lane_index();
  }
  expert = __reduce_min_sync(kAllLanes, expert);
#pragma unroll
  for (int i = 0; i < kPerLane; ++i) {
    if (expert == i * kWarp + lane_index()) ranks[i] = 0;
  }
  return expert;
}

// A bit for each group that experts may be chosen from. Lane g ranks group g.
__device__ uint32_t best_groups(const ExpertChoice& task, const float* biased) {
  const int size = task.experts / task.groups;
  float first = -INFINITY;
  float second = -INFINITY;
  for (int i = 0; i < size && lane_index() < task.groups; ++i) {
    const float score = biased[lane_index() * size + i];
    second = fmaxf(second, fminf(first, score));
    first = fmaxf(first, score);
  }
  const float sum = first + second;
  int better = 0;
  for (int group = 0; group < task.groups; ++group) {
    const float other = __shfl_sync(kAllLanes, sum, group);
    better += other > sum || (other == sum && group < lane_index()) ? 1 : 0;
  }
  return __ballot_sync(kAllLanes, better < task.top_groups);
}

template <int kPerLane, bool kHasGroups>
__global__ void choose_experts(const __grid_constant__ ExpertChoice task) {
  __shared__ float all_scores[kChoiceWarps][kPerLane * kWarp];
  let_next_kernel_start();
  const int row = blockIdx.x * kChoiceWarps + warp_index();
  const int top_k = task.choices.top_k;
  const bool is_present = row < *task.rows.actual;
  float biases[kPerLane] = {};
#pragma unroll
  for (int i = 0; i < kPerLane; ++i) {
    const int expert = i * kWarp + lane_index();
    if (task.bias != nullptr && expert < task.experts) biases[i] = task.bias[expert];
  }
  if (task.expert_scales != nullptr) prefetch(task.expert_scales, task.experts / 4 * 16);
  int chosen = 0;  // lane k holds choice k
  if (task.table != nullptr && is_present && lane_index() < top_k) {
    chosen = task.table[int64_t{task.tokens[row]} * top_k + lane_index()];
  }
  await_inputs();
  if (!is_present) return;

  float scores[kPerLane];
  uint32_t ranks[kPerLane];
  score_experts(task, row, scores);
  float* const own_scores = all_scores[warp_index()];
#pragma unroll
  for (int i = 0; i < kPerLane; ++i) {
    const int expert = i * kWarp + lane_index();
    ranks[i] = expert < task.experts ? max(ordered_bits(scores[i] + biases[i]), 1U) : 0;
  }
  if constexpr (kHasGroups) {
#pragma unroll
    for (int i = 0; i < kPerLane; ++i) own_scores[i * kWarp + lane_index()] = scores[i] + biases[i];
    __syncwarp();
    const uint32_t allowed = best_groups(task, own_scores);
    __syncwarp();
#pragma unroll
    for (int i = 0; i < kPerLane; ++i) {
      const int group = min((i * kWarp + lane_index()) / (task.experts / task.groups), kWarp - 1);
      if ((allowed >> group & 1) == 0) ranks[i] = 0;
    }
  }
#pragma unroll
  for (int i = 0; i < kPerLane; ++i) own_scores[i * kWarp + lane_index()] = scores[i];
  for (int k = 0; k < top_k && task.table == nullptr; ++k) {
    const int best = take_best(ranks);
    if (lane_index() == k) chosen = best;
  }
  if (chosen < 0 || chosen >= task.experts) {
    atomicOr(task.status, task.out_of_range_bit);
    chosen = 0;
  }
  __syncwarp();

  const float score = own_scores[chosen];
  const float total = warp_reduce(lane_index() < top_k ? score : 0, Sum());
  if (lane_index() >= top_k) return;
  float weight = task.normalize ? score / (total + 1e-20F) : score;
  if (task.expert_scales != nullptr) weight *= task.expert_scales[chosen];
  task.choices.ids.row(row)[lane_index()] = chosen;
  task.choices.weights.row(row)[lane_index()] = weight * task.scale;
}

// A counting sort, with a thread for each expert. Every block counts all the pairs, and then places
// its own `kSortedPairs` of them.
constexpr int kSortedPairs = 256;

__global__ void __launch_bounds__(kMaxExperts)
    sort_pairs(const __grid_constant__ PairSorting task) {
  __shared__ int earlier[kMaxExperts];  // pairs of the blocks before this one
  __shared__ int others[kMaxExperts];
  let_next_kernel_start();
  const Divisor top_k(task.choices.top_k);
  const int pairs = *task.rows.actual * top_k.value;
  const int first = blockIdx.x * kSortedPairs;
  const SortedPairs& sorted = task.sorted;
  const auto expert_of = [&](int pair) {
    return pair < pairs ? task.choices.ids.row(pair / top_k)[pair % top_k] : -1;
  };
  earlier[threadIdx.x] = others[threadIdx.x] = 0;
  __syncthreads();
  await_inputs();

  const int pair = first + threadIdx.x;
  const int own = threadIdx.x < kSortedPairs ? expert_of(pair) : -1;
  constexpr int kBatch = 4;
  for (int start = threadIdx.x; start < pairs; start += kBatch * blockDim.x) {
    int experts[kBatch];
#pragma unroll
    for (int i = 0; i < kBatch; ++i) experts[i] = expert_of(start + i * blockDim.x);
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      if (experts[i] < 0) break;
      atomicAdd((start + i * blockDim.x < first ? earlier : others) + experts[i], 1);
    }
  }
  if (blockIdx.x == 0) {
    for (int run = threadIdx.x; run < sorted.run_count; run += blockDim.x) sorted.runs[run] = {};
  }
  __syncthreads();

  const int expert = threadIdx.x;
  const int count = earlier[expert] + others[expert];
  const int first_slot = block_sum_before(round_up(count, PackedActivations::kSlotAlignment));
  earlier[expert] += first_slot;
  if (blockIdx.x == 0) {
    SlotRun* run = sorted.runs + block_sum_before(ceil_div(count, task.run_slots));
    for (int done = 0; done < count; done += task.run_slots) {
      *run++ = {expert, first_slot + done, min(task.run_slots, count - done)};
    }
  }
  __syncthreads();

  // Warps take turns, so that the order is the same every time.
  const uint32_t alike = __match_any_sync(kAllLanes, own);
  const int rank = __popc(alike & ((1U << lane_index()) - 1));
  int start = 0;
  for (int turn = 0; turn < min(kSortedPairs, pairs - first); turn += kWarp) {
    if (threadIdx.x - lane_index() == turn && own >= 0 && rank == 0) {
      start = earlier[own];
      earlier[own] = start + __popc(alike);
    }
    __syncthreads();
  }
  const int slot = __shfl_sync(kAllLanes, start, __ffs(alike) - 1) + rank;
  if (own < 0) return;
  sorted.slot_of_pair[pair] = slot;
  sorted.pair_of_slot[slot] = pair;
}

constexpr int kTotalThreads = 128;

__global__ void total_experts(const __grid_constant__ ExpertTotal task) {
  constexpr int kBatch = 8;
  let_next_kernel_start();
  const int row = blockIdx.x;
  const int column = (blockIdx.y * kTotalThreads + threadIdx.x) * 4;
  const bool is_present = row < *task.rows.actual && column < task.width;
  await_inputs();
  if (!is_present) return;

  const auto load = [&](Floats array, int index) {
    return array ? load_quad(array.row(index), column, task.width) : float4{};
  };
  const int top_k = task.choices.top_k;
  const float4 addends[2] = {load(task.addends.first, row), load(task.addends.second, row)};
  const float gate = task.addends.gate ? *task.addends.gate.row(row) : INFINITY;
  float4 total = top_k == 0 ? load(task.parts, row) : float4{};
  for (int first = 0; first < top_k; first += kBatch) {
    float4 parts[kBatch] = {};
    float weights[kBatch] = {};
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      if (first + i >= top_k) break;
      parts[i] = load(task.parts, row * top_k + first + i);
      weights[i] = task.choices.weights.row(row)[first + i];
    }
#pragma unroll
    for (int i = 0; i < kBatch; ++i) total = total + parts[i] * weights[i];
  }
  store_quad(task.out.row(row), column, task.width,
             total + addends[0] * sigmoid(gate) + addends[1]);
}

}  // namespace

void enqueue(Queue& queue, const ExpertChoice& task) {
  constexpr int kMaxPerLane = kMaxExperts / kWarp;
  const bool is_few = task.experts <= 8 * kWarp;
  auto kernel = is_few ? choose_experts<8, false> : choose_experts<kMaxPerLane, false>;
  if (task.experts <= 4 * kWarp) kernel = choose_experts<4, false>;
  if (task.groups > 1)
    kernel = is_few ? choose_experts<8, true> : choose_experts<kMaxPerLane, true>;
  launch(queue, kernel, ceil_div(task.rows.maximum, kChoiceWarps), kChoiceWarps * kWarp, 0, task);
}

void enqueue(Queue& queue, const PairSorting& task) {
  const int pairs = task.rows.maximum * task.choices.top_k;
  const int threads = std::clamp(pairs / 4, std::max(task.experts, kSortedPairs), kMaxExperts);
  launch(queue, sort_pairs, ceil_div(pairs, kSortedPairs), round_up(threads, kWarp), 0, task);
}

void enqueue(Queue& queue, const ExpertTotal& task) {
  launch(queue, total_experts, dim3(task.rows.maximum, ceil_div(task.width, 4 * kTotalThreads)),
         kTotalThreads, 0, task);
}

}  // namespace hf2q::cuda
