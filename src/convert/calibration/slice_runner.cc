#include "convert/calibration/slice_runner.h"

#include <algorithm>
#include <cmath>

#include "base/interrupt.h"
#include "graph/kv_scaling.h"

namespace hf2q {
namespace {

Workload workload_of(std::span<const TextBatch> batches) {
  Workload maximum;
  for (const TextBatch& batch : batches) {
    maximum.context = std::max(maximum.context, static_cast<int>(batch.sequences.front().size()));
    maximum.step_rows = std::max(maximum.step_rows, batch.rows());
    maximum.sequences = std::max(maximum.sequences, static_cast<int>(batch.sequences.size()));
  }
  return maximum;
}

}  // namespace

void TextBatch::finish(const SlicedModel& model, const Slice& slice) {
  std::erase_if(arrays, [&](const auto& entry) { return !model.outlives(entry.first, slice); });
}

std::vector<TextBatch> batches_of(std::span<const std::vector<Token>> chunks) {
  std::vector<TextBatch> batches;
  for (const std::vector<Token>& chunk : chunks) batches.push_back({.sequences = {chunk}});
  return batches;
}

SliceRunner::SliceRunner(Excerpt excerpt, const SlicedModel& model,
                         const std::shared_ptr<Backend>& backend, ThreadPool& threads,
                         std::span<const TextBatch> examples)
    : excerpt_(std::move(excerpt)), model_(model), threads_(threads) {
  if (excerpt_.emitted.empty()) return;
  Graph graph = excerpt_.graph;
  require_support(*backend, graph);
  ThreadPool this_thread(1);
  scale_kv(graph, backend->attention_range(), this_thread);
  const Limits limits = encoder_limits(graph, workload_of(examples), 1);
  supplied_ = HostMatrix::packed(limits.rows, graph.supplied_width);
  runner_.emplace(CompiledModel{.backend = backend,
                                .program = backend->compile(graph, limits),
                                .state = graph.state,
                                .limits = limits});
}

void SliceRunner::run(TextBatch& batch) {
  if (!runner_) return;
  throw_if_interrupted();
  const Graph& graph = excerpt_.graph;
  const HostMatrix supplied = supplied_.row_range(0, batch.rows());
  int column = 0;
  for (const int array : excerpt_.supplied) {
    const auto* lookup =
        std::get_if<NgramEmbed>(&model_.graph().nodes[model_.wiring().writer[array]].op);
    if (lookup != nullptr && !batch.arrays.contains(array)) {
      batch.arrays[array] = model_.embed_ngrams(*lookup, batch.sequences);
    }
    const HostMatrix& values = batch.arrays.at(array);
    supplied.column_range(column, values.columns()).assign(values, threads_);
    column += values.columns();
  }

  std::vector<EncoderRunner::Piece> pieces;
  for (const std::span<const Token> sequence : batch.sequences) pieces.push_back({sequence});
  std::span<const float> features = runner_->run(pieces, [&](Step& step) {
    for (int row = 0; row < batch.rows() && column > 0; ++row) {
      step.supplied.push_back(supplied[row].data());
    }
  });

  for (const int array : excerpt_.emitted) {
    const int width = model_.graph().arrays[array].width;
    const HostMatrix values = batch.arrays[array] = HostMatrix(batch.rows(), width);
    for_each_row(batch.rows(), threads_, [&](int row) {
      std::copy_n(&features[static_cast<size_t>(row) * graph.features.width], width,
                  values[row].data());
      if (std::isfinite(sum_of_squares(values[row]))) return;
      const Node& writer = model_.graph().nodes[model_.wiring().writer[array]];
      throw InputError("on the calibration text, the model's {} in layer {} is not finite",
                       operands(writer.op).name, writer.layer);
    });
    features = features.subspan(width);
  }
}

}  // namespace hf2q
