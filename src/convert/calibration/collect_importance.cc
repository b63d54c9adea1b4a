#include "base/progress.h"
#include "convert/calibration/passes.h"
#include "convert/write/row_batches.h"

namespace hf2q {
namespace {

// Enough that each expert's matrices are read for many tokens at a time.
constexpr int kTokensAtOnce = 8192;

void add_energy(const WeightSpec& spec, const WeightPart& reader, std::span<const float> sums,
                int tokens, ColumnEnergy& energy) {
  energy.counts.resize(MatrixStack(spec.shape).count);
  energy.sums.resize(energy.counts.size() * sums.size());
  energy.counts[reader.matrix] += static_cast<float>(tokens);
  for (size_t i = 0; i < sums.size(); ++i) energy.sums[reader.matrix * sums.size() + i] += sums[i];
}

}  // namespace

ImportanceMatrix collect_importance(const Workbench& bench, const Corpus& corpus) {
  const SlicedModel& model = bench.model;
  ImportanceMatrix matrix{.dataset = corpus.name,
                          .chunk_count = static_cast<int>(corpus.chunks.size()),
                          .chunk_size = corpus.chunk_size()};
  Progress progress("calibrating", model.slices().size() * corpus.chunks.size());
  const size_t at_once = std::max(1, kTokensAtOnce / corpus.chunk_size());
  observe_slices(bench, batches_of(corpus.chunks), {.batches_at_once = at_once},
                 [&](const ObservedSlice& seen) {
                   std::vector<std::vector<float>> sums(seen.inputs.size());
                   std::vector<int> tokens(seen.inputs.size());
                   for_each_input(seen.inputs, bench.threads, [&](size_t i, ThreadPool& team) {
                     const HostMatrix x =
                         gather(model, seen.inputs[i], seen.batches, TokenWeights::kEqual, team);
                     sums[i] = column_energies(x);
                     tokens[i] = x.rows();
                   });
                   for (size_t i = 0; i < seen.inputs.size(); ++i) {
                     std::set<size_t> counted;  // fused gate and up read one input
                     for (const WeightPart& reader : seen.inputs[i].readers) {
                       const WeightSpec& spec = model.source().declaration.weights[reader.weight];
                       // A table's rows are also looked up, and then every column counts.
                       if (spec.role == Role::kEmbedding || !counted.insert(reader.weight).second)
                         continue;
                       add_energy(spec, reader, sums[i], tokens[i], matrix.energies[spec.name]);
                     }
                   }
                   progress.advance(seen.batches.size());
                 });
  return matrix;
}

}  // namespace hf2q
