#include "convert/calibration/rescaling.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hf2q {
namespace {

// A group's step grows with the mean of (column energy * factor^2), and its error costs the mean of
// (input energy / factor^2). Their product is least where the factor is the fourth root of input
// over column energy. Error feedback already spares outlier channels, so a lower power does better.
constexpr float kPower = 0.2F;
constexpr float kLargestFactor = 16;
constexpr float kQuietestChannel = 0.05F;  // of the mean energy
constexpr int kSampledRows = 512;

// An activation that can be rescaled, and where: in a norm's weight, or else in rows of a matrix.
struct Rewrite {
  MatrixInput input;
  const RmsNorm* norm = nullptr;
  WeightPart rows;
};

bool is_whole(const SlicedModel& model, const Value& x) { return x == model.graph().arrays[x.id]; }

// Whether only the slice's matmuls read x, each the whole of it, with matrices of their own.
bool feeds_only_matmuls(const SlicedModel& model, const Slice& slice, const Value& x) {
  std::map<size_t, int> uses;
  for (const int node : model.wiring().readers[x.id]) {
    const Op& op = model.graph().nodes[node].op;
    if (const auto* linear = std::get_if<Linear>(&op);
        linear && linear->groups == 1 && linear->x == x) {
      ++uses[model.weight_of(*linear->weight.tensor)];
    } else if (const auto* experts = std::get_if<Experts>(&op); experts && experts->x == x) {
      ++uses[model.weight_of(*experts->gate.tensor)];
      if (experts->up) ++uses[model.weight_of(*experts->up.tensor)];
    } else {
      return false;
    }
  }
  return !uses.empty() && !model.outlives(x.id, slice) &&
         std::all_of(uses.begin(), uses.end(),
                     [&](const auto& use) { return use.second == model.use_count(use.first); });
}

// The matmul that makes a gating's `up`, if its rows can be scaled.
const Linear* scalable_up(const SlicedModel& model, const Slice& slice, const GatedActivate& op) {
  const int node = model.wiring().writer[op.up.id];
  const auto* const up = std::get_if<Linear>(&model.graph().nodes[node].op);
  const bool is_free = up != nullptr && node >= slice.first && !up->bias && up->groups == 1 &&
                       is_whole(model, op.up) && model.wiring().readers[op.up.id].size() == 1 &&
                       model.use_count(model.weight_of(*up->weight.tensor)) == 1;
  return is_free && op.gating.is_linear_in_up() ? up : nullptr;
}

std::vector<Rewrite> find_rewrites(const SlicedModel& model, const Slice& slice,
                                   std::span<const MatrixInput> inputs) {
  const auto all_readers_of = [&](const Value& x) {
    MatrixInput all = {x};
    for (const MatrixInput& input : inputs) {
      if (input.x != x || input.is_hidden) continue;
      all.readers.insert(all.readers.end(), input.readers.begin(), input.readers.end());
    }
    return all;
  };
  std::vector<Rewrite> rewrites;
  for (int node = slice.first; node < slice.end; ++node) {
    const Op& op = model.graph().nodes[node].op;
    if (const auto* norm = std::get_if<RmsNorm>(&op)) {
      if (norm->weight.size() == norm->out.width && feeds_only_matmuls(model, slice, norm->out) &&
          model.use_count(model.weight_of(*norm->weight.tensor)) == 1) {
        rewrites.push_back({all_readers_of(norm->out), norm});
      }
    } else if (const auto* gating = std::get_if<GatedActivate>(&op)) {
      const Linear* const up = scalable_up(model, slice, *gating);
      if (up != nullptr && feeds_only_matmuls(model, slice, gating->out)) {
        rewrites.push_back({all_readers_of(gating->out), nullptr, part_of(model, up->weight)});
      }
    }
  }
  for (const MatrixInput& input : inputs) {
    if (!input.is_hidden) continue;
    const Experts& op = *input.experts;
    if (!op.up || op.up_bias || !op.gating.is_linear_in_up()) continue;
    if (model.is_looped(model.weight_of(*op.up.tensor))) continue;
    rewrites.push_back({input, nullptr, part_of(model, op.up, input.expert)});
  }
  return rewrites;
}

// Each sampled row counts the same.
std::vector<float> weight_energies(const SlicedModel& model, std::span<const WeightPart> readers) {
  const int rows_each = std::max(1, kSampledRows / static_cast<int>(readers.size()));
  std::vector<float> energies;
  for (const WeightPart& part : readers) {
    for (const int row : spread_over(part.rows, rows_each)) {
      const HostMatrix values = model.read(part.row_range(row, 1));
      const float total = std::max(1e-30F, sum_of_squares(values[0]));
      energies.resize(values.columns());
      for (int i = 0; i < values.columns(); ++i) energies[i] += values[0][i] * values[0][i] / total;
    }
  }
  return energies;
}

// Logarithms, with a mean of 0.
std::vector<float> log_levels(std::vector<float> energies, float quietest) {
  const auto mean = [&] {
    return std::accumulate(energies.begin(), energies.end(), 0.0F) /
           static_cast<float>(energies.size());
  };
  const float floor = std::max(1e-30F, quietest * mean());
  for (float& energy : energies) energy = std::log(energy + floor);
  const float middle = mean();
  for (float& level : energies) level -= middle;
  return energies;
}

std::vector<float> choose_factors(const SlicedModel& model, const MatrixInput& input,
                                  const HostMatrix& x) {
  if (x.rows() == 0) return std::vector<float>(x.columns(), 1);
  // A few tokens say little about which channels are outliers.
  const float quietest = kQuietestChannel + 16 / static_cast<float>(x.rows());
  std::vector<float> factors = log_levels(column_energies(x), quietest);
  const std::vector<float> columns =
      log_levels(weight_energies(model, input.readers), kQuietestChannel);
  for (size_t i = 0; i < factors.size(); ++i) {
    factors[i] = std::clamp(std::exp(kPower * (factors[i] - columns[i])), 1 / kLargestFactor,
                            kLargestFactor);
  }
  return factors;
}

// A norm of several groups may have a row for each.
std::vector<float> stored_values(const SlicedModel& model, size_t weight) {
  const Shape& shape = model.source().declaration.weights[weight].shape;
  const HostMatrix rows =
      model.read({.weight = weight, .rows = static_cast<int>(element_count(shape) / shape.back())});
  std::vector<float> values;
  for (int row = 0; row < rows.rows(); ++row) {
    values.insert(values.end(), rows[row].begin(), rows[row].end());
  }
  return values;
}

std::vector<float> divided(std::span<const float> values, std::span<const float> divisors) {
  std::vector<float> quotients(values.size());
  std::ranges::transform(values, divisors, quotients.begin(), std::divides());
  return quotients;
}

void scale_columns(const HostMatrix& matrix, std::span<const float> factors, bool divide) {
  for (int row = 0; row < matrix.rows(); ++row) {
    const std::span<float> values = matrix[row];
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = divide ? values[i] / factors[i] : values[i] * factors[i];
    }
  }
}

}  // namespace

Rescaling::Rescaling(const SlicedModel& model, const Slice& slice,
                     std::span<const MatrixInput> inputs, std::span<const TextBatch> batches,
                     const Algebra& algebra) {
  // Outside the layers, weights may also serve graphs that this one does not show.
  if (slice.layer < 0) return;
  const std::vector<Rewrite> rewrites = find_rewrites(model, slice, inputs);
  std::vector<MatrixInput> rewritten;
  for (const Rewrite& rewrite : rewrites) rewritten.push_back(rewrite.input);
  std::vector<std::vector<float>> factors(rewrites.size());
  for_each_input(rewritten, algebra, [&](size_t i, const Algebra& own) {
    factors[i] = choose_factors(model, rewritten[i], gather(model, rewritten[i], batches, own));
  });

  for (size_t i = 0; i < rewrites.size(); ++i) {
    const auto& [input, norm, rows] = rewrites[i];
    for (const WeightPart& part : input.readers)
      column_factors_[{part.weight, part.matrix}] = factors[i];
    if (norm == nullptr) {
      row_divisors_[{rows.weight, rows.matrix}] = {rows.first_row, factors[i]};
      continue;
    }
    // The op may hold a multiple of the stored weight.
    const size_t weight = model.weight_of(*norm->weight.tensor);
    norms_[weight] = divided(stored_values(model, weight), factors[i]);
    const Tensor& held = *norm->weight.tensor;
    running_norms_[weight] =
        f32_tensor(held.name, held.shape, divided(norm->weight.values(), factors[i]));
  }
}

void Rescaling::rescale(const MatrixInput& input, const HostMatrix& x, Way way) const {
  const WeightPart& reader = input.readers.front();
  const auto factors = column_factors_.find({reader.weight, reader.matrix});
  if (factors != column_factors_.end()) scale_columns(x, factors->second, way == Way::kThere);
}

void Rescaling::rescale(const WeightPart& part, const HostMatrix& rows, Way way) const {
  const auto factors = column_factors_.find({part.weight, part.matrix});
  if (factors != column_factors_.end()) scale_columns(rows, factors->second, way == Way::kBack);

  const auto divisors = row_divisors_.find({part.weight, part.matrix});
  if (divisors == row_divisors_.end()) return;
  const auto& [first_row, values] = divisors->second;
  for (int row = 0; row < rows.rows(); ++row) {
    const int place = part.first_row + row - first_row;
    if (place < 0 || place >= std::ssize(values)) continue;
    const float factor = way == Way::kThere ? 1 / values[place] : values[place];
    for (float& value : rows[row]) value *= factor;
  }
}

HostMatrix Rescaling::read(const SlicedModel& model, const WeightPart& part,
                           ThreadPool& threads) const {
  HostMatrix rows = model.read(part, threads);
  for_each_row(part.rows, threads,
               [&](int row) { rescale(part.row_range(row, 1), rows.row_range(row, 1)); });
  return rows;
}

}  // namespace hf2q
