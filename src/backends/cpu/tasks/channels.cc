// Tasks that copy or combine the channels of each row.
#include "backends/cpu/tasks/tasks.h"

namespace hf2q::cpu {
namespace {

void apply_sigmoid(const Kernels& kernels, float* x, int count) {
  kernels.gate({.activation = Activation::kSigmoid}, x, nullptr, x, count);
}

// Makes a square matrix of logits nearly doubly stochastic.
void sinkhorn(const Kernels& kernels, const HyperSplit& op, float* matrix) {
  const int size = op.count;
  const auto divide_by_sums = [&](bool of_rows) {
    for (int line = 0; line < size; ++line) {
      const auto entry = [&](int i) -> float& {
        return matrix[of_rows ? line * size + i : i * size + line];
      };
      float sum = 0;
      for (int i = 0; i < size; ++i) sum += entry(i);
      for (int i = 0; i < size; ++i) entry(i) /= sum + op.epsilon;
    }
  };
  for (int row = 0; row < size; ++row) kernels.softmax(matrix + row * size, size);
  for (int i = 0; i < size * size; ++i) matrix[i] += op.epsilon;
  for (int pass = 1; pass < 2 * std::max(op.iterations, 1); ++pass) divide_by_sums(pass % 2 == 0);
}

}  // namespace

Action prepare(const LayerNorm& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    machine.kernels.layer_norm(machine.row(op.x, row), op.weight.values().data(),
                               op.bias.values().data(), op.epsilon, out, op.out.width);
  });
}

Action prepare(const Standardize& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const float* const x = machine.row(op.x, row);
    const std::span<const float> means = op.mean.values();
    const std::span<const float> scales = op.scale.values();
    for (int i = 0; i < op.out.width; ++i) out[i] = (x[i] - means[i]) * scales[i];
  });
}

Action prepare(const Repeat& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    for (int first = 0; first < op.out.width; first += op.x.width) {
      std::copy_n(machine.row(op.x, row), op.x.width, out + first);
    }
  });
}

Action prepare(const Concatenate& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    for (int run = 0; run < op.runs; ++run) {
      for (const Value* side : {&op.left, &op.right}) {
        const int width = side->width / op.runs;
        out = std::copy_n(machine.row(*side, row) + run * width, width, out);
      }
    }
  });
}

Action prepare(const SoftCap& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    machine.kernels.soft_cap(machine.row(op.x, row), op.cap, out, op.out.width);
  });
}

Action prepare(const Clamp& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const float* const x = machine.row(op.x, row);
    std::transform(x, x + op.out.width, out,
                   [lowest = op.lowest, highest = op.highest](float value) {
                     return std::min(std::max(value, lowest), highest);
                   });
  });
}

Action prepare(const Activate& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    machine.kernels.gate({op.activation}, machine.row(op.x, row), nullptr, out, op.out.width);
  });
}

Action prepare(const GatedActivate& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const float* gate = machine.row(op.gate, row);
    if (op.gate.width == 1) {
      std::fill_n(out, op.out.width, gate[0]);
      gate = out;
    }
    machine.kernels.gate(op.gating, gate, machine.row(op.up, row), out, op.out.width);
  });
}

Action prepare(const HyperSplit& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const Kernels& kernels = machine.kernels;
    const std::span<const float> scales = op.scale.values();
    const std::span<const float> bases = op.base.values();
    const float* const logits = machine.row(op.logits, row);
    const int width = op.out.width;
    for (int i = 0; i < op.count; ++i) {
      float share = scales[0] * logits[i] + bases[i];
      apply_sigmoid(kernels, &share, 1);
      const float* const stream = machine.row(op.streams, row) + i * width;
      kernels.scale_add(stream, share + op.epsilon, i == 0 ? nullptr : out, out, width);
    }
    if (!op.mixing) return;
    float* const mixing = machine.row(op.mixing, row);
    for (int i = 0; i < op.mixing.width; ++i) {
      mixing[i] = scales[i < op.count ? 1 : 2] * logits[op.count + i] + bases[op.count + i];
    }
    apply_sigmoid(kernels, mixing, op.count);
    kernels.scale_add(mixing, 2, nullptr, mixing, op.count);
    sinkhorn(kernels, op, mixing + op.count);
  });
}

Action prepare(const HyperMerge& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* streams_out) {
    const int width = op.x.width;
    const int count = op.streams.width / width;
    const float* const post = machine.row(op.mixing, row);
    const float* const matrix = post + count;
    for (int k = 0; k < count; ++k) {
      float* const out = streams_out + k * width;
      machine.kernels.scale_add(machine.row(op.x, row), post[k], nullptr, out, width);
      for (int j = 0; j < count; ++j) {
        const float* const stream = machine.row(op.streams, row) + j * width;
        machine.kernels.scale_add(stream, matrix[j * count + k], out, out, width);
      }
    }
  });
}

}  // namespace hf2q::cpu
