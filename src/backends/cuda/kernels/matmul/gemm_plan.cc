#include "backends/cuda/kernels/matmul/gemm_plan.h"

#include <algorithm>

namespace hf2q::cuda {
namespace {

// The shorter block with few slots fits every device, even with the widest weights.
constexpr int kLargestWarpBytes =
    turning_bytes(kFewSlots) + fetch_bytes(layout_of(DType::kF32).unit_bytes());
static_assert(kGemmStaticBytes + activation_bytes(kFewSlots) +
                  kMaxGemmWarps / 2 * kLargestWarpBytes <=
              kPortableSharedBytes);

// Costs count the time of a step of a 4-bit type in a full block as this much.
constexpr int kStepCost = 16;

bool is_plain(const MatmulOutput& matmul) {
  return !matmul.is_gated() && matmul.bias == nullptr && !matmul.addends.first &&
         matmul.weight.rows % kTileRows == 0 && has_aligned_quads(matmul.out);
}

// Returns the shared memory that a block needs.
int lay_out(const Device& device, GemmLaunch& all, int warps) {
  all.warps = warps;
  all.runs =
      Divisor(all.is_sorted() ? all.sorted.run_count : ceil_div(all.rows.maximum, all.run_slots));
  for (int i = 0; i < all.count; ++i) {
    const MatmulOutput& matmul = all.matmuls[i];
    GemmCut& cut = all.cuts[i];
    cut.tile_blocks = Divisor(ceil_div(matmul.weight.tiles(), all.block_tiles(matmul)));
    cut.is_plain = is_plain(matmul);
    cut.whole_items = all.runs.value * all.groups * cut.tile_blocks.value;
    all.ring.stage_bytes = std::max(all.ring.stage_bytes, fetch_bytes(matmul));
  }
  const int activations = activation_bytes(all.run_slots);
  const int turning = warps * turning_bytes(all.run_slots);
  if (all.run_slots == kManySlots) return std::max(activations, turning);
  all.turning_at = activations;
  all.ring.at = activations + turning;
  all.ring.deepen(warps, std::min(device.shared_bytes, kOverlappingSharedBytes) - kGemmStaticBytes -
                             all.ring.at);
  return all.ring.at + all.ring.bytes(warps);
}

int item_count(const GemmLaunch& all) {
  int items = 0;
  for (const GemmCut& cut : all.cuts) items += cut.whole_items;
  return items;
}

// With many slots, two short blocks on an SM hide each other's start and end. That gains more than
// reading the activations half as often, unless the jobs are long and many.
bool takes_tall_blocks(const Device& device, const GemmLaunch& all, int shared_bytes) {
  if (shared_bytes + kGemmStaticBytes > device.shared_bytes) return false;
  return all.run_slots == kFewSlots ||
         (all.matmuls[0].weight.columns >= kTallBlockColumns && item_count(all) >= device.sm_count);
}

// With few slots, wider types take longer to arrive. With many, F32 takes three matmuls.
int step_cost(const GemmLaunch& all, const MatmulOutput& matmul) {
  constexpr int kUsualBytes = layout_of(DType::kQ4_K).unit_bytes();
  const int full = all.run_slots == kFewSlots
                       ? kStepCost * std::max(matmul.weight.unit_bytes, kUsualBytes) / kUsualBytes
                       : (matmul.is_all_f32() ? 3 : 1) * kStepCost;
  return 2 * matmul.weight.tiles() <= all.block_tiles(matmul) ? full / 2 : full;
}

// Splits the items of the last turn so that no piece costs more than `budget`. Returns the number
// of jobs that they make.
int split_last_items(GemmLaunch& all, int last_items, int budget) {
  int jobs = 0;
  int pieces = 0;
  for (int i = all.count - 1; i >= 0; --i) {
    GemmCut& cut = all.cuts[i];
    const int items = cut.whole_items + cut.split_items;
    const int steps = steps_of(all.matmuls[i].weight);
    const int splits = ceil_div(steps, std::max(budget / step_cost(all, all.matmuls[i]), 1));
    const int own = std::min(items, last_items);
    cut.split_items = splits > 1 ? own : 0;
    cut.whole_items = items - cut.split_items;
    cut.splits = Divisor(splits);
    cut.split_units = ceil_div(steps, splits) * kStepUnits;
    cut.first_piece = pieces;
    pieces += cut.split_items * splits;
    jobs += own * splits;
    last_items -= own;
  }
  return jobs;
}

// Takes the smallest pieces that `blocks` blocks can run at once, if they pay for their join.
void balance(GemmLaunch& all, int blocks) {
  const int last_items = item_count(all) % blocks;
  int unsplit = 0;
  for (int i = all.count - 1, left = last_items; left > 0; left -= all.cuts[i--].whole_items) {
    unsplit = std::max(unsplit, steps_of(all.matmuls[i].weight) * step_cost(all, all.matmuls[i]));
  }
  int too_little = 0;
  int enough = unsplit;
  while (enough - too_little > 1) {
    const int middle = (too_little + enough) / 2;
    (split_last_items(all, last_items, middle) <= blocks ? enough : too_little) = middle;
  }
  const bool pays = enough + kJoinSteps * kStepCost < unsplit;
  split_last_items(all, pays ? last_items : 0, enough);
}

}  // namespace

void enqueue(Queue& queue, const Gemms& task) {
  const Device& device = queue.device;
  GemmLaunch all = {task};
  int shared_bytes = lay_out(device, all, kMaxGemmWarps);
  const bool is_tall = takes_tall_blocks(device, all, shared_bytes);
  if (!is_tall) shared_bytes = lay_out(device, all, kMaxGemmWarps / 2);

  // Only the device knows how many runs of sorted pairs are needed.
  if (!all.is_sorted() && all.partials.sums != nullptr) {
    balance(all, device.sm_count * device.blocks_per_sm(shared_bytes, is_tall ? 1 : 2));
  }
  int jobs = 0;
  for (int i = 0; i < kMatmulsPerLaunch; ++i) {
    const GemmCut& cut = all.cuts[i];
    all.job_ends[i] = jobs += cut.whole_items + cut.split_items * cut.splits.value;
  }

  const int blocks =
      std::min(jobs, round_up(ceil_div(jobs, max_block_jobs(task.run_slots)), device.sm_count));
  (task.run_slots == kFewSlots ? enqueue_few_slots : enqueue_many_slots)(queue, all, blocks,
                                                                         shared_bytes);
  enqueue_join(queue, all);
}

}  // namespace hf2q::cuda
