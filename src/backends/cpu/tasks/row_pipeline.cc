// The fused row-wise ops. Each row is copied to where it ends up, and changed there.
#include <cmath>

#include "backends/cpu/tasks/tasks.h"
#include "quant/small_float.h"

namespace hf2q::cpu {
namespace {

void gather(const Pick& op, const float* x, std::span<float> out) {
  for (size_t run = 0; run < out.size() / op.width; ++run) {
    std::copy_n(x + run * op.period + op.offset, op.width, &out[run * op.width]);
  }
}

void join(const RowPipeline& task, const Machine& machine, int row, float* out) {
  const Tail& tail = *task.tail;
  const int width = task.x.width / tail.runs;
  for (int run = 0; run < tail.runs; ++run) {
    out = std::copy_n(machine.row(task.x, row) + run * width, width, out);
    out = std::copy_n(machine.row(tail.x, row) + run * tail.period, tail.width, out);
  }
}

void normalize(const Kernels& kernels, const RmsNorm& op, std::span<float> x) {
  for (size_t first = 0; first < x.size(); first += op.width) {
    kernels.normalize(&x[first], op.weights_from(static_cast<int>(first)), op.epsilon, &x[first],
                      op.width);
  }
}

// `tables` has room for four values for each frequency.
void rotate(const Kernels& kernels, const Rope& op, const Step& step, int row, float* tables,
            std::span<float> x) {
  const std::span<const float> frequencies = op.frequencies.values();
  const std::span<const float> axes = op.axes.values();
  const auto pairs = static_cast<int>(frequencies.size());
  float* const cosines = tables;
  float* const sines = tables + 2 * pairs;
  const float magnitude = op.magnitude * op.temperature.at(step.position(row, 0));
  for (int i = 0; i < pairs; ++i) {
    const int position = step.position(row, axes.empty() ? 0 : static_cast<int>(axes[i]));
    const float angle = static_cast<float>(position + op.position_offset) * frequencies[i];
    const int first = op.pairing == Pairing::kAdjacent ? 2 * i : i;
    const int second = op.pairing == Pairing::kAdjacent ? 2 * i + 1 : i + pairs;
    cosines[first] = cosines[second] = magnitude * std::cos(angle);
    sines[second] = magnitude * std::sin(angle);
    sines[first] = -sines[second];
  }
  for (size_t head = 0; head < x.size(); head += op.head_dim) {
    kernels.rotate(&x[head + op.first_channel], cosines, sines, op.pairing, pairs);
  }
}

void round_block(bool is_e4m3, std::span<float> block) {
  const float largest = is_e4m3 ? kLargestE4M3 : kLargestE2M1;
  float peak = is_e4m3 ? 1e-4F : kLargestE2M1 * 0x1p-126F;
  for (const float value : block) peak = std::max(peak, std::abs(value));
  const float scale = e8m0_to_float(float_to_e8m0_up(peak / largest));
  const float inverse = 1 / scale;
  for (float& value : block) {
    value = scale * (is_e4m3 ? e4m3_to_float(float_to_e4m3(value * inverse))
                             : e2m1_to_float(float_to_e2m1(value * inverse)));
  }
}

void round_off(const Round& op, std::span<float> x) {
  for (size_t period = 0; period < x.size(); period += op.period) {
    for (int first = 0; first < op.width; first += op.block) {
      round_block(op.format == SmallFloat::kE4M3, x.subspan(period + first, op.block));
    }
  }
}

void apply(const RowPipeline& task, const Machine& machine, int row, float* rope_tables,
           std::span<float> x) {
  const Kernels& kernels = machine.kernels;
  if (task.pick) {
    gather(*task.pick, machine.row(task.x, row), x);
  } else if (task.tail) {
    join(task, machine, row, x.data());
  } else {
    std::copy_n(machine.row(task.x, row), x.size(), x.data());
  }
  if (task.norm) normalize(kernels, *task.norm, x.first(task.norm->x.width));
  if (task.rope) rotate(kernels, *task.rope, machine.step(), row, rope_tables, x);
  if (task.hadamard) kernels.hadamard(x.data(), task.hadamard->width, task.width());
  if (task.round) round_off(*task.round, x);
  if (task.gate) {
    kernels.gate(task.gating, machine.row(task.gate, row), x.data(), x.data(), task.width());
  }
  if (task.addend) {
    kernels.scale_add(x.data(), 1, machine.row(task.addend, row), x.data(), task.width());
  }
  if (task.factor != 1) kernels.scale_add(x.data(), task.factor, nullptr, x.data(), task.width());
}

}  // namespace

Action prepare(const RowPipeline& task, Machine& machine) {
  const auto unstored = machine.claim_per_worker<float>(task.width());
  const auto tables =
      machine.claim_per_worker<float>(task.rope ? 4 * task.rope->frequencies.size() : 0);
  return [&, unstored, tables] {
    machine.for_rows(machine.rows(task.x), task.width(), [&](int row, int worker) {
      float* const x = task.out ? machine.row(task.out, row) : unstored.get(worker);
      apply(task, machine, row, tables.get(worker), std::span(x, task.width()));
      if (task.rows) machine.pool(task.rows).store(machine.kernels, machine.step(), row, x);
    });
  };
}

}  // namespace hf2q::cpu
