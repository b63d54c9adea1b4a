#include "convert/calibration/drift.h"

#include <algorithm>

#include "backends/cpu/kernels/kernels.h"
#include "base/arithmetic.h"

namespace hf2q {
namespace {

// Each round of a GPU sends back a whole covariance, so it takes more at once.
constexpr size_t kTokensAtOnceOnGpu = 16384;
constexpr size_t kTokensAtOnceOnCpu = 6144;

struct Addend {
  Value x;
  float factor = 1;  // that brings it to the scale of the matmul's output
};

// What an input's only reader is added to, as far as that is known before the reader runs.
std::vector<Addend> addends_of(const SlicedModel& model, const MatrixInput& input) {
  const Graph& graph = model.graph();
  const Wiring& wiring = model.wiring();
  if (input.readers.size() > 1 || (input.experts != nullptr && !input.is_hidden)) return {};
  Value sum = operands(graph.nodes[input.node].op).outputs.front();
  if (sum.width != input.readers.front().rows) return {};
  std::vector<Addend> addends;
  for (float factor = 1; wiring.readers[sum.id].size() == 1;) {
    const Node& next = graph.nodes[wiring.readers[sum.id].front()];
    if (next.layer != graph.nodes[input.node].layer) break;
    if (const auto* scale = std::get_if<Scale>(&next.op);
        scale != nullptr && scale->x == sum && scale->factor != 0) {
      factor /= scale->factor;
      sum = scale->out;
    } else if (const auto* add = std::get_if<Add>(&next.op);
               add != nullptr && (add->x == sum || add->addend == sum)) {
      const Value& other = add->x == sum ? add->addend : add->x;
      if (wiring.writer[other.id] >= input.node) break;
      addends.push_back({other, factor});
      sum = add->out;
    } else {
      break;
    }
  }
  return addends;
}

void add_scaled(std::span<const float> x, float factor, std::span<float> sum) {
  host_kernels().scale_add(x.data(), factor, sum.data(), sum.data(), static_cast<int>(x.size()));
}

// A token's experts share the work, each in proportion to its weight.
void add_residual_drift(const TwinTexts& texts, const MatrixInput& input, const RoundedInput& some,
                        const HostMatrix& drift, ThreadPool& threads) {
  for (const Addend& addend : addends_of(texts.model, input)) {
    for_each_row(drift.rows(), threads, [&](int row) {
      const ChosenRow& token = some.chosen[row];
      const TextBatch& rounded = texts.rounded[token.batch];
      float factor = addend.factor * some.effects[row];
      if (input.experts != nullptr) {
        factor *=
            token.weight / (sum_of_squares(rounded[input.experts->weights][token.row]) + 1e-20F);
      }
      add_scaled(texts.original[token.batch][addend.x][token.row], factor, drift[row]);
      add_scaled(rounded[addend.x][token.row], -factor, drift[row]);
    });
  }
}

}  // namespace

std::set<int> residual_arrays(const SlicedModel& model, std::span<const MatrixInput> inputs) {
  std::set<int> arrays;
  for (const MatrixInput& input : inputs) {
    for (const Addend& addend : addends_of(model, input)) arrays.insert(addend.x.id);
  }
  return arrays;
}

DriftFit::DriftFit(const TwinTexts& texts, const MatrixInput& input, int columns,
                   ThreadPool& threads)
    : texts_(texts), input_(input) {
  const WeightPart& reader = input.readers.front();
  if ((input.readers.size() == 1 && reader.rows < columns) ||
      !addends_of(texts.model, input).empty()) {
    reader_ = texts.rescaling.read(texts.model, reader, threads);
  }
  coefficients_ = HostMatrix(reader_ ? reader.rows : columns, columns);
}

void DriftFit::add(const RoundedInput& some, const Algebra& algebra) {
  ThreadPool& threads = algebra.threads();
  HostMatrix drift = gather_rows(input_.x, texts_.original, some.chosen, threads);
  if (input_.is_hidden) {
    drift = hidden_of(texts_.model, input_, drift, original_rows(texts_.model), algebra);
  }
  for_each_row(drift.rows(), threads, [&](int row) {
    texts_.rescaling.rescale(input_, drift.row_range(row, 1));
    for (float& value : drift[row]) value *= some.effects[row];
    add_scaled(some.x[row], -1, drift[row]);
  });
  if (reader_) drift = algebra.matmul(drift, *reader_);
  add_residual_drift(texts_, input_, some, drift, threads);
  scale_rows(drift, outlier_cuts(drift, threads), threads);
  drift = transposed(drift, threads);
  algebra.add_matmul(drift, some.channels, 1, coefficients_);
  tokens_ += static_cast<float>(some.chosen.size());
}

void DriftFit::solve(const CovarianceFactors& factors, const Algebra& algebra) {
  factors.solve(coefficients_, algebra);
  if (!reader_) coefficients_ = transposed(coefficients_, algebra.threads());
}

void DriftFit::correct(const WeightPart& part, const HostMatrix& rows,
                       const Algebra& algebra) const {
  const HostMatrix change =
      reader_
          ? coefficients_.row_range(part.first_row - input_.readers.front().first_row, part.rows)
          : algebra.matmul(rows, coefficients_);
  // A fit to few tokens for each column is partly a fit to noise, so only a part of it is applied.
  const float trust = tokens_ / (tokens_ + static_cast<float>(rows.columns()));
  for_each_row(rows.rows(), algebra.threads(),
               [&](int row) { add_scaled(change[row], trust, rows[row]); });
}

Covariance covariance_of(const TwinTexts& texts, const MatrixInput& input, int columns,
                         DriftFit* drift, const Algebra& algebra) {
  ThreadPool& threads = algebra.threads();
  Covariance covariance(columns);
  const std::vector<ChosenRow> all = choose_rows(input, texts.rounded);
  const size_t rounds =
      ceil_div(all.size(), algebra.has_gpu() ? kTokensAtOnceOnGpu : kTokensAtOnceOnCpu);
  for (size_t round = 0; round < rounds; ++round) {
    RoundedInput some = {
        {all.data() + all.size() * round / rounds, all.data() + all.size() * (round + 1) / rounds}};
    some.x = gather_rows(input.x, texts.rounded, some.chosen, threads);
    if (input.is_hidden)
      some.x = hidden_of(texts.model, input, some.x, texts.rounded_rows, algebra);
    some.effects = effects_of(some.x, some.chosen, threads);
    scale_rows(some.x, some.effects, threads);
    some.channels = transposed(some.x, threads);
    covariance.add(some.channels, algebra);
    if (drift != nullptr) drift->add(some, algebra);
  }
  return covariance;
}

}  // namespace hf2q
