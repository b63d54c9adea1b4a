// Tasks that read stored matrices.
#include "backends/cpu/experts.h"
#include "backends/cpu/tasks/tasks.h"
#include "graph/ngrams.h"

namespace hf2q::cpu {
namespace {

class Projector {
 public:
  Projector(const Projection& task, Machine& machine)
      : task_(task),
        machine_(machine),
        period_(task.x.width / task.groups),
        normed_(machine.scratch.claim<float>(
            task.norm && !task.normed ? int64_t{machine.max_rows(task.x)} * task.x.width : 0)),
        queue_(machine, job_count(), int64_t{job_count()} * machine.max_rows(task.x)) {
    for (int group = 0; group < task.groups; ++group) {
      bytes_.emplace_back(machine, machine.max_rows(task.x),
                          takes_bytes(task) ? task.columns() : 0);
    }
  }

  void operator()() {
    const int rows = machine_.rows(task_.x);
    const Array input = prepare_input(rows);
    for (const Matmul& matmul : task_.matmuls) {
      for (int group = 0; group < task_.groups; ++group) enqueue(matmul, group, input, rows);
    }
    queue_.run();
  }

 private:
  int job_count() const { return task_.groups * static_cast<int>(task_.matmuls.size()); }

  Array prepare_input(int rows) const {
    const Array x = machine_.array(task_.x);
    const int width = task_.x.width;
    Array input = x;
    if (task_.norm)
      input = task_.normed ? machine_.array(task_.normed) : Array{normed_.get(), width};
    const float* const weight = task_.norm ? task_.norm->weight.values().data() : nullptr;
    machine_.for_rows(rows, width, [&](int row, int /*worker*/) {
      if (task_.norm) {
        machine_.kernels.normalize(x.row(row), weight, task_.norm->epsilon, input.row(row), width);
      }
      for (int group = 0; group < task_.groups; ++group) {
        bytes_[group].set(row, rows, input.row(row) + group * period_);
      }
    });
    return input;
  }

  void enqueue(const Matmul& matmul, int group, Array input, int rows) {
    const int outputs = matmul.weight.rows / task_.groups;
    const int first = group * outputs;
    const auto group_part = [&](const Value& value) {
      return value ? machine_.array(value.slice(first, outputs)) : Array{};
    };
    input.data += group * period_;
    MatmulJob job = job_for(matmul, group, task_.groups);
    job.input = bytes_[group].input(input, rows);
    job.tokens = {nullptr, 0, rows};
    job.addend = group_part(matmul.addend);
    job.out = group_part(matmul.out);
    queue_.add(job);
  }

  const Projection& task_;
  Machine& machine_;
  int period_;  // from one group of x to the next
  Scratch<float> normed_;
  MatmulQueue queue_;
  std::vector<ByteRows> bytes_;  // for each group
};

}  // namespace

Action prepare(const Embed& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    const Step& step = machine.step();
    const int key = op.axis == kByToken ? step.tokens[row] : step.position(row, op.axis);
    look_up(machine.kernels, op, key, out);
  });
}

Action prepare(const NgramEmbed& op, Machine& machine) {
  return each_row_of(op.out, machine, [&](int row, float* out) {
    embed_ngrams(op, machine.row(op.tokens, row), out);
  });
}

Action prepare(const Projection& task, Machine& machine) { return Projector(task, machine); }

Action prepare(const ExpertSum& task, Machine& machine) {
  const Experts& op = task.experts;
  return [&, moe = FusedMoe(machine, op, machine.max_rows(op.out))]() mutable {
    moe.run({.rows = machine.rows(op.out),
             .x = machine.array(op.x),
             .ids = machine.index_row(op.ids, 0),
             .id_stride = machine.array(op.ids).stride,
             .weights = machine.array(op.weights),
             .addends = {machine.array(task.addends[0]), machine.array(task.addends[1])},
             .addend_gate = machine.array(task.addend_gate),
             .out = machine.array(op.out)});
  };
}

}  // namespace hf2q::cpu
