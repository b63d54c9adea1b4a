#include <algorithm>

#include "base/progress.h"
#include "convert/calibration/energy_collector.h"
#include "convert/calibration/passes.h"

namespace hf2q {
namespace {

// Enough that each expert's matrices are read for many tokens at a time.
constexpr int kTokensAtOnce = 8192;

void look_up(const SlicedModel& model, const Embed& op, TextBatch& batch) {
  const HostMatrix out = batch.arrays[op.out.id] = HostMatrix(batch.rows(), op.out.width);
  int row = 0;
  for (const std::span<const Token> sequence : batch.sequences) {
    for (int position = 0; position < std::ssize(sequence); ++position) {
      const int key = op.axis == kByToken ? sequence[position] : position;
      const HostMatrix entry = model.read(part_of(model, op.table).row_range(key, 1));
      std::ranges::transform(entry[0], out[row++].begin(), [&](float x) { return x * op.scale; });
    }
  }
}

// An op whose weights are too large to load whole is a piece by itself, and runs on the host.
std::vector<Slice> pieces_of(const SlicedModel& model, const Slice& slice) {
  const auto is_large = [&](int node) {
    const Op& op = model.graph().nodes[node].op;
    return std::holds_alternative<Embed>(op) || std::holds_alternative<Experts>(op);
  };
  std::vector<Slice> pieces;
  for (int node = slice.first; node < slice.end; ++node) {
    if (pieces.empty() || is_large(node) || is_large(node - 1))
      pieces.push_back({slice.layer, node});
    pieces.back().end = node + 1;
  }
  return pieces;
}

}  // namespace

std::map<size_t, ColumnEnergy> collect_energies(const Workbench& bench, const Slice& slice,
                                                std::span<TextBatch> batches) {
  const SlicedModel& model = bench.model;
  EnergyCollector collector(model);
  const auto observe = [&](const MatrixInput& input, const HostMatrix& x) {
    collector.add(input, x);
  };
  const size_t at_once = std::max(1, kTokensAtOnce / batches.front().rows());
  for (const Slice& piece : pieces_of(model, slice)) {
    const Op& op = model.graph().nodes[piece.first].op;
    if (const auto* lookup = std::get_if<Embed>(&op)) {
      for (TextBatch& batch : batches) look_up(model, *lookup, batch);
    } else if (const auto* experts = std::get_if<Experts>(&op)) {
      for (size_t first = 0; first < batches.size(); first += at_once) {
        run_experts(model, *experts,
                    batches.subspan(first, std::min(at_once, batches.size() - first)),
                    bench.threads, observe);
      }
    } else {
      observe_slice(bench, piece, batches, {.batches_at_once = at_once},
                    [&](const ObservedSlice& seen) {
                      for (const MatrixInput& input : seen.inputs) {
                        for (const TextBatch& batch : seen.batches) observe(input, batch[input.x]);
                      }
                    });
    }
    for (TextBatch& batch : batches) batch.finish(model, piece);
  }
  return std::move(collector.energies);
}

ImportanceMatrix collect_importance(const Workbench& bench, const Corpus& corpus) {
  const SlicedModel& model = bench.model;
  ImportanceMatrix matrix{.dataset = corpus.name,
                          .chunk_count = static_cast<int>(corpus.chunks.size()),
                          .chunk_size = corpus.chunk_size()};
  Progress progress("calibrating", model.slices().size());
  std::vector<TextBatch> batches = batches_of(corpus.chunks);
  for (const Slice& slice : model.slices()) {
    for (const auto& [weight, energy] : collect_energies(bench, slice, batches)) {
      matrix.energies[model.source().declaration.weights[weight].name].add(energy);
    }
    progress.advance(1);
  }
  return matrix;
}

}  // namespace hf2q
