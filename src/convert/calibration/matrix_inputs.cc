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

// One expert's matmul, for which its rows are read a few at a time.
HostMatrix project(const WeightPart& part, const Vector& bias, const HostMatrix& x,
                   const RowReader& read, const Algebra& algebra) {
  constexpr int kRowsAtOnce = 256;
  HostMatrix out(x.rows(), part.rows);
  for (int first = 0; first < part.rows && x.rows() > 0; first += kRowsAtOnce) {
    algebra.add_matmul(x, read(part.row_range(first, kRowsAtOnce)), 1,
                       out.column_range(first, kRowsAtOnce));
  }
  for (int row = 0; bias && row < x.rows(); ++row) {
    host_kernels().scale_add(out[row].data(), 1, &bias.values()[part.matrix * part.rows],
                             out[row].data(), part.rows);
  }
  return out;
}

}  // namespace

WeightPart part_of(const SlicedModel& model, const Matrix& matrix, int index) {
  return {model.weight_of(*matrix.tensor), index, matrix.first_row, matrix.rows};
}

std::vector<MatrixInput> matrix_inputs(const SlicedModel& model, const Slice& slice) {
  std::vector<MatrixInput> inputs;
  for (int node = slice.first; node < slice.end; ++node) {
    const Op& op = model.graph().nodes[node].op;
    const size_t known = inputs.size();
    if (const auto* linear = std::get_if<Linear>(&op)) add_inputs(model, *linear, inputs);
    if (const auto* experts = std::get_if<Experts>(&op)) add_inputs(model, *experts, inputs);
    for (size_t i = known; i < inputs.size(); ++i) inputs[i].node = node;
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

MatrixInput of_every_token(std::span<const MatrixInput> experts) {
  MatrixInput all = {.x = experts.front().x, .node = experts.front().node};
  for (const MatrixInput& input : experts) {
    if (input.is_hidden) continue;
    all.readers.insert(all.readers.end(), input.readers.begin(), input.readers.end());
  }
  return all;
}

std::vector<ChosenRow> choose_rows(const MatrixInput& input, std::span<const TextBatch> batches) {
  std::vector<ChosenRow> rows;
  for (int batch = 0; batch < std::ssize(batches); ++batch) {
    if (input.experts == nullptr) {
      for (int row = 0; row < batches[batch].rows(); ++row) rows.push_back({batch, row});
      continue;
    }
    const HostMatrix ids = batches[batch][input.experts->ids];
    const HostMatrix weights = batches[batch][input.experts->weights];
    for (int row = 0; row < ids.rows(); ++row) {
      for (int k = 0; k < ids.columns(); ++k) {
        if (std::bit_cast<int32_t>(ids[row][k]) != input.expert) continue;
        rows.push_back({batch, row, weights[row][k]});
      }
    }
  }
  return rows;
}

HostMatrix gather_rows(const Value& x, std::span<const TextBatch> batches,
                       std::span<const ChosenRow> chosen, ThreadPool& threads) {
  std::vector<HostMatrix> arrays;
  for (const TextBatch& batch : batches) arrays.push_back(batch[x]);
  HostMatrix rows(static_cast<int>(chosen.size()), x.width);
  for_each_row(rows.rows(), threads, [&](int row) {
    std::ranges::copy(arrays[chosen[row].batch][chosen[row].row], rows[row].begin());
  });
  return rows;
}

RowReader original_rows(const SlicedModel& model) {
  return [&model](const WeightPart& part) { return model.read(part); };
}

HostMatrix hidden_of(const SlicedModel& model, const MatrixInput& input, const HostMatrix& x,
                     const RowReader& read, const Algebra& algebra) {
  const Experts& op = *input.experts;
  HostMatrix gate = project(part_of(model, op.gate, input.expert), op.gate_bias, x, read, algebra);
  const HostMatrix up =
      op.up ? project(part_of(model, op.up, input.expert), op.up_bias, x, read, algebra)
            : HostMatrix();
  for (int row = 0; row < x.rows(); ++row) {
    host_kernels().gate(op.gating, gate[row].data(), op.up ? up[row].data() : nullptr,
                        gate[row].data(), gate.columns());
  }
  return gate;
}

std::vector<float> outlier_cuts(const HostMatrix& x, ThreadPool& threads) {
  if (x.rows() == 0) return {};
  std::vector<double> energies(x.rows());
  for_each_row(x.rows(), threads, [&](int row) { energies[row] = sum_of_squares(x[row]); });
  const double highest = kHighestEnergy * quantile(energies, 0.5);
  std::vector<float> cuts(x.rows(), 1);
  for (int row = 0; row < x.rows(); ++row) {
    if (energies[row] > highest) cuts[row] = static_cast<float>(std::sqrt(highest / energies[row]));
  }
  return cuts;
}

std::vector<float> effects_of(const HostMatrix& x, std::span<const ChosenRow> chosen,
                              ThreadPool& threads) {
  std::vector<float> effects = outlier_cuts(x, threads);
  for (size_t row = 0; row < effects.size(); ++row) effects[row] *= chosen[row].weight;
  return effects;
}

HostMatrix gather(const SlicedModel& model, const MatrixInput& input,
                  std::span<const TextBatch> batches, const Algebra& algebra) {
  ThreadPool& threads = algebra.threads();
  const std::vector<ChosenRow> chosen = choose_rows(input, batches);
  HostMatrix x = gather_rows(input.x, batches, chosen, threads);
  if (input.is_hidden) x = hidden_of(model, input, x, original_rows(model), algebra);
  scale_rows(x, effects_of(x, chosen, threads), threads);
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
      const HostMatrix x = gather_rows(op.x, batches, chosen[i], alone);
      const HostMatrix hidden = hidden_of(model, *own, x, original_rows(model), Algebra(alone));
      results[i] = project(own[1].readers.front(), op.down_bias, hidden, original_rows(model),
                           Algebra(alone));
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

void for_each_input(std::span<const MatrixInput> inputs, const Algebra& algebra,
                    FunctionRef<void(size_t index, const Algebra& own)> visit) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].experts == nullptr) visit(i, algebra);
  }
  algebra.threads().for_each(std::ssize(inputs), [&](int64_t i, int /*worker*/) {
    throw_if_interrupted();
    ThreadPool alone(1);
    if (inputs[i].experts != nullptr) visit(i, algebra.with(alone));
  });
}

}  // namespace hf2q
