#include "convert/calibration/trials.h"

#include <algorithm>
#include <cmath>

#include "convert/calibration/rescaling.h"
#include "convert/calibration/rounder.h"
#include "convert/policy/policy.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

using enum Rescaling::Way;

// Any row that has a candidate type can have this one. Its error is magnified, to stand clear of
// the noise of arithmetic.
constexpr DType kProbeType = DType::kQ4_0;
constexpr float kMagnification = 2;

constexpr int kSampledRows = 32;
constexpr int kSampledExpertRows = 16;

// Sums of squared errors.
struct Errors {
  KlCosts types;
  double probe = 0;

  void add(const Errors& other) {
    for (const auto& [type, error] : other.types) types[type] += error;
    probe += other.probe;
  }
};

// A weight's BF16 bytes, of which threads replace different rows.
class Probe {
 public:
  explicit Probe(const Tensor& original)
      : outline_(original), bytes_(original.bytes().begin(), original.bytes().end()) {}

  void replace(const WeightPart& part, const HostMatrix& original, const HostMatrix& rounded) {
    const size_t row_bytes = stored_bytes(DType::kBF16, original.columns());
    const int64_t first_row = part.matrix * outline_.shape.end()[-2] + part.first_row;
    for (int row = 0; row < part.rows; ++row) {
      const std::span<float> values = rounded[row];
      for (size_t i = 0; i < values.size(); ++i) {
        values[i] = kMagnification * values[i] + (1 - kMagnification) * original[row][i];
      }
      encode(DType::kBF16, values,
             std::span(bytes_).subspan((first_row + row) * row_bytes, row_bytes));
    }
  }

  Tensor finish() {
    return tensor_in_memory(outline_.name, DType::kBF16, outline_.shape, std::move(bytes_));
  }

 private:
  Tensor outline_;
  std::vector<std::byte> bytes_;
};

double squared_distance(const HostMatrix& a, const HostMatrix& b) {
  double sum = 0;
  for (int row = 0; row < a.rows(); ++row) {
    for (int i = 0; i < a.columns(); ++i) sum += std::pow(a[row][i] - b[row][i], 2);
  }
  return sum;
}

// As llama.cpp does before a matmul on a CPU, with one scale for each of the weight's blocks.
void round_to_bytes(const HostMatrix& x, int block_size) {
  for (int row = 0; row < x.rows(); ++row) {
    for (int first = 0; first < x.columns(); first += block_size) {
      const std::span<float> block = x[row].subspan(first, block_size);
      float step = 1e-30F;
      for (const float value : block) step = std::max(step, std::abs(value) / 127);
      for (float& value : block) value = step * std::rint(value / step);
    }
  }
}

// Of an input on the guiding text, rescaled.
Covariance covariance_of(const SlicedModel& model, const ObservedSlice& seen,
                         const MatrixInput& input, const Rescaling& rescaling,
                         const Algebra& algebra) {
  const HostMatrix x = gather(model, input, seen.batches.first(seen.batches.size() - 1), algebra);
  for_each_row(x.rows(), algebra.threads(),
               [&](int row) { rescaling.rescale(input, x.row_range(row, 1)); });
  Covariance covariance(x.columns());
  covariance.add(transposed(x, algebra.threads()), algebra);
  return covariance;
}

// Rounds the readers of one input. Whatever it takes and gives is on the original scale.
class InputTrial {
 public:
  InputTrial(const SlicedModel& model, const ObservedSlice& seen, const MatrixInput& input,
             const Rescaling& rescaling, Covariance covariance, const Algebra& algebra)
      : model_(model),
        rescaling_(rescaling),
        algebra_(algebra),
        sampled_rows_(input.experts != nullptr ? kSampledExpertRows : kSampledRows),
        factors_(std::move(covariance), algebra),
        held_out_(gather(model_, input, seen.batches.last(1), algebra)) {
    for (const DType type : candidate_types(held_out_.columns())) {
      const int block_size = info(type).block_size;
      if (as_bytes_.contains(block_size)) continue;
      const HostMatrix x = as_bytes_[block_size] = copy_of(held_out_);
      rescaling.rescale(input, x, kThere);
      round_to_bytes(x, block_size);
      rescaling.rescale(input, x, kBack);
    }
  }

  void fill_probe(const WeightPart& part, Probe& probe) const {
    for (const WeightPart& run : runs_to_round(part, held_out_.columns(), algebra_)) {
      const HostMatrix original = model_.read(run, algebra_.threads());
      const HostMatrix rows = rounded({&run, 1}, original, kProbeType, algebra_);
      for_each_row(run.rows, algebra_.threads(), [&](int row) {
        probe.replace(run.row_range(row, 1), original.row_range(row, 1), rows.row_range(row, 1));
      });
    }
  }

  // Of the whole part, as its sampled rows suggest.
  Errors compare_types(const WeightPart& part) const {
    std::vector<WeightPart> sample;
    for (const int row : spread_over(part.rows, sampled_rows_))
      sample.push_back(part.row_range(row, 1));
    const HostMatrix original(static_cast<int>(sample.size()), held_out_.columns());
    for (int i = 0; i < original.rows(); ++i)
      original.row_range(i, 1).assign(model_.read(sample[i]));
    const HostMatrix exact = algebra_.matmul(held_out_, original);
    const auto error = [&](const HostMatrix& x, DType type) {
      const HostMatrix result(exact.rows(), exact.columns());
      ThreadPool alone(1);
      add_matmul(x, rounded(sample, original, type, Algebra(alone)), 1, result);
      return squared_distance(result, exact) * part.rows / original.rows();
    };

    Errors errors;
    const std::vector<DType> types = candidate_types(held_out_.columns());
    for (const DType type : types) errors.types[type] = 0;
    algebra_.threads().for_each(std::ssize(types) + 1, [&](int64_t i, int /*worker*/) {
      if (i == std::ssize(types)) {
        errors.probe = error(held_out_, kProbeType);
      } else {
        errors.types.at(types[i]) = error(as_bytes_.at(info(types[i]).block_size), types[i]);
      }
    });
    return errors;
  }

 private:
  // `original` holds the rows of the parts, one after another.
  HostMatrix rounded(std::span<const WeightPart> parts, const HostMatrix& original, DType type,
                     const Algebra& algebra) const {
    HostMatrix rows = copy_of(original, algebra.threads());
    const auto rescale = [&](Rescaling::Way way) {
      int first = 0;
      for (const WeightPart& part : parts) {
        for_each_row(part.rows, algebra.threads(), [&](int row) {
          rescaling_.rescale(part.row_range(row, 1), rows.row_range(first + row, 1), way);
        });
        first += part.rows;
      }
    };
    rescale(kThere);
    round_rows(factors_, type, rows, algebra);
    rescale(kBack);
    return rows;
  }

  const SlicedModel& model_;
  const Rescaling& rescaling_;
  const Algebra& algebra_;
  int sampled_rows_;
  CovarianceFactors factors_;
  HostMatrix held_out_;
  std::map<int, HostMatrix> as_bytes_;  // the same, rounded in blocks of each size
};

// Only the rows that the text looks up matter.
Errors try_table(const SlicedModel& model, const Embed& op, const TextBatch& text, Probe& probe) {
  std::set<Token> tokens;
  for (const std::span<const Token> sequence : text.sequences)
    tokens.insert(sequence.begin(), sequence.end());
  Errors errors;
  for (const Token token : tokens) {
    const WeightPart part = part_of(model, op.table).row_range(token, 1);
    const HostMatrix original = model.read(part);
    const HostMatrix rounded(1, original.columns());
    for (const DType type : candidate_types(original.columns())) {
      std::vector<std::byte> bytes(stored_bytes(type, original.columns()));
      encode(type, original[0], bytes);
      decode(type, bytes, rounded[0]);
      errors.types[type] += squared_distance(rounded, original);
      if (type == kProbeType) probe.replace(part, original, rounded);
    }
  }
  errors.probe = errors.types[kProbeType];
  return errors;
}

}  // namespace

std::map<size_t, RoundingTrial> try_rounding(const Workbench& bench, const ObservedSlice& seen) {
  const SlicedModel& model = bench.model;
  std::map<size_t, Probe> probes;
  for (const auto& [weight, tensor] : seen.weights) {
    if (fixed_type(model.source().declaration.weights[weight])) continue;
    if (!candidate_types(tensor.shape.back()).empty()) probes.emplace(weight, tensor);
  }

  const Rescaling rescaling(model, seen.slice, seen.inputs,
                            seen.batches.first(seen.batches.size() - 1), bench.algebra);
  std::map<const Experts*, Covariance> priors;
  for (size_t i = 0; i < seen.inputs.size(); ++i) {
    const Experts* const op = seen.inputs[i].experts;
    if (op == nullptr || priors.contains(op)) continue;
    const MatrixInput all = of_every_token(seen.inputs.subspan(i, size_t{2} * op->gate.count()));
    priors.emplace(op, covariance_of(model, seen, all, rescaling, bench.algebra));
  }
  std::vector<std::map<size_t, Errors>> found(seen.inputs.size());
  for_each_input(seen.inputs, bench.algebra, [&](size_t i, const Algebra& own) {
    const MatrixInput& input = seen.inputs[i];
    std::optional<InputTrial> trial;
    for (const WeightPart& part : input.readers) {
      if (!probes.contains(part.weight)) continue;
      if (!trial) {
        Covariance covariance = covariance_of(model, seen, input, rescaling, own);
        if (input.experts != nullptr && !input.is_hidden) {
          covariance.shrink_towards(priors.at(input.experts));
        }
        trial.emplace(model, seen, input, rescaling, std::move(covariance), own);
      }
      trial->fill_probe(part, probes.at(part.weight));
      found[i][part.weight].add(trial->compare_types(part));
    }
  });

  std::map<size_t, Errors> errors;
  for (const std::map<size_t, Errors>& some : found) {
    for (const auto& [weight, more] : some) errors[weight].add(more);
  }
  for (int node = seen.slice.first; node < seen.slice.end; ++node) {
    const auto* const lookup = std::get_if<Embed>(&model.graph().nodes[node].op);
    if (lookup == nullptr) continue;
    const size_t weight = model.weight_of(*lookup->table.tensor);
    if (!probes.contains(weight)) continue;
    errors[weight].add(try_table(model, *lookup, seen.batches.back(), probes.at(weight)));
  }

  std::map<size_t, RoundingTrial> trials;
  for (auto& [weight, probe] : probes) {
    const double probe_error = errors[weight].probe * kMagnification * kMagnification;
    RoundingTrial& trial = trials[weight] = {probe.finish(), errors[weight].types};
    for (auto& [type, error] : trial.relative_errors)
      error = probe_error > 0 ? error / probe_error : 0;
  }
  return trials;
}

}  // namespace hf2q
