#include "convert/calibration/matrix_inputs.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "backends/cpu/kernels/kernels.h"
#include "base/interrupt.h"
#include "engine/quantile.h"

namespace hf2q {
namespace {

// Of a token, in multiples of the median.
constexpr float kHighestEnergy = 16;

void add_inputs(const SlicedModel& model, const Linear& op, std::vector<MatrixInput>& inputs) {
  const int width = op.x.width / op.groups;
  WeightPart whole = part_of(model, op.weight);
  const Shape& shape = model.source().declaration.weights[whole.weight].shape;
  // A head may end in padding that nothing multiplies, which is rounded with the rest.
  if (shape.size() == 2 && model.use_count(whole.weight) == 1)
    whole.rows = static_cast<int>(shape[0]);
  const int rows = whole.rows / op.groups;
  for (int group = 0; group < op.groups; ++group) {
    const Value x = op.x.slice(group * width, width);
    auto same = std::find_if(inputs.begin(), inputs.end(), [&](const MatrixInput& other) {
      return other.experts == nullptr && other.x == x;
    });
    if (same == inputs.end()) same = inputs.insert(same, {x});
    same->readers.push_back(shape.size() == 3 ? WeightPart{whole.weight, group, 0, rows}
                                              : whole.row_range(group * rows, rows));
  }
}

void add_inputs(const SlicedModel& model, const Experts& op, std::vector<MatrixInput>& inputs) {
  for (int e = 0; e < op.gate.count(); ++e) {
    inputs.push_back({op.x, {part_of(model, op.gate, e)}, &op, e});
    if (op.up) inputs.back().readers.push_back(part_of(model, op.up, e));
    inputs.push_back({op.x, {part_of(model, op.down, e)}, &op, e, true});
  }
}

struct ChosenRow {
  std::span<const float> values;
  float weight = 1;
  int64_t batch = 0;  // these two say where an expert's row is from
  int row = 0;
};

std::vector<ChosenRow> choose_rows(const MatrixInput& input, std::span<const TextBatch> batches) {
  std::vector<ChosenRow> rows;
  for (const TextBatch& batch : batches) {
    const HostMatrix x = batch[input.x];
    if (input.experts == nullptr) {
      for (int row = 0; row < x.rows(); ++row) rows.push_back({x[row]});
      continue;
    }
    const HostMatrix ids = batch[input.experts->ids];
    const HostMatrix weights = batch[input.experts->weights];
    for (int row = 0; row < x.rows(); ++row) {
      for (int k = 0; k < ids.columns(); ++k) {
        if (std::bit_cast<int32_t>(ids[row][k]) != input.expert) continue;
        rows.push_back({x[row], weights[row][k], &batch - batches.data(), row});
      }
    }
  }
  return rows;
}

HostMatrix stacked(const std::vector<ChosenRow>& chosen, int width) {
  HostMatrix x(static_cast<int>(chosen.size()), width);
  for (int row = 0; row < x.rows(); ++row) std::ranges::copy(chosen[row].values, x[row].begin());
  return x;
}

// One expert's matmul, for which its rows are read a few at a time.
HostMatrix project(const SlicedModel& model, const Matrix& stack, const Vector& bias, int expert,
                   const HostMatrix& x, ThreadPool& threads) {
  constexpr int kRowsAtOnce = 256;
  HostMatrix out(x.rows(), stack.rows);
  for (int first = 0; first < stack.rows && x.rows() > 0; first += kRowsAtOnce) {
    const HostMatrix rows = model.read(part_of(model, stack, expert).row_range(first, kRowsAtOnce));
    add_matmul(x, rows, 1, out.column_range(first, kRowsAtOnce), threads);
  }
  for (int row = 0; bias && row < x.rows(); ++row) {
    host_kernels().scale_add(out[row].data(), 1, &bias.values()[expert * stack.rows],
                             out[row].data(), stack.rows);
  }
  return out;
}

HostMatrix hidden_of(const SlicedModel& model, const MatrixInput& input, const HostMatrix& x,
                     ThreadPool& threads) {
  const Experts& op = *input.experts;
  HostMatrix gate = project(model, op.gate, op.gate_bias, input.expert, x, threads);
  const HostMatrix up =
      op.up ? project(model, op.up, op.up_bias, input.expert, x, threads) : HostMatrix(0, 0);
  for (int row = 0; row < x.rows(); ++row) {
    host_kernels().gate(op.gating, gate[row].data(), op.up ? up[row].data() : nullptr,
                        gate[row].data(), gate.columns());
  }
  return gate;
}

void weigh_by_effect(const HostMatrix& x, const std::vector<ChosenRow>& chosen) {
  if (chosen.empty()) return;
  std::vector<float> energies;
  for (int row = 0; row < x.rows(); ++row) energies.push_back(sum_of_squares(x[row]));
  const auto highest =
      kHighestEnergy * static_cast<float>(quantile({energies.begin(), energies.end()}, 0.5));
  for (int row = 0; row < x.rows(); ++row) {
    const float cut = energies[row] > highest ? std::sqrt(highest / energies[row]) : 1;
    for (float& value : x[row]) value *= cut * chosen[row].weight;
  }
}

}  // namespace

WeightPart part_of(const SlicedModel& model, const Matrix& matrix, int index) {
  return {model.weight_of(*matrix.tensor), index, matrix.first_row, matrix.rows};
}

std::vector<MatrixInput> matrix_inputs(const SlicedModel& model, const Slice& slice) {
  std::vector<MatrixInput> inputs;
  for (int node = slice.first; node < slice.end; ++node) {
    const Op& op = model.graph().nodes[node].op;
    if (const auto* linear = std::get_if<Linear>(&op)) add_inputs(model, *linear, inputs);
    if (const auto* experts = std::get_if<Experts>(&op)) add_inputs(model, *experts, inputs);
  }
  return inputs;
}

std::set<int> arrays_to_observe(const SlicedModel& model, const Slice& slice,
                                std::span<const MatrixInput> inputs) {
  std::set<int> arrays = model.results_of(slice);
  for (const MatrixInput& input : inputs) {
    arrays.insert(input.x.id);
    if (input.experts != nullptr) arrays.insert({input.experts->ids.id, input.experts->weights.id});
  }
  return arrays;
}

HostMatrix gather(const SlicedModel& model, const MatrixInput& input,
                  std::span<const TextBatch> batches, TokenWeights weights, ThreadPool& threads) {
  const std::vector<ChosenRow> chosen = choose_rows(input, batches);
  HostMatrix x = stacked(chosen, input.x.width);
  if (input.is_hidden) x = hidden_of(model, input, x, threads);
  if (weights == TokenWeights::kByEffect) weigh_by_effect(x, chosen);
  return x;
}

void run_experts(const SlicedModel& model, const Experts& op, std::span<TextBatch> batches,
                 ThreadPool& threads,
                 FunctionRef<void(const MatrixInput& input, const HostMatrix& x)> observe) {
  std::vector<MatrixInput> inputs;  // two for each expert
  add_inputs(model, op, inputs);
  for (TextBatch& batch : batches) batch.arrays[op.out.id] = HostMatrix(batch.rows(), op.out.width);
  const int at_once = 2 * threads.size();
  for (int first = 0; first < op.gate.count(); first += at_once) {
    const int count = std::min(at_once, op.gate.count() - first);
    std::vector<std::vector<ChosenRow>> chosen(count);
    std::vector<HostMatrix> results(count);
    threads.for_each(count, [&](int64_t i, int /*worker*/) {
      throw_if_interrupted();
      ThreadPool alone(1);
      const MatrixInput* const own = &inputs[2 * (first + i)];
      chosen[i] = choose_rows(*own, batches);
      const HostMatrix x = stacked(chosen[i], op.x.width);
      const HostMatrix hidden = hidden_of(model, *own, x, alone);
      results[i] = project(model, op.down, op.down_bias, own->expert, hidden, alone);
      observe(own[0], x);
      observe(own[1], hidden);
    });
    // In the order of the experts, whatever the number of threads.
    for (int i = 0; i < count; ++i) {
      for (int row = 0; row < results[i].rows(); ++row) {
        const ChosenRow& from = chosen[i][row];
        float* const sum = batches[from.batch][op.out][from.row].data();
        host_kernels().scale_add(results[i][row].data(), from.weight, sum, sum, op.out.width);
      }
    }
  }
}

void for_each_input(std::span<const MatrixInput> inputs, ThreadPool& threads,
                    FunctionRef<void(size_t index, ThreadPool& team)> visit) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].experts == nullptr) visit(i, threads);
  }
  threads.for_each(std::ssize(inputs), [&](int64_t i, int /*worker*/) {
    throw_if_interrupted();
    ThreadPool alone(1);
    if (inputs[i].experts != nullptr) visit(i, alone);
  });
}

}  // namespace hf2q
