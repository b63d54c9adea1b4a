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
  const int rows = op.weight.rows / op.groups;
  for (int group = 0; group < op.groups; ++group) {
    const Value x = op.x.slice(group * width, width);
    auto same = std::find_if(inputs.begin(), inputs.end(), [&](const MatrixInput& other) {
      return other.experts == nullptr && other.x == x;
    });
    if (same == inputs.end()) same = inputs.insert(same, {x});
    same->readers.push_back(part_of(model, op.weight).row_range(group * rows, rows));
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
        rows.push_back({x[row], weights[row][k]});
      }
    }
  }
  return rows;
}

HostMatrix hidden_of(const SlicedModel& model, const MatrixInput& input, const HostMatrix& x,
                     ThreadPool& threads) {
  const Experts& op = *input.experts;
  if (x.rows() == 0) return {0, op.gate.rows};
  const auto project = [&](const Matrix& stack, const Vector& bias) {
    HostMatrix out = matmul(x, model.read(part_of(model, stack, input.expert)), threads);
    for (int row = 0; bias && row < x.rows(); ++row) {
      host_kernels().scale_add(out[row].data(), 1, &bias.values()[input.expert * stack.rows],
                               out[row].data(), stack.rows);
    }
    return out;
  };
  HostMatrix gate = project(op.gate, op.gate_bias);
  const HostMatrix up = op.up ? project(op.up, op.up_bias) : HostMatrix(0, 0);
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
  HostMatrix x(static_cast<int>(chosen.size()), input.x.width);
  for (int row = 0; row < x.rows(); ++row) {
    std::copy(chosen[row].values.begin(), chosen[row].values.end(), x[row].begin());
  }
  if (input.is_hidden) x = hidden_of(model, input, x, threads);
  if (weights == TokenWeights::kByEffect) weigh_by_effect(x, chosen);
  return x;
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
