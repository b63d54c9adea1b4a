// Tasks that read and write several residual streams.
#include <array>
#include <cmath>
#include <numeric>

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

Action prepare(const GatedRead& op, Machine& machine) {
  const int width = op.out.width;
  return [&, width, gated = machine.claim_per_worker<float>(op.streams.width)] {
    machine.for_rows(machine.rows(op.out), op.streams.width, [&](int row, int worker) {
      float* const all = gated.get(worker);
      float* const out = machine.row(op.out, row);
      machine.kernels.gate({Activation::kSigmoid}, machine.row(op.gates, row),
                           machine.row(op.streams, row), all, op.streams.width);
      for (int first = 0; first < op.streams.width; first += width) {
        machine.kernels.scale_add(all + first, 1, first == 0 ? nullptr : out, out, width);
      }
    });
  };
}

Action prepare(const GatedWrite& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const int width = op.x.width;
    for (int k = 0; k < op.gates.width; ++k) {
      float share = machine.row(op.gates, row)[k];
      apply_sigmoid(machine.kernels, &share, 1);
      const float* const stream = op.streams ? machine.row(op.streams, row) + k * width : nullptr;
      machine.kernels.scale_add(machine.row(op.x, row), op.gain * share, stream, out + k * width,
                                width);
    }
  });
}

Action prepare(const StreamScore& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const int width = op.stream_width();
    for (int k = 0; k < op.out.width; ++k) {
      const float* const key = machine.row(op.keys, row) + k * width;
      const float score =
          std::transform_reduce(key, key + width, machine.row(op.queries, row) + k * width, 0.0F) /
          std::sqrt(static_cast<float>(width));
      const float size = std::sqrt(std::max(std::abs(score), StreamScore::kLeastScore));
      out[k] = score == 0 ? 0 : std::copysign(size, score);
    }
  });
}

Action prepare(const DepthAttend& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const Kernels& kernels = machine.kernels;
    const int width = op.width();
    const auto source = [&](int s) { return machine.row(op.source(s), row); };
    std::array<float, DepthAttend::kMaxSources> scales = {};
    std::array<float, DepthAttend::kMaxSources> weights = {};
    for (int s = 0; s < op.sources(); ++s) {
      const float squares = kernels.dot(source(s), source(s), width);
      scales[s] = 1 / std::sqrt(squares / static_cast<float>(width) + op.epsilon);
    }
    for (int first = 0; first < op.out.width; first += width) {
      for (int s = 0; s < op.sources(); ++s) {
        weights[s] = kernels.dot(&op.queries.values()[first], source(s), width) * scales[s] /
                     std::sqrt(static_cast<float>(width));
      }
      kernels.softmax(weights.data(), op.sources());
      for (int s = 0; s < op.sources(); ++s) {
        kernels.scale_add(source(s), weights[s] * scales[s], s == 0 ? nullptr : out + first,
                          out + first, width);
      }
    }
  });
}

}  // namespace hf2q::cpu
