// Tasks that copy or combine the channels of each row.
#include "backends/cpu/tasks/tasks.h"

namespace hf2q::cpu {

Action prepare(const LayerNorm& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    machine.kernels.layer_norm(machine.row(op.x, row), op.weight.values().data(),
                               op.bias.values().data(), op.epsilon, out, op.out.width);
  });
}

Action prepare(const L2Clip& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const Kernels& kernels = machine.kernels;
    const float* x = machine.row(op.x, row);
    if (op.weight) {
      kernels.gate({Activation::kIdentity}, x, op.weight.values().data(), out, op.x.width);
      x = out;
    }
    const float sharpness = op.log_scale.at(machine.step().index(row));
    for (int first = 0; first < op.x.width; first += op.width) {
      const float length = std::sqrt(kernels.dot(x + first, x + first, op.width));
      const float shrink = std::min(op.limit / (length + L2Clip::kEpsilon), 1.0F);
      kernels.scale_add(x + first, shrink * sharpness, nullptr, out + first, op.width);
    }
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

// The result's row first holds a heap of the largest so far.
Action prepare(const KeepLargest& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const float* const x = machine.row(op.x, row);
    const float least =
        std::partial_sort_copy(x, x + op.x.width, out, out + op.count, std::greater())[-1];
    std::transform(x, x + op.x.width, out,
                   [least](float value) { return value < least ? kExcludedLogit : value; });
  });
}

Action prepare(const PlaceChannels& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const float* const x = machine.row(op.x, row);
    std::ranges::transform(op.sources.values(), out, [x](float source) {
      return source < 0 ? kExcludedLogit : x[static_cast<int>(source)];
    });
  });
}

Action prepare(const BlockConv& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const Step& step = machine.step();
    const int taps = std::min(op.taps(), row - step.chunks[step.chunk_of_row[row]].first_row + 1);
    const int group = op.group();
    const float* filter = op.filter.values().data();
    const float* gains = machine.row(op.gains, row);
    std::fill_n(out, op.out.width, 0.0F);
    for (int tap = 0; tap < taps; ++tap, filter += op.out.width) {
      const float* const x = machine.row(op.x, row - tap);
      for (int first = 0; first < op.out.width; first += group, ++gains) {
        for (int i = first; i < first + group; ++i) out[i] += (filter[i] + *gains) * x[i];
      }
    }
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

Action prepare(const Blend& op, Machine& machine) {
  return [&, scratch = machine.claim_per_worker<float>(op.x.width)] {
    machine.for_rows(machine.rows(op.out), op.x.width, [&](int row, int worker) {
      const Kernels& kernels = machine.kernels;
      const int width = op.x.width;
      const float* const x = machine.row(op.x, row);
      float* const term = scratch.get(worker);
      float* const out = machine.row(op.out, row);
      kernels.gate({Activation::kTanh}, machine.row(op.forget, row), x, term, width);
      kernels.scale_add(term, -1, x, out, width);
      kernels.gate({Activation::kTanh}, machine.row(op.gain, row), machine.row(op.message, row),
                   term, width);
      kernels.scale_add(term, 1, out, out, width);
    });
  };
}

}  // namespace hf2q::cpu
