#include "backends/cuda/kernels/attention/attention_splits.cuh"

namespace hf2q::cuda {
namespace {

int max_key_tiles(const AttentionKernel& kernel, const Attention& task) {
  int tiles = 0;
  for (const KeySource& source : task.sources) {
    if (!source.keys) continue;
    const int visible = std::min(task.context / source.keys.tokens_per_row, source.keys.window);
    const int keys = source.selected ? source.max_selected : visible;
    tiles += ceil_div(keys, kernel.tile_keys);
    if (kernel.aligns_windows && visible == source.keys.window) ++tiles;
  }
  return tiles;
}

}  // namespace

AttentionPlan plan_attention(const Device& device, const AttentionKernel& kernel,
                             const Attention& task) {
  AttentionLaunch all = {task};
  all.block_heads = Divisor(std::min(task.group, kernel.rows));
  all.group_blocks = Divisor(ceil_div(task.group, all.block_heads.value));
  all.block_tokens =
      task.selects() ? 1 : std::min(kernel.rows / all.block_heads, task.longest_span);
  all.window_alignment = kernel.aligns_windows ? kernel.tile_keys : 1;

  dim3 grid(all.head_blocks(), ceil_div(task.longest_span, all.block_tokens),
            task.span_count.maximum);
  const int query_tiles = grid.x * grid.y * (task.is_invariant ? 1 : grid.z);
  const int resident = device.blocks_per_sm(kernel.shared_bytes, kernel.blocks_per_sm);
  const int wanted = resident * device.sm_count / query_tiles;
  const int splits =
      std::max(std::min({wanted, max_key_tiles(kernel, task), kMaxAttentionSplits}), 1);
  all.splits = Divisor(splits);
  all.max_joiners = device.sm_count;
  all.row_quads = Divisor(task.value_dim / 4);

  grid.x *= splits;
  return {all, grid};
}

void enqueue(Queue& queue, const AttentionKernel& kernel, const Attention& task) {
  const AttentionPlan plan = plan_attention(queue.device, kernel, task);
  launch(queue, kernel.function, plan.grid, kernel.threads, kernel.shared_bytes, plan.launch);
}

}  // namespace hf2q::cuda
