// Kernels for the matrices that stay in host memory.
#include "backends/cuda/kernels/common.cuh"
#include "backends/cuda/kernels/offload.h"
#include "backends/cuda/kernels/weights.h"

namespace hf2q::cuda {
namespace {

constexpr int kHandoffThreads = 256;

__global__ void hand_off(const __grid_constant__ Handoff task) {
  let_next_kernel_start();
  const int row = blockIdx.x;
  const int index = blockIdx.y * kHandoffThreads + threadIdx.x;
  const int rows = *task.rows.actual;
  await_inputs();
  if (row >= rows) return;
  if (row == 0 && index == 0) *task.host.rows = rows;
  if (index < task.width) task.host.x[int64_t{row} * task.width + index] = task.x.row(row)[index];
  const Choices& choices = task.choices;
  if (index >= choices.top_k) return;
  const int pair = row * choices.top_k + index;
  const int chosen = choices.ids.row(row)[index];
  const int slot = task.slots != nullptr ? __ldcv(task.slot_of_expert + chosen) : -1;
  task.host.ids[pair] = slot >= 0 ? ~chosen : chosen;
  if (choices.weights) task.host.weights[pair] = choices.weights.row(row)[index];
  if (task.slots != nullptr) task.slots[pair] = slot >= 0 ? slot : task.empty_slot;
}

__global__ void post_call(const Posting task) {
  let_next_kernel_start();
  await_inputs();
  task.mailbox->function = task.function;
  task.mailbox->argument = task.argument;
  __threadfence_system();
  __stwt(&task.mailbox->state, Mailbox::kPosted);
}

__global__ void watch_call(const Watching task) {
  let_next_kernel_start();
  await_inputs();
  const volatile uint32_t& state = task.mailbox->state;
  while (state != Mailbox::kAnswered) continue;
  __threadfence_system();
}

}  // namespace

void enqueue(Queue& queue, const Handoff& task) {
  const int threads = std::max(task.width, task.choices.top_k);
  launch(queue, hand_off, dim3(task.rows.maximum, ceil_div(threads, kHandoffThreads)),
         kHandoffThreads, 0, task);
}

// Other kernels read weights before they await their inputs.
void enqueue(Queue& queue, const Arrangement& task) {
  const Weights& layout = task.layout;
  enqueue(queue,
          Reordering{.rows = task.rows,
                     .row_bytes = static_cast<int>(stored_bytes(layout.type, layout.columns)),
                     .block_size = info(layout.type).block_size,
                     .block_bytes = info(layout.type).block_bytes,
                     .tiles = task.count * layout.tiles(),
                     .type = layout.type,
                     .columns = layout.columns,
                     .out = task.out});
  queue.ends_with_kernel = false;
}

void enqueue(Queue& queue, const Posting& task) { launch(queue, post_call, 1, 1, 0, task); }
void enqueue(Queue& queue, const Watching& task) { launch(queue, watch_call, 1, 1, 0, task); }

}  // namespace hf2q::cuda
