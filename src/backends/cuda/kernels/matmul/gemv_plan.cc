#include "backends/cuda/kernels/matmul/gemv_plan.h"

#include <algorithm>
#include <vector>

#include "backends/cuda/kernels/limits.h"

namespace hf2q::cuda {
namespace {

constexpr int kSumBytes = kTileRows * sizeof(float);  // of one warp, for a tile and a token
constexpr int kMaxSums = 384;
constexpr int kStaticBytes = 2 << 10;
constexpr int64_t kUnlimitedCost = int64_t{1} << 32;

// A block with several tiles has no more parts than this, since each needs room for a step of x in
// both buffers.
constexpr int kMaxSharedParts = 8;

// The warps that have room for one stage of weights, beside the least that x can do with.
int max_warps(const Device& device, const GemvPlan& plan) {
  const int room = device.shared_bytes - kStaticBytes - kMaxSums * kSumBytes;
  const int fitting = plan.is_dense()
                          ? room / (plan.ring.stage_bytes + 2 * plan.x_row_bytes)
                          : (room - plan.steps.value * plan.x_step_bytes()) / plan.ring.stage_bytes;
  return std::min(fitting, kGemvWarps);
}

void set_batch(GemvPlan& plan, int tokens) {
  plan.x_rows = plan.tokens = tokens;
  plan.inner_count = Divisor(ceil_div(plan.rows.maximum, tokens));
  plan.instances = plan.groups * plan.inner_count.value;
  plan.first_out_row = plan.first_token = {.inner = tokens};
  plan.first_x = {plan.input.group_stride, tokens * plan.input.x.stride};
}

// As many as a block can take, unless the matrix is so small that smaller batches spread the work.
int batch_tokens(const Device& device, const GemvPlan& plan) {
  int tokens = std::min(plan.rows.maximum, kGemvTokens);
  const auto blocks_at = [&](int batch) {
    return plan.groups * plan.tiles * ceil_div(plan.rows.maximum, batch);
  };
  while (tokens > 1 && 2 * blocks_at(tokens / 2) <= device.sm_count) tokens /= 2;
  return tokens;
}

// All but what depends on the number of tiles in a block.
GemvPlan begin_plan(const Device& device, const Gemv& matmul) {
  const MatmulOutput& output = matmul.output;
  GemvPlan plan = {matmul};
  plan.streams = Divisor(output.up ? 2 : 1);
  plan.tiles = output.weight.tiles();
  plan.units = output.weight.units();
  plan.steps = Divisor(steps_of(output.weight));
  plan.x_row_bytes = int{sizeof(StepStatistics)} + (output.has_f32() ? 4 : 2) * kStepColumns;
  plan.ring.stage_bytes = fetch_bytes(output);
  if (plan.is_dense()) {
    plan.group_rows = output.weight.rows;
    set_batch(plan, batch_tokens(device, plan));
    return plan;
  }

  const int top_k = matmul.choices.top_k;
  plan.first_token = {.outer = 1};
  plan.first_id = {matmul.choices.ids.stride, 1};
  if (plan.has_x_per_stream()) {
    plan.streams = Divisor(top_k);
    plan.x_rows = top_k;
  } else {
    plan.inner_count = Divisor(top_k);
  }
  plan.instances = matmul.rows.maximum * plan.inner_count.value;
  plan.first_out_row = {plan.inner_count.value, 1};
  plan.first_x = {.outer = plan.x_rows * matmul.input.x.stride};
  return plan;
}

// A unit costs its bytes or its instructions, whichever take longer: those of a 4-bit type tie.
int64_t tile_cost(const GemvPlan& plan) {
  const int unit_cost =
      std::max(plan.output.weight.unit_bytes, layout_of(DType::kQ4_K).unit_bytes());
  return int64_t{plan.streams.value} * plan.units * unit_cost;
}

int tiles_within(const GemvPlan& plan, int64_t budget) {
  const int most = std::min(kMaxSums / (plan.team_warps() * plan.tokens), plan.tiles);
  return static_cast<int>(std::clamp<int64_t>(budget / tile_cost(plan), 1, std::max(most, 1)));
}

int blocks_within(std::span<const GemvPlan> plans, int64_t budget) {
  int blocks = 0;
  for (const GemvPlan& plan : plans)
    blocks += plan.instances * ceil_div(plan.tiles, tiles_within(plan, budget));
  return blocks;
}

int64_t least_budget(std::span<const GemvPlan> plans, int blocks) {
  int64_t too_little = 0;
  int64_t enough = kUnlimitedCost;
  while (enough - too_little > 1) {
    const int64_t middle = (too_little + enough) / 2;
    (blocks_within(plans, middle) <= blocks ? enough : too_little) = middle;
  }
  return enough;
}

// Gives the blocks the least cost at which they fill the device a whole number of times. Long
// blocks that would leave SMs idle take one more wave than they must.
void share_out_tiles(std::span<GemvPlan> plans, int sm_count) {
  const int waves = ceil_div(blocks_within(plans, kUnlimitedCost), sm_count);
  const int64_t longer = least_budget(plans, waves * sm_count);
  int64_t shorter = least_budget(plans, (waves + 1) * sm_count);
  for (const GemvPlan& plan : plans) shorter = std::max(shorter, tile_cost(plan));
  const bool adds_wave = (waves + 1) * shorter + kGemvWaveCost < waves * longer;
  const int64_t budget = adds_wave ? shorter : longer;
  for (GemvPlan& plan : plans) {
    plan.block_tiles = Divisor(tiles_within(plan, budget));
    plan.instance_blocks = Divisor(ceil_div(plan.tiles, plan.block_tiles.value));
  }
}

// Warps that a block's tiles would leave idle share their columns.
void cut_into_parts(const Device& device, GemvPlan& plan) {
  const int whole_tiles = plan.block_tiles.value * plan.streams.value;
  const int most = whole_tiles == 1 ? kGemvWarps : kMaxSharedParts;
  const int parts = std::clamp(max_warps(device, plan) / whole_tiles, 1, most);
  plan.part_steps = Divisor(ceil_div(plan.steps.value, parts));
  plan.parts = Divisor(ceil_div(plan.steps.value, plan.part_steps.value));
}

// Chooses the teams and places everything in shared memory. Returns the bytes that it takes.
int lay_out(const Device& device, GemvPlan& plan, std::byte* staging) {
  const int tiles = plan.block_tiles.value;
  plan.teams = ceil_div(tiles, ceil_div(tiles, max_warps(device, plan) / plan.team_warps()));
  const int warps = plan.teams * plan.team_warps();
  const int sum_bytes = tiles * plan.team_warps() * plan.tokens * kSumBytes;
  const int room =
      std::min(device.shared_bytes, kOverlappingSharedBytes) - kStaticBytes - sum_bytes;

  int x_bytes = plan.steps.value * plan.x_step_bytes();
  plan.ring.stages = 1;
  const bool is_staged = plan.is_dense() && (plan.tokens > kMaxUnstagedTokens ||
                                             x_bytes + plan.ring.bytes(warps) > room);
  plan.staged = is_staged ? staging : nullptr;
  plan.x_step_stride = (is_staged ? plan.parts.value : 1) * plan.x_step_bytes();
  plan.x_part_stride = (is_staged ? 1 : plan.part_steps.value) * plan.x_step_bytes();
  plan.phase_steps = plan.part_steps.value;
  if (is_staged) {
    const int fitting = (room - plan.ring.bytes(warps)) / (2 * plan.x_step_stride);
    const int half = ceil_div(plan.part_steps.value, 2);
    plan.phase_steps = std::clamp(fitting, 1, half);
    x_bytes = std::min(2 * plan.phase_steps, plan.part_steps.value) * plan.x_step_stride;
  }
  plan.phases = ceil_div(plan.part_steps.value, plan.phase_steps);
  plan.ring.deepen(warps, room - x_bytes);
  plan.sums_at = x_bytes;
  plan.ring.at = x_bytes + sum_bytes;
  return plan.ring.at + plan.ring.bytes(warps);
}

// Returns the shared memory that a block needs.
int plan_launch(const Device& device, std::span<const Gemv> matmuls, std::span<GemvPlan> plans,
                std::byte* staging) {
  const auto begin_all = [&](bool as_one_token) {
    std::vector<GemvPlan> begun;
    for (Gemv matmul : matmuls) {
      if (as_one_token && matmul.is_invariant) matmul.rows.maximum = 1;
      begun.push_back(begin_plan(device, matmul));
    }
    return begun;
  };
  std::vector<GemvPlan> models = begin_all(/*as_one_token=*/true);
  share_out_tiles(models, device.sm_count);
  std::ranges::copy(begin_all(/*as_one_token=*/false), plans.begin());
  for (size_t i = 0; i < plans.size(); ++i) {
    cut_into_parts(device, models[i]);
    plans[i].parts = models[i].parts;
    plans[i].part_steps = models[i].part_steps;
  }

  // One token always fits.
  for (;;) {
    share_out_tiles(plans, device.sm_count);
    int shared_bytes = 0;
    for (size_t i = 0; i < plans.size(); ++i) {
      const int bytes = lay_out(device, plans[i], staging + i * kMaxStagedBytes);
      if (bytes + kStaticBytes > device.shared_bytes) set_batch(plans[i], plans[i].tokens / 2);
      shared_bytes = std::max(shared_bytes, bytes);
    }
    if (shared_bytes + kStaticBytes <= device.shared_bytes) return shared_bytes;
  }
}

}  // namespace

int gemv_passes(const Device& device, const Gemv& matmul) {
  GemvPlan plan = begin_plan(device, matmul);
  const Floats& x = matmul.input.x;
  const bool is_aligned = matmul.output.weight.columns % 8 == 0 && x.stride % 4 == 0 &&
                          reinterpret_cast<uintptr_t>(x.data) % 16 == 0;
  if (!is_aligned || matmul.is_sorted() || max_warps(device, plan) < plan.streams.value) return 0;
  if (!plan.is_dense()) return 1;
  const int64_t staged_bytes = int64_t{plan.groups} * round_up(plan.rows.maximum, kGemvTokens) *
                               (plan.steps.value + kGemvWarps) * plan.x_row_bytes;
  return staged_bytes <= kMaxStagedBytes ? plan.inner_count.value : 0;
}

void enqueue(Queue& queue, const Gemvs& task) {
  if (task.matmuls.size() == 1 && is_thin(task.matmuls[0]))
    return enqueue_thin(queue, task.matmuls[0], task.scratch);
  GemvLaunch all;
  const std::span<GemvPlan> plans(all.plans, task.matmuls.size());
  const int shared_bytes = plan_launch(queue.device, task.matmuls, plans,
                                       reinterpret_cast<std::byte*>(task.scratch.sums));
  int blocks = 0;
  for (size_t i = 0; i < plans.size(); ++i) {
    all.block_ends[i] = blocks += plans[i].instances * plans[i].instance_blocks.value;
  }
  enqueue_staging(queue, all);
  enqueue(queue, all, blocks, shared_bytes);
}

}  // namespace hf2q::cuda
