// Tasks that take rows from the step, reduce them to its outputs, and hand them back.
#include "backends/cpu/tasks/tasks.h"

namespace hf2q::cpu {

Action prepare(const TokenNumber& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    *out = static_cast<float>(machine.step().tokens[row] + 1);
  });
}

Action prepare(const Supplied& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    if (const float* const supplied = machine.step().supplied_for(row)) {
      std::copy_n(supplied + op.first_channel, op.out.width, out);
    } else if (op.fallback) {
      std::copy_n(machine.row(op.fallback, row), op.out.width, out);
    } else {
      std::fill_n(out, op.out.width, 0.0F);
    }
  });
}

Action prepare(const Emit& op, Machine& machine) {
  return [&] {
    if (!machine.step().keep_features) return;
    machine.for_rows(machine.rows(op.x), op.x.width, [&](int row, int /*worker*/) {
      std::copy_n(machine.row(op.x, row), op.x.width,
                  machine.features().row(row) + op.first_channel);
    });
  };
}

Action prepare(const GatherOutputs& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    std::copy_n(machine.row(op.x, machine.step().output_rows[row]), op.out.width, out);
  });
}

Action prepare(const AverageRows& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int output, float* out) {
    const int first = machine.step().first_averaged_row(output);
    const int end = machine.step().output_rows[output] + 1;
    const float share = 1 / static_cast<float>(end - first);
    for (int row = first; row < end; ++row) {
      machine.kernels.scale_add(machine.row(op.x, row), share, row == first ? nullptr : out, out,
                                op.out.width);
    }
  });
}

Action prepare(const JoinRows& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int output, float* out) {
    const int end = machine.step().output_rows[output] + 1;
    for (int row = end - op.count; row < end; ++row) {
      out = std::copy_n(machine.row(op.x, row), op.x.width, out);
    }
  });
}

}  // namespace hf2q::cpu
