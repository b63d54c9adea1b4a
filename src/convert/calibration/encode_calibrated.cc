#include "base/arithmetic.h"
#include "base/error.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/progress.h"
#include "convert/calibration/energy_collector.h"
#include "convert/calibration/passes.h"
#include "convert/calibration/rescaling.h"
#include "convert/calibration/rounder.h"
#include "convert/source/weight_reader.h"
#include "convert/write/encode_weights.h"

namespace hf2q {
namespace {

// All of a layer's activations are in memory at once.
constexpr int kMaxTokens = 65536;

void encode_part(const SlicedModel& model, const WeightPart& part, const Rescaling& rescaling,
                 const Rounder& rounder, const Tensor& output, GgufWriter& writer,
                 ThreadPool& team) {
  team.for_each(ceil_div(part.rows, kMatmulRows), [&](int64_t index, int /*worker*/) {
    throw_if_interrupted();
    const WeightPart run = part.row_range(static_cast<int>(index) * kMatmulRows, kMatmulRows);
    const HostMatrix rows = model.read(run);
    rescaling.rescale(run, rows);
    for (int row = 0; row < rows.rows(); ++row) check_range(output.name, rows[row], output.type);
    const int64_t first_row = run.matrix * MatrixStack(output.shape).rows + run.first_row;
    writer.write(run.weight, stored_bytes(output.type, first_row * rows.columns()),
                 rounder.round(output.type, rows));
  });
}

}  // namespace

std::set<size_t> encode_calibrated(const Workbench& bench, const Corpus& corpus,
                                   std::span<const Tensor> outputs, GgufWriter& writer) {
  const SlicedModel& model = bench.model;
  const Corpus used = corpus.sample(std::max(1, kMaxTokens / corpus.chunk_size()));
  if (used.chunks.size() < corpus.chunks.size()) {
    log::info("rounding with {} of the text's {} chunks", used.chunks.size(), corpus.chunks.size());
  }
  std::map<size_t, int64_t> values_written;
  // Rounding that suits the inputs of one pass could harm the others, so a looped layer's matrices
  // are rounded at the end, by their importance in all passes.
  EnergyCollector looped(model);
  const auto is_looped = [&](const MatrixInput& input) {
    return model.is_looped(input.readers.front().weight);
  };
  Progress progress("rounding", model.slices().size());
  const auto round_slice = [&](const ObservedSlice& seen) {
    const Rescaling rescaling(model, seen.slice, seen.inputs, seen.batches, bench.threads);
    for (const auto& [weight, values] : rescaling.norms()) {
      writer.write(weight, 0, std::as_bytes(std::span(values)));
      values_written[weight] += std::ssize(values);
    }
    for_each_input(seen.inputs, bench.threads, [&](size_t i, ThreadPool& team) {
      const MatrixInput& input = seen.inputs[i];
      const HostMatrix x = gather(model, input, seen.batches, TokenWeights::kByEffect, team);
      if (is_looped(input)) return looped.add(input, x);
      rescaling.rescale(input, x);
      const Rounder rounder(x, team);
      for (const WeightPart& part : input.readers) {
        encode_part(model, part, rescaling, rounder, outputs[part.weight], writer, team);
      }
    });
    for (const MatrixInput& input : seen.inputs) {
      if (is_looped(input)) continue;
      for (const WeightPart& part : input.readers) {
        values_written[part.weight] += part.rows * outputs[part.weight].shape.back();
      }
    }
    progress.advance(1);
  };
  std::vector<TextBatch> batches = batches_of(used.chunks);
  for (const Slice& slice : model.slices()) observe_slice(bench, slice, batches, {}, round_slice);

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
