// Ops that work on each row by itself.
#include "backends/reference/maths.h"
#include "backends/reference/ops.h"
#include "quant/small_float.h"

namespace hf2q::reference {
namespace {

// Sets each out[row][channel] to value(row, channel).
template <typename Function>
void fill(const Value& out, Machine& machine, Function value) {
  for (int row = 0; row < machine.rows(out); ++row) {
    const Floats values = machine.row(out, row);
    for (int channel = 0; channel < out.width; ++channel) values[channel] = value(row, channel);
  }
}

// Copies x to out, and lets change(row, run) work on each run of `width` channels there.
template <typename Kind, typename Function>
void change_runs(const Kind& op, int width, Machine& machine, Function change) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const Floats out = machine.row(op.out, row);
    copy(machine.row(op.x, row), out);
    for (int run = 0; run < op.out.width / width; ++run) change(row, part(out, run, width));
  }
}

void round_block(SmallFloat format, Floats block) {
  const bool is_e4m3 = format == SmallFloat::kE4M3;
  float peak = is_e4m3 ? 1e-4F : 6 * 0x1p-126F;
  for (const float value : block) peak = std::max(peak, std::abs(value));
  const double largest = is_e4m3 ? kLargestE4M3 : kLargestE2M1;
  const auto scale = static_cast<float>(std::exp2(std::ceil(std::log2(peak / largest))));
  for (float& value : block) {
    value = scale * (is_e4m3 ? e4m3_to_float(float_to_e4m3(value / scale))
                             : e2m1_to_float(float_to_e2m1(value / scale)));
  }
}

}  // namespace

void run(const RmsNorm& op, Machine& machine) {
  change_runs(op, op.width, machine, [&](int row, Floats x) {
    const float* weight =
        op.weights_from(static_cast<int>(x.data() - machine.row(op.out, row).data()));
    const float scale = 1 / std::sqrt(dot(x, x) / static_cast<float>(op.width) + op.epsilon);
    for (int i = 0; i < op.width; ++i) x[i] = x[i] * scale * (op.weight ? weight[i] : 1);
  });
}

void run(const LayerNorm& op, Machine& machine) {
  const int width = op.x.width;
  change_runs(op, width, machine, [&](int /*row*/, Floats x) {
    const auto mean = static_cast<float>(std::accumulate(x.begin(), x.end(), 0.0) / width);
    for (float& value : x) value -= mean;
    const float scale = 1 / std::sqrt(dot(x, x) / static_cast<float>(width) + op.epsilon);
    for (int i = 0; i < width; ++i) x[i] = x[i] * scale * op.weight.values()[i];
    if (op.bias) add_scaled(x, 1, op.bias.values());
  });
}

void run(const L2Clip& op, Machine& machine) {
  change_runs(op, op.width, machine, [&](int row, Floats x) {
    const auto first = x.data() - machine.row(op.out, row).data();
    for (int i = 0; op.weight && i < op.width; ++i) x[i] *= op.weight.values()[first + i];
    const float shrink = std::min(op.limit / (std::sqrt(dot(x, x)) + L2Clip::kEpsilon), 1.0F);
    for (float& value : x) value *= shrink * op.log_scale.at(machine.step().index(row));
  });
}

void run(const Standardize& op, Machine& machine) {
  fill(op.out, machine, [&](int row, int i) {
    return (machine.row(op.x, row)[i] - op.mean.values()[i]) * op.scale.values()[i];
  });
}

void run(const KeepLargest& op, Machine& machine) {
  change_runs(op, op.out.width, machine, [&](int /*row*/, Floats values) {
    std::vector<float> sorted(values.begin(), values.end());
    std::ranges::stable_sort(sorted, std::greater());
    for (float& value : values) value = value < sorted[op.count - 1] ? kExcludedLogit : value;
  });
}

void run(const PlaceChannels& op, Machine& machine) {
  fill(op.out, machine, [&](int row, int i) {
    const auto source = static_cast<int>(op.sources.values()[i]);
    return source < 0 ? kExcludedLogit : machine.row(op.x, row)[source];
  });
}

void run(const BlockConv& op, Machine& machine) {
  const Step& step = machine.step();
  fill(op.out, machine, [&](int row, int i) {
    const int first_row = step.chunks[step.chunk_of_row[row]].first_row;
    float sum = 0;
    for (int tap = 0; tap < op.taps() && row - tap >= first_row; ++tap) {
      const int at = tap * op.x.width + i;
      sum += (op.filter.values()[at] + machine.row(op.gains, row)[at / op.group()]) *
             machine.row(op.x, row - tap)[i];
    }
    return sum;
  });
}

void run(const Rope& op, Machine& machine) {
  const ConstFloats frequencies = op.frequencies.values();
  const int pairs = op.frequencies.size();
  const bool adjacent = op.pairing == Pairing::kAdjacent;
  change_runs(op, op.head_dim, machine, [&](int row, Floats head) {
    const float magnitude = op.magnitude * op.temperature.at(machine.step().position(row, 0));
    for (int i = 0; i < pairs; ++i) {
      const int axis = op.axes ? static_cast<int>(op.axes.values()[i]) : 0;
      const auto position =
          static_cast<float>(machine.step().position(row, axis) + op.position_offset);
      float& first = head[op.first_channel + (adjacent ? 2 * i : i)];
      float& second = head[op.first_channel + (adjacent ? 2 * i + 1 : i + pairs)];
      const float cosine = magnitude * std::cos(position * frequencies[i]);
      const float sine = magnitude * std::sin(position * frequencies[i]);
      const float turned = first * cosine - second * sine;
      second = first * sine + second * cosine;
      first = turned;
    }
  });
}

void run(const Pick& op, Machine& machine) {
  fill(op.out, machine, [&](int row, int i) {
    return machine.row(op.x, row)[i / op.width * op.period + op.offset + i % op.width];
  });
}

void run(const Repeat& op, Machine& machine) {
  fill(op.out, machine, [&](int row, int i) { return machine.row(op.x, row)[i % op.x.width]; });
}

void run(const Concatenate& op, Machine& machine) {
  const int left = op.left.width / op.runs;
  const int right = op.right.width / op.runs;
  fill(op.out, machine, [&](int row, int i) {
    const int run = i / (left + right);
    const int within = i % (left + right);
    return within < left ? machine.row(op.left, row)[run * left + within]
                         : machine.row(op.right, row)[run * right + within - left];
  });
}

void run(const Add& op, Machine& machine) {
  change_runs(op, op.out.width, machine,
              [&](int row, Floats x) { add_scaled(x, 1, machine.row(op.addend, row)); });
}

void run(const Scale& op, Machine& machine) {
  change_runs(op, 1, machine, [&](int /*row*/, Floats x) { x[0] *= op.factor; });
}

void run(const SoftCap& op, Machine& machine) {
  change_runs(op, 1, machine,
              [&](int /*row*/, Floats x) { x[0] = op.cap * std::tanh(x[0] / op.cap); });
}

void run(const Clamp& op, Machine& machine) {
  change_runs(op, 1, machine,
              [&](int /*row*/, Floats x) { x[0] = std::clamp(x[0], op.lowest, op.highest); });
}

void run(const Activate& op, Machine& machine) {
  change_runs(op, 1, machine, [&](int /*row*/, Floats x) { x[0] = activate(op.activation, x[0]); });
}

void run(const GatedActivate& op, Machine& machine) {
  fill(op.out, machine, [&](int row, int i) {
    return gate(op.gating, machine.row(op.gate, row)[i % op.gate.width],
                machine.row(op.up, row)[i]);
  });
}

void run(const Blend& op, Machine& machine) {
  fill(op.out, machine, [&](int row, int channel) {
    const auto at = [&](const Value& value) { return machine.row(value, row)[channel]; };
    return (1 - std::tanh(at(op.forget))) * at(op.x) + std::tanh(at(op.gain)) * at(op.message);
  });
}

void run(const Hadamard& op, Machine& machine) {
  change_runs(op, op.width, machine, [&](int /*row*/, Floats x) {
    for (int gap = 1; gap < op.width; gap *= 2) {
      for (int i = 0; i < op.width; ++i) {
        if ((i & gap) != 0) continue;
        const float difference = x[i] - x[i + gap];
        x[i] += x[i + gap];
        x[i + gap] = difference;
      }
    }
    for (float& value : x) value /= std::sqrt(static_cast<float>(op.width));
  });
}

void run(const Round& op, Machine& machine) {
  change_runs(op, op.period, machine, [&](int /*row*/, Floats x) {
    for (int i = 0; i < op.width / op.block; ++i) round_block(op.format, part(x, i, op.block));
  });
}

}  // namespace hf2q::reference
