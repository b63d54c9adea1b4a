// Each probe starts a run of its own on a little held-out text, at its own slice. All the runs go
// through the later slices together, so that each slice is loaded once.
#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/option.h"
#include "base/progress.h"
#include "convert/calibration/passes.h"
#include "convert/calibration/trials.h"
#include "engine/evaluation.h"

namespace hf2q {
namespace {

// The time grows with these. Types differ by factors, so rough figures choose well.
constexpr int kGuidingTokens = 3072;
constexpr int kHeldOutPieces = 3;
constexpr int kHeldOutPieceTokens = 96;

// The last batch is the held-out one.
std::vector<TextBatch> choose_text(const Corpus& corpus) {
  const auto count = static_cast<int>(corpus.chunks.size());
  if (count <= kHeldOutPieces) {
    throw InputError("{} has {} chunks of {} tokens, and {} auto needs at least {}", corpus.name,
                     count, corpus.chunk_size(), Option::kQuant, kHeldOutPieces + 1);
  }
  std::vector<std::span<const Token>> rest(corpus.chunks.begin(), corpus.chunks.end());
  TextBatch held_out;
  for (const int chunk : spread_over(count, kHeldOutPieces)) {
    const auto place = rest.begin() + chunk - std::ssize(held_out.sequences);
    held_out.sequences.push_back(place->first(std::min(kHeldOutPieceTokens, corpus.chunk_size())));
    rest.erase(place);
  }
  std::vector<TextBatch> batches;
  const int guiding = std::max(1, kGuidingTokens / corpus.chunk_size());
  for (const int chunk : spread_over(static_cast<int>(rest.size()), guiding)) {
    batches.push_back({.sequences = {rest[chunk]}});
  }
  batches.push_back(std::move(held_out));
  return batches;
}

// The start of a text is unlike the rest, and is not scored.
double mean_divergence(const HostMatrix& reference, const HostMatrix& logits, int length,
                       ThreadPool& threads) {
  const int first = length / 4;
  std::vector<double> divergences(reference.rows());
  threads.for_each(reference.rows(), [&](int64_t index, int /*worker*/) {
    const auto row = static_cast<int>(index);
    if (row % length >= first) divergences[row] = kl_divergence(reference[row], logits[row]);
  });
  const int scored = reference.rows() / length * (length - first);
  return std::accumulate(divergences.begin(), divergences.end(), 0.0) / scored;
}

class SensitivityAnalyzer {
 public:
  SensitivityAnalyzer(const Workbench& bench, TextBatch held_out)
      : bench_(bench), model_(bench.model), reference_(std::move(held_out)) {}

  void visit(const ObservedSlice& seen) {
    const TextBatch before = reference_;
    SliceRunner intact = runner_for(seen.slice, seen.weights);
    intact.run(reference_);
    for (Run& run : runs_) advance(run, intact, seen.slice);

    for (auto& [weight, trial] : try_rounding(bench_, seen)) {
      SliceWeights weights = seen.weights;
      weights[weight] = std::move(trial.probe);
      SliceRunner changed = runner_for(seen.slice, weights);
      runs_.push_back({weights[weight].name, std::move(trial.relative_errors), before});
      advance(runs_.back(), changed, seen.slice);
    }
    reference_.finish(model_, seen.slice);
  }

  SensitivityAnalysis analysis;

 private:
  struct Run {
    std::string tensor;
    KlCosts relative_errors;
    TextBatch text;
  };

  bool is_last(const Slice& slice) const { return &slice == &model_.slices().back(); }

  SliceRunner runner_for(const Slice& slice, const SliceWeights& weights) const {
    std::set<int> wanted = model_.results_of(slice);
    if (is_last(slice)) wanted.insert(model_.graph().logits.id);
    return {model_.excerpt(slice, weights, wanted), model_, bench_.backend, {&reference_, 1}};
  }

  // A tied embedding has a run for each of its two uses.
  void advance(Run& run, SliceRunner& runner, const Slice& slice) {
    runner.run(run.text);
    if (is_last(slice)) {
      const Value& logits = model_.graph().logits;
      const auto length = static_cast<int>(reference_.sequences.front().size());
      const double divergence =
          mean_divergence(reference_[logits], run.text[logits], length, bench_.threads);
      for (const auto& [type, error] : run.relative_errors)
        analysis[run.tensor][type] += divergence * error;
    }
    run.text.finish(model_, slice);
  }

  const Workbench& bench_;
  const SlicedModel& model_;
  TextBatch reference_;
  std::vector<Run> runs_;
};

}  // namespace

SensitivityAnalysis analyze_sensitivity(const Workbench& bench, const Corpus& corpus) {
  std::vector<TextBatch> batches = choose_text(corpus);
  // In tokens. Trials take about as long as running the guiding text twice more.
  std::vector<uint64_t> costs;
  size_t runs = 0;
  for (const Slice& slice : bench.model.slices()) {
    runs += weights_on_trial(bench.model, slice).size();
    costs.push_back(3 * batches.size() * corpus.chunk_size() + runs * batches.back().rows());
  }
  Progress progress("analyzing sensitivity",
                    std::accumulate(costs.begin(), costs.end(), uint64_t{0}));
  SensitivityAnalyzer analyzer(bench, batches.back());
  for (const Slice& slice : bench.model.slices()) {
    observe_slice(bench, slice, batches, {.matrix_type = DType::kBF16, .loads_head = true},
                  [&](const ObservedSlice& seen) { analyzer.visit(seen); });
    progress.advance(costs[&slice - bench.model.slices().data()]);
  }
  return std::move(analyzer.analysis);
}

}  // namespace hf2q
