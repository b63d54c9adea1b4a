// Ops on several residual streams.
#include "backends/reference/maths.h"
#include "backends/reference/ops.h"

namespace hf2q::reference {
namespace {

// Divides each line of a square matrix by its sum + epsilon. Lines are `line_step` apart, and their
// entries `entry_step`.
void normalize_lines(Floats matrix, int size, int line_step, int entry_step, float epsilon) {
  for (int line = 0; line < size; ++line) {
    float sum = 0;
    for (int i = 0; i < size; ++i) sum += matrix[line * line_step + i * entry_step];
    for (int i = 0; i < size; ++i) matrix[line * line_step + i * entry_step] /= sum + epsilon;
  }
}

void sinkhorn(const HyperSplit& op, Floats matrix) {
  const int size = op.count;
  for (int row = 0; row < size; ++row) softmax(part(matrix, row, size));
  for (float& entry : matrix) entry += op.epsilon;
  normalize_lines(matrix, size, 1, size, op.epsilon);
  for (int iteration = 1; iteration < op.iterations; ++iteration) {
    normalize_lines(matrix, size, size, 1, op.epsilon);
    normalize_lines(matrix, size, 1, size, op.epsilon);
  }
}

}  // namespace

void run(const HyperSplit& op, Machine& machine) {
  const int count = op.count;
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const auto logit = [&](int i) {
      const float scale = op.scale.values()[std::min(i / count, 2)];
      return scale * machine.row(op.logits, row)[i] + op.base.values()[i];
    };
    const Floats out = machine.row(op.out, row);
    clear(out);
    for (int i = 0; i < count; ++i) {
      add_scaled(out, sigmoid(logit(i)) + op.epsilon,
                 part(machine.row(op.streams, row), i, op.out.width));
    }
    if (!op.mixing) continue;
    const Floats mixing = machine.row(op.mixing, row);
    for (int i = 0; i < count; ++i) mixing[i] = 2 * sigmoid(logit(count + i));
    for (int i = count; i < op.mixing.width; ++i) mixing[i] = logit(count + i);
    sinkhorn(op, mixing.subspan(count));
  }
}

void run(const HyperMerge& op, Machine& machine) {
  const int width = op.x.width;
  const int count = op.streams.width / width;
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const ConstFloats mixing = machine.row(op.mixing, row);
    for (int to = 0; to < count; ++to) {
      const Floats out = part(machine.row(op.out, row), to, width);
      clear(out);
      add_scaled(out, mixing[to], machine.row(op.x, row));
      for (int from = 0; from < count; ++from) {
        add_scaled(out, mixing[count + from * count + to],
                   part(machine.row(op.streams, row), from, width));
      }
    }
  }
}

void run(const GatedRead& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const Floats out = machine.row(op.out, row);
    clear(out);
    for (int i = 0; i < op.streams.width; ++i) {
      out[i % op.out.width] +=
          sigmoid(machine.row(op.gates, row)[i]) * machine.row(op.streams, row)[i];
    }
  }
}

void run(const GatedWrite& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const Floats out = machine.row(op.out, row);
    op.streams ? copy(machine.row(op.streams, row), out) : clear(out);
    for (int k = 0; k < op.gates.width; ++k) {
      add_scaled(part(out, k, op.x.width), op.gain * sigmoid(machine.row(op.gates, row)[k]),
                 machine.row(op.x, row));
    }
  }
}

void run(const StreamScore& op, Machine& machine) {
  const int width = op.stream_width();
  for (int row = 0; row < machine.rows(op.out); ++row) {
    for (int k = 0; k < op.out.width; ++k) {
      const float score = dot(part(machine.row(op.keys, row), k, width),
                              part(machine.row(op.queries, row), k, width)) /
                          std::sqrt(static_cast<float>(width));
      const float size = std::sqrt(std::max(std::abs(score), StreamScore::kLeastScore));
      machine.row(op.out, row)[k] = score == 0 ? 0 : std::copysign(size, score);
    }
  }
}

void run(const DepthAttend& op, Machine& machine) {
  const int width = op.width();
  for (int row = 0; row < machine.rows(op.out); ++row) {
    std::vector<std::vector<float>> sources(op.sources(), std::vector<float>(width));
    for (int s = 0; s < op.sources(); ++s) {
      const ConstFloats x = machine.row(op.source(s), row);
      add_scaled(sources[s], 1 / std::sqrt(dot(x, x) / static_cast<float>(width) + op.epsilon), x);
    }
    for (int q = 0; q < op.out.width / width; ++q) {
      std::vector<float> weights(op.sources());
      for (int s = 0; s < op.sources(); ++s) {
        weights[s] = dot(part(op.queries.values(), q, width), sources[s]) /
                     std::sqrt(static_cast<float>(width));
      }
      softmax(weights);
      const Floats out = part(machine.row(op.out, row), q, width);
      clear(out);
      for (int s = 0; s < op.sources(); ++s) add_scaled(out, weights[s], sources[s]);
    }
  }
}

}  // namespace hf2q::reference
