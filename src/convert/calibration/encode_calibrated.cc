// The text goes through two models side by side: the original, and the one being written. That one
// stops before each matmul, whose matrix is then rounded for the input that it really gets. Unless
// the drift is fitted, the original reads only enough of the text to choose the rescaling.
#include <algorithm>

#include "base/error.h"
#include "base/log.h"
#include "base/progress.h"
#include "base/stopwatch.h"
#include "convert/calibration/drift.h"
#include "convert/calibration/energy_collector.h"
#include "convert/calibration/passes.h"
#include "convert/calibration/rounder.h"
#include "convert/source/weight_reader.h"
#include "convert/write/encode_weights.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

// All of a layer's activations are in memory at once.
constexpr int kMaxTokens = 65536;
constexpr int kRescalingTokens = 4096;

// In the layers' matrices. With more, error feedback leaves little drift that can be predicted, and
// the fit would only double the time.
constexpr double kMostBitsToFitDrift = 4.5;

bool gains_from_drift_fit(const SlicedModel& model, std::span<const Tensor> outputs) {
  double excess = 0;
  for (const Slice& slice : model.slices()) {
    if (slice.layer < 0) continue;
    for (const MatrixInput& input : matrix_inputs(model, slice)) {
      for (const WeightPart& part : input.readers) {
        const Tensor& output = outputs[part.weight];
        const int64_t count = part.rows * output.shape.back();
        excess += 8 * static_cast<double>(stored_bytes(output.type, count)) -
                  kMostBitsToFitDrift * static_cast<double>(count);
      }
    }
  }
  return excess <= 0;
}

std::vector<TextBatch> sample_of(std::span<const TextBatch> batches) {
  std::vector<TextBatch> some;
  const int count = std::max(1, kRescalingTokens / batches.front().rows());
  for (const int i : spread_over(static_cast<int>(batches.size()), count)) {
    some.push_back(batches[i]);
  }
  return some;
}

// An input's covariance, as rounding needs it.
struct FactoredCovariance {
  FactoredCovariance(Covariance covariance, const Algebra& algebra)
      : whole(covariance.damped(algebra.threads())), factors(std::move(covariance), algebra) {}

  HostMatrix whole;
  CovarianceFactors factors;
};

// Rounds one slice, and takes the rounded model's text through it.
class SliceRounder {
 public:
  SliceRounder(const Workbench& bench, const ObservedSlice& seen, std::span<TextBatch> batches,
               std::span<const Tensor> outputs, bool fits_drift)
      : bench_(bench),
        model_(bench.model),
        seen_(seen),
        batches_(batches),
        rescaling_(model_, seen.slice, seen.inputs, sample_of(seen.batches), bench.algebra),
        texts_{model_, rescaling_, seen.batches, batches,
               [this](const WeightPart& part) { return read_rounded(part); }},
        weights_(seen.weights),
        fits_drift_(fits_drift),
        next_node_(seen.slice.first) {
    for (const auto& [weight, norm] : rescaling_.running_norms()) weights_[weight] = norm;
    for (int node = seen.slice.first; node < seen.slice.end; ++node) {
      const auto* const lookup = std::get_if<NgramEmbed>(&model_.graph().nodes[node].op);
      for (size_t i = 0; lookup != nullptr && i < batches.size(); ++i) {
        batches[i].arrays[lookup->out.id] = model_.embed_ngrams(*lookup, batches[i].sequences);
      }
    }
    for (const MatrixInput& input : seen.inputs) {
      for (const WeightPart& part : input.readers) {
        if (is_looped(input) || stored_.contains(part.weight)) continue;
        const Tensor& output = outputs[part.weight];
        std::vector<std::byte> bytes(output.byte_size());
        std::byte* const start = bytes.data();
        stored_[part.weight] = {
            tensor_in_memory(output.name, output.type, output.shape, std::move(bytes)), start};
      }
    }
  }

  // Rounding that suits the inputs of one pass could harm the others, so of a looped layer's
  // matrices only the importance is collected.
  void round(EnergyCollector& looped) {
    for (std::span<const MatrixInput> rest = seen_.inputs; !rest.empty();) {
      const Experts* const experts = rest.front().experts;
      const auto inputs = rest.first(experts != nullptr ? 2 * experts->gate.count() : 1);
      rest = rest.subspan(inputs.size());
      advance_to(inputs.front().node);
      if (is_looped(inputs.front())) {
        for_each_input(inputs, bench_.algebra, [&](size_t i, const Algebra& own) {
          looped.add(inputs[i], gather(model_, inputs[i], batches_, own));
        });
        continue;
      }
      if (experts != nullptr) {
        round_experts(inputs);
      } else {
        round_readers(inputs.front(), bench_.algebra);
      }
      for (const MatrixInput& done : inputs) {
        for (const WeightPart& part : done.readers)
          weights_[part.weight] = stored_[part.weight].tensor;
      }
    }
    advance_to(seen_.slice.end);
  }

  // Adds to the count of each weight's values.
  void write(GgufWriter& writer, std::map<size_t, int64_t>& values_written) const {
    for (const auto& [weight, values] : rescaling_.norms()) {
      writer.write(weight, 0, std::as_bytes(std::span(values)));
      values_written[weight] += std::ssize(values);
    }
    for (const MatrixInput& input : seen_.inputs) {
      if (is_looped(input)) continue;
      for (const WeightPart& part : input.readers) {
        const Stored& stored = stored_.at(part.weight);
        const std::span<const std::byte> bytes = stored.bytes_of(part);
        writer.write(part.weight, bytes.data() - stored.start, bytes);
        values_written[part.weight] += part.rows * stored.tensor.shape.back();
      }
    }
  }

 private:
  // A tensor of the output, whose rows are filled in as they are rounded.
  struct Stored {
    Tensor tensor;
    std::byte* start = nullptr;

    int columns() const { return static_cast<int>(tensor.shape.back()); }

    std::span<std::byte> bytes_of(const WeightPart& part) const {
      const uint64_t row_bytes = stored_bytes(tensor.type, columns());
      const int64_t first_row = part.matrix * MatrixStack(tensor.shape).rows + part.first_row;
      return {start + first_row * row_bytes, part.rows * row_bytes};
    }
  };

  bool is_looped(const MatrixInput& input) const {
    return model_.is_looped(input.readers.front().weight);
  }

  void advance_to(int node) {
    const Slice piece = {seen_.slice.layer, next_node_, node};
    next_node_ = node;
    SliceRunner runner(model_.excerpt(piece, weights_, model_.results_of(piece)), model_,
                       bench_.backend, bench_.threads, batches_);
    for (TextBatch& batch : batches_) {
      runner.run(batch);
      batch.finish(model_, piece);
    }
  }

  HostMatrix read_rounded(const WeightPart& part) const {
    const Stored& stored = stored_.at(part.weight);
    HostMatrix rows(part.rows, stored.columns());
    for (int row = 0; row < part.rows; ++row) {
      decode(stored.tensor.type, stored.bytes_of(part.row_range(row, 1)), rows[row]);
    }
    return rows;
  }

  void round_part(const WeightPart& part, const FactoredCovariance& input, const DriftFit* drift,
                  const Algebra& algebra) const {
    const Stored& stored = stored_.at(part.weight);
    const Tensor& output = stored.tensor;
    for (const WeightPart& run : runs_to_round(part, stored.columns(), algebra)) {
      const HostMatrix rows = rescaling_.read(model_, run, algebra.threads());
      if (drift != nullptr) drift->correct(run, rows, algebra);
      for_each_row(rows.rows(), algebra.threads(),
                   [&](int row) { check_range(output.name, rows[row], output.type); });
      std::ranges::copy(round_and_refit(input.whole, input.factors, output.type, rows, algebra),
                        stored.bytes_of(run).begin());
    }
  }

  int columns_of(const MatrixInput& input) const {
    return stored_.at(input.readers.front().weight).columns();
  }

  std::unique_ptr<DriftFit> drift_fit_for(const MatrixInput& input, ThreadPool& threads) const {
    // A table that is also looked up must stay as it is for that.
    const auto is_table = [&](const WeightPart& part) {
      return model_.source().declaration.weights[part.weight].role == Role::kEmbedding;
    };
    if (!fits_drift_ || std::ranges::any_of(input.readers, is_table)) return nullptr;
    return std::make_unique<DriftFit>(texts_, input, columns_of(input), threads);
  }

  void round_readers(const MatrixInput& input, const Algebra& algebra) const {
    const std::unique_ptr<DriftFit> drift = drift_fit_for(input, algebra.threads());
    const FactoredCovariance factored(
        covariance_of(texts_, input, columns_of(input), drift.get(), algebra), algebra);
    if (drift) drift->solve(factored.factors, algebra);
    for (const WeightPart& part : input.readers) round_part(part, factored, drift.get(), algebra);
  }

  // Each expert has two inputs. The drift of the first is fitted once, to all the tokens.
  void round_experts(std::span<const MatrixInput> inputs) const {
    const Algebra& algebra = bench_.algebra;
    const MatrixInput all = of_every_token(inputs);
    const std::unique_ptr<DriftFit> drift = drift_fit_for(all, bench_.threads);
    const Covariance shared = covariance_of(texts_, all, columns_of(all), drift.get(), algebra);
    if (drift) drift->solve({shared.copy(), algebra}, algebra);
    bench_.threads.for_each(std::ssize(inputs) / 2, [&](int64_t expert, int /*worker*/) {
      ThreadPool alone(1);
      const Algebra own = algebra.with(alone);
      const MatrixInput& first = inputs[2 * expert];
      Covariance covariance = covariance_of(texts_, first, columns_of(first), nullptr, own);
      covariance.shrink_towards(shared);
      const FactoredCovariance factored(std::move(covariance), own);
      for (const WeightPart& part : first.readers) round_part(part, factored, drift.get(), own);
      round_readers(inputs[2 * expert + 1], own);
    });
  }

  const Workbench& bench_;
  const SlicedModel& model_;
  const ObservedSlice& seen_;
  std::span<TextBatch> batches_;
  const Rescaling rescaling_;
  const TwinTexts texts_;
  SliceWeights weights_;  // of the rounded model, so far
  std::map<size_t, Stored> stored_;
  bool fits_drift_;
  int next_node_;
};

}  // namespace

std::set<size_t> encode_calibrated(const Workbench& bench, const Corpus& corpus,
                                   std::span<const Tensor> outputs, GgufWriter& writer) {
  const SlicedModel& model = bench.model;
  const Corpus used = corpus.sample(std::max(1, kMaxTokens / corpus.chunk_size()));
  if (used.chunks.size() < corpus.chunks.size()) {
    log::info("rounding with {} of the text's {} chunks", used.chunks.size(), corpus.chunks.size());
  }
  const bool fits_drift = gains_from_drift_fit(model, outputs);
  std::vector<TextBatch> rounded = batches_of(used.chunks);
  std::vector<TextBatch> original = fits_drift ? rounded : sample_of(rounded);
  std::map<size_t, int64_t> values_written;
  EnergyCollector looped(model);
  Progress progress("rounding", model.slices().size());
  for (const Slice& slice : model.slices()) {
    const Stopwatch stopwatch;
    const Walk walk = {.more_arrays = residual_arrays(model, matrix_inputs(model, slice))};
    observe_slice(bench, slice, original, walk, [&](const ObservedSlice& seen) {
      SliceRounder rounder(bench, seen, rounded, outputs, fits_drift);
      rounder.round(looped);
      rounder.write(writer, values_written);
    });
    log::debug("rounded layer {} in {:.1f} s", slice.layer, stopwatch.seconds());
    progress.advance(1);
  }

  std::set<size_t> written;
  for (const auto& [weight, count] : values_written) {
    HF2Q_CHECK(count == element_count(outputs[weight].shape));
    written.insert(weight);
  }
  const SourceModel& source = model.source();
  for (auto& [weight, energy] : looped.energies) {
    encode_weight(source.weights[weight], outputs[weight], weight,
                  weigh_columns(std::move(energy), source.declaration.weights[weight]), writer,
                  bench.threads);
    written.insert(weight);
  }
  return written;
}

}  // namespace hf2q
