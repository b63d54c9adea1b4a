#include <algorithm>
#include <cmath>

#include "base/log.h"
#include "base/progress.h"
#include "convert/calibration/passes.h"
#include "convert/source/weight_reader.h"
#include "convert/write/encode_weights.h"
#include "loader/tensor_checks.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

// A share of the squared values. It lies between what BF16's own rounding adds to a grid, and what
// any type below 8 bits loses of other weights.
constexpr double kErrorOnGrid = 2e-5;
constexpr int64_t kSampledValues = 2048;

// As are the weights of a packed checkpoint, or of a model that was trained for the type.
bool is_on_grid(const WeightSource& source, const Tensor& output) {
  if (std::ranges::count(grid_of(source, output.shape).types, output.type) > 0) return true;
  const RowBatches batches({&output, 1}, kSampledValues);
  const RowBatch sample = batches[batches.size() / 2];
  std::vector<float> values(sample.values);
  std::vector<float> rounded(sample.values);
  read_rows(source, output, sample, values);
  decode(output.type, BatchEncoder().run(source, output, sample), rounded);
  for (size_t i = 0; i < values.size(); ++i) rounded[i] -= values[i];
  return sum_of_squares(rounded) < kErrorOnGrid * sum_of_squares(values);
}

// Those that matmuls read, that have fewer than 8 bits, and that lose something by it.
std::set<size_t> weights_that_gain(const SlicedModel& model, std::span<const Tensor> outputs) {
  std::set<size_t> weights;
  for (const Slice& slice : model.slices()) {
    for (const MatrixInput& input : matrix_inputs(model, slice)) {
      for (const WeightPart& reader : input.readers) weights.insert(reader.weight);
    }
  }
  std::vector<std::string> on_grid;
  std::erase_if(weights, [&](size_t weight) {
    const DTypeInfo& type = info(outputs[weight].type);
    if (type.block_bytes >= type.block_size ||
        model.source().declaration.weights[weight].role == Role::kEmbedding) {
      return true;
    }
    if (!is_on_grid(model.source().weights[weight], outputs[weight])) return false;
    on_grid.push_back(outputs[weight].name);
    return true;
  });
  if (!on_grid.empty()) {
    log::info("these lie on their type's grid already, and are rounded without calibration: {}",
              list_some(std::move(on_grid)));
  }
  return weights;
}

}  // namespace

void encode_by_importance(const Workbench& bench, const Corpus& corpus,
                          std::span<const Tensor> outputs, GgufWriter& writer,
                          std::set<size_t>& written) {
  const SlicedModel& model = bench.model;
  const SourceModel& source = model.source();
  std::set<size_t> waiting = weights_that_gain(model, outputs);
  if (waiting.empty()) return;
  std::vector<TextBatch> batches = batches_of(corpus.chunks);
  int tokens = 0;
  for (const TextBatch& batch : batches) tokens += batch.rows();
  log::info("calibrating with {} tokens of {}, on {}", tokens, corpus.name,
            bench.backend->description());

  Progress progress("calibrating and converting", model.slices().size());
  std::map<size_t, ColumnEnergy> energies;
  for (auto slice = model.slices().begin(); slice != model.slices().end() && !waiting.empty();
       ++slice) {
    for (const auto& [weight, more] : collect_energies(bench, *slice, batches)) {
      if (!waiting.contains(weight)) continue;
      energies[weight].add(more);
      if (model.multiplies_later(weight, *slice)) continue;
      waiting.erase(weight);
      ColumnEnergy energy = std::move(energies.extract(weight).mapped());
      encode_weight(source.weights[weight], outputs[weight], weight,
                    weigh_columns(std::move(energy), source.declaration.weights[weight]), writer,
                    bench.threads);
      written.insert(weight);
    }
    progress.advance(1);
  }
}

}  // namespace hf2q
