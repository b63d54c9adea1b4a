// Ops that take rows from the step, reduce them to its outputs, and hand them back.
#include <cstring>

#include "backends/reference/maths.h"
#include "backends/reference/ops.h"

namespace hf2q::reference {

void run(const TokenNumber& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    machine.row(op.out, row)[0] = static_cast<float>(machine.step().tokens[row] + 1);
  }
}

void run(const Supplied& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const Floats out = machine.row(op.out, row);
    if (const float* supplied = machine.step().supplied_for(row)) {
      copy({supplied + op.first_channel, out.size()}, out);
    } else if (op.fallback) {
      copy(machine.row(op.fallback, row), out);
    } else {
      clear(out);
    }
  }
}

void run(const Emit& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.x); ++row) {
    const void* x = op.x.holds_indices ? static_cast<void*>(machine.index_row(op.x, row).data())
                                       : machine.row(op.x, row).data();
    std::memcpy(&machine.feature_row(row)[op.first_channel], x, sizeof(float) * op.x.width);
  }
}

void run(const GatherOutputs& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    copy(machine.row(op.x, machine.step().output_rows[row]), machine.row(op.out, row));
  }
}

void run(const AverageRows& op, Machine& machine) {
  for (int output = 0; output < machine.rows(op.out); ++output) {
    const int first = machine.step().first_averaged_row(output);
    const int end = machine.step().output_rows[output] + 1;
    for (int channel = 0; channel < op.out.width; ++channel) {
      double sum = 0;
      for (int row = first; row < end; ++row) sum += machine.row(op.x, row)[channel];
      machine.row(op.out, output)[channel] = static_cast<float>(sum / (end - first));
    }
  }
}

void run(const JoinRows& op, Machine& machine) {
  for (int output = 0; output < machine.rows(op.out); ++output) {
    const int first = machine.step().output_rows[output] + 1 - op.count;
    for (int i = 0; i < op.count; ++i) {
      copy(machine.row(op.x, first + i), part(machine.row(op.out, output), i, op.x.width));
    }
  }
}

}  // namespace hf2q::reference
