#include "backends/cuda/kernels/matmul/gemv_plan.h"

#include <algorithm>

#include "backends/cuda/kernels/tuning.h"

namespace hf2q::cuda {
namespace {

using Kind = Gemv::Kind;

constexpr int kMaxSumBytes = (Cut::kMaxTileSums + kGemvWarps * kGemvTokens) * kTileRows * 4;

int max_x_bytes(const Device& device) {
  return std::min(kGemvBytes, device.shared_bytes - kMaxSumBytes - 1024);
}

// As many as fit, unless the matrix is so small that smaller batches spread the work.
int batch_tokens(const Device& device, const GemvPlan& plan, int row_bytes) {
  int tokens = std::min(plan.rows.maximum, kGemvTokens);
  const auto blocks_at = [&](int batch) {
    return plan.groups * plan.tiles * ceil_div(plan.rows.maximum, batch);
  };
  while (tokens > 1 && (tokens * row_bytes > max_x_bytes(device) ||
                        2 * blocks_at(tokens / 2) <= device.sm_count)) {
    tokens /= 2;
  }
  return tokens;
}

// All but what depends on the number of tiles in a block. `batch`, if not 0, is the number of
// tokens that a block of a dense matmul takes.
GemvPlan begin_plan(const Device& device, const Gemv& matmul, int batch = 0) {
  const MatmulOutput& output = matmul.output;
  const int top_k = std::max(matmul.choices.top_k, 1);
  GemvPlan plan = {matmul};
  plan.streams = output.up ? 2 : 1;
  plan.tiles = output.weight.tiles();
  plan.units = output.weight.units();
  plan.steps = Divisor(steps_of(output.weight));
  plan.top_k = Divisor(top_k);

  const int plane_bytes = plan.steps.value * kStepColumns * 2;
  plan.remainders_at = output.has_f32() ? plane_bytes : 0;
  plan.x_row_bytes = plan.remainders_at + plane_bytes + 16;  // the padding staggers the banks
  const int row_bytes = plan.x_row_bytes + plan.steps.value * int{sizeof(StepStatistics)};
  switch (matmul.kind) {
    case Kind::kDense:
      plan.tokens = batch > 0 ? batch : batch_tokens(device, plan, row_bytes);
      plan.batches = Divisor(ceil_div(matmul.rows.maximum, plan.tokens));
      plan.instances = matmul.groups * plan.batches.value;
      break;
    case Kind::kIntoExperts: plan.instances = matmul.rows.maximum * top_k; break;
    case Kind::kOutOfExperts:
      plan.instances = matmul.rows.maximum;
      plan.streams = top_k;
      break;
    case Kind::kSortedInto:
    case Kind::kSortedOutOf: plan.tokens = kGemvTokens; break;
  }
  plan.stream_warps = Divisor(std::max(kGemvWarps / plan.streams, 1));
  const int x_rows = matmul.kind == Kind::kOutOfExperts ? plan.streams : plan.tokens;
  plan.statistics_at = x_rows * plan.x_row_bytes;
  plan.sums_at = x_rows * row_bytes;
  return plan;
}

// Returns the shared memory that a block needs.
int finish_plan(GemvPlan& plan, int block_tiles) {
  plan.cut = Cut(block_tiles, plan.tokens, plan.steps.value, plan.stream_warps);
  plan.instance_blocks = Divisor(ceil_div(plan.tiles, block_tiles));
  return plan.sums_at + plan.streams * plan.cut.stream_sums * int{sizeof(float)};
}

int max_block_tiles(const GemvPlan& plan) {
  return std::min(Cut::kMaxTileSums / (plan.streams * plan.tokens), plan.tiles);
}

// A unit costs its bytes or its instructions, whichever take longer: those of a 4-bit type tie.
int64_t tile_cost(const GemvPlan& plan) {
  const int unit_cost =
      std::max(plan.output.weight.unit_bytes, layout_of(DType::kQ4_K).unit_bytes());
  return int64_t{plan.streams} * plan.units * unit_cost;
}

int tiles_within(const GemvPlan& plan, int64_t budget) {
  return static_cast<int>(std::clamp<int64_t>(budget / tile_cost(plan), 1, max_block_tiles(plan)));
}

// The least cost for a block at which the blocks fill the device a whole number of times.
int64_t block_budget(std::span<const GemvPlan> plans, int sm_count) {
  const auto blocks_at = [&](int64_t budget) {
    int blocks = 0;
    for (const GemvPlan& plan : plans)
      blocks += plan.instances * ceil_div(plan.tiles, tiles_within(plan, budget));
    return blocks;
  };
  int64_t too_little = 0;
  int64_t enough = int64_t{1} << 32;
  const int room = round_up(blocks_at(enough), sm_count);
  while (enough - too_little > 1) {
    const int64_t middle = (too_little + enough) / 2;
    (blocks_at(middle) <= room ? enough : too_little) = middle;
  }
  return enough;
}

// Keeps the tiles of a block, which decide the order of its sums, and takes the tokens that then
// fit.
GemvPlan plan_with_tiles(const Device& device, const Gemv& matmul, int block_tiles) {
  for (int batch = std::min(matmul.rows.maximum, kGemvTokens);; batch /= 2) {
    GemvPlan plan = begin_plan(device, matmul, batch);
    const bool fits = finish_plan(plan, block_tiles) <= max_x_bytes(device) + kMaxSumBytes;
    if (fits || batch == 1) return plan;
  }
}

}  // namespace

int gemv_passes(const Device& device, const Gemv& matmul) {
  const GemvPlan plan = begin_plan(device, matmul);
  const Floats& x = matmul.input.x;
  const bool is_aligned = matmul.output.weight.columns % 8 == 0 && x.stride % 4 == 0 &&
                          reinterpret_cast<uintptr_t>(x.data) % 16 == 0;
  const bool fits = plan.streams <= kGemvWarps && plan.sums_at <= max_x_bytes(device);
  return is_aligned && fits ? plan.batches.value : 0;
}

void enqueue(Queue& queue, const Gemvs& task) {
  const std::span<const Gemv> matmuls = task.matmuls;
  GemvLaunch all = {.lead_bytes = kGemvLeadBytes};
  const std::span<GemvPlan> plans(all.plans, matmuls.size());
  for (size_t i = 0; i < plans.size(); ++i) {
    Gemv planned = matmuls[i];
    if (planned.is_invariant) planned.rows.maximum = 1;
    plans[i] = begin_plan(queue.device, planned);
  }
  if (plans[0].is_sorted())
    return enqueue(queue, all, queue.device.sm_count, plans[0].sums_at + kMaxSumBytes);
  const int64_t budget = block_budget(plans, queue.device.sm_count);
  int blocks = 0;
  int shared_bytes = 0;
  for (size_t i = 0; i < plans.size(); ++i) {
    const int block_tiles = tiles_within(plans[i], budget);
    if (matmuls[i].is_invariant) plans[i] = plan_with_tiles(queue.device, matmuls[i], block_tiles);
    shared_bytes = std::max(shared_bytes, finish_plan(plans[i], block_tiles));
    blocks += plans[i].instances * plans[i].instance_blocks.value;
    all.block_ends[i] = blocks;
  }
  enqueue(queue, all, blocks, shared_bytes);
}

}  // namespace hf2q::cuda
