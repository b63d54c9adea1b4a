// Each probe starts a run of its own on a little held-out text, at its own slice. All the runs go
// through the later slices together, so that each slice is loaded once, and the older ones are
// pooled on the way.
#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/log.h"
#include "base/option.h"
#include "base/progress.h"
#include "base/stopwatch.h"
#include "convert/calibration/passes.h"
#include "convert/calibration/trials.h"
#include "engine/evaluation.h"

namespace hf2q {
namespace {

// The time grows with these. Types differ by factors, so rough figures choose well.
constexpr int kGuidingTokens = 3072;
constexpr int kHeldOutPieces = 3;  // and one in another language
constexpr size_t kHeldOutPieceTokens = 72;

// The last batch is the held-out one.
std::vector<TextBatch> choose_text(const Corpus& corpus) {
  const int count = static_cast<int>(corpus.chunks.size()) - corpus.foreign_chunks;
  if (count <= kHeldOutPieces) {
    throw InputError("{} has {} chunks of {} tokens, and {} auto needs at least {}", corpus.name,
                     count, corpus.chunk_size(), Option::kQuant, kHeldOutPieces + 1);
  }
  std::vector<int> chosen = spread_over(count, kHeldOutPieces);
  if (corpus.foreign_chunks > 0) chosen.push_back(count);
  const size_t length = std::min(kHeldOutPieceTokens, corpus.chunks.back().size());
  std::vector<std::span<const Token>> rest(corpus.chunks.begin(), corpus.chunks.end());
  TextBatch held_out;
  for (const int chunk : chosen) {
    const auto place = rest.begin() + chunk - std::ssize(held_out.sequences);
    held_out.sequences.push_back(place->first(length));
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

double mean_divergence(const HostMatrix& reference, const HostMatrix& logits, int length,
                       ThreadPool& threads) {
  const int first = first_scored_token(length);
  std::vector<double> divergences(reference.rows());
  threads.for_each(reference.rows(), [&](int64_t index, int /*worker*/) {
    const auto row = static_cast<int>(index);
    if (row % length >= first) divergences[row] = kl_divergence(reference[row], logits[row]);
  });
  const int scored = reference.rows() / length * (length - first);
  return std::accumulate(divergences.begin(), divergences.end(), 0.0) / scored;
}

// The experts that a slice's routers choose, and their weights.
std::set<int> routing_of(std::span<const MatrixInput> inputs) {
  std::set<int> arrays;
  for (const MatrixInput& input : inputs) {
    if (input.experts != nullptr) arrays.insert({input.experts->ids.id, input.experts->weights.id});
  }
  return arrays;
}

// Every run keeps the original's routing. One matrix's rounding would change the experts of only a
// few tokens, and those few large changes would drown the rest.
class SensitivityAnalyzer {
 public:
  SensitivityAnalyzer(const Workbench& bench, SurveyProgress& progress)
      : bench_(bench), model_(bench.model), progress_(progress) {}

  void visit(const ObservedSlice& seen) {
    TextBatch& reference = progress_.reference;
    const TextBatch before = reference;
    routing_ = routing_of(seen.inputs);
    for (const int array : routing_) reference.arrays[array] = seen.batches.back().arrays.at(array);
    SliceRunner intact = runner_for(seen.slice, seen.weights);
    intact.run(reference);
    for (ProbeRun& run : progress_.runs) advance(run, intact, seen.slice);

    const auto kind = seen.slice.layer < 0 ? ProbeRun::Kind::kLone : ProbeRun::Kind::kProbe;
    for (auto& [weight, trial] : try_rounding(bench_, seen)) {
      SliceWeights weights = seen.weights;
      weights[weight] = std::move(trial.probe);
      SliceRunner changed = runner_for(seen.slice, weights);
      progress_.runs.push_back({kind,
                                progress_.slices_done,
                                {{weights[weight].name, std::move(trial.relative_errors)}},
                                before});
      advance(progress_.runs.back(), changed, seen.slice);
    }
    reference.finish(model_, seen.slice);
    if (!is_last(seen.slice))
      pool_old_runs(progress_.runs, reference, model_, progress_.slices_done);
    ++progress_.slices_done;
  }

 private:
  bool is_last(const Slice& slice) const { return &slice == &model_.slices().back(); }

  SliceRunner runner_for(const Slice& slice, const SliceWeights& weights) const {
    std::set<int> wanted = model_.results_of(slice);
    if (is_last(slice)) wanted.insert(model_.graph().logits.id);
    return {model_.excerpt(slice, weights, wanted, routing_),
            model_,
            bench_.backend,
            bench_.threads,
            {&progress_.reference, 1}};
  }

  // At the end, a run's shares become costs.
  void advance(ProbeRun& run, SliceRunner& runner, const Slice& slice) const {
    for (const int array : routing_) run.text.arrays[array] = progress_.reference.arrays.at(array);
    runner.run(run.text);
    if (is_last(slice)) {
      const Value& logits = model_.graph().logits;
      const TextBatch& reference = progress_.reference;
      const auto length = static_cast<int>(reference.sequences.front().size());
      const SensitivityAnalysis shares = std::exchange(run.shares, {});
      add_shares(shares,
                 mean_divergence(reference[logits], run.text[logits], length, bench_.threads),
                 run.shares);
    }
    run.text.finish(model_, slice);
  }

  const Workbench& bench_;
  const SlicedModel& model_;
  SurveyProgress& progress_;
  std::set<int> routing_;  // of the present slice
};

}  // namespace

SensitivityAnalysis analyze_sensitivity(const Workbench& bench, const Corpus& corpus,
                                        const ProgressFile& file) {
  const std::vector<Slice>& slices = bench.model.slices();
  const std::vector<TextBatch> batches = choose_text(corpus);
  SurveyProgress progress =
      resume_progress(file, bench.model, {.batches = batches, .reference = batches.back()});
  SensitivityAnalyzer analyzer(bench, progress);
  Progress bar("analyzing sensitivity", slices.size() - progress.slices_done);
  while (progress.slices_done < std::ssize(slices)) {
    const Stopwatch stopwatch;
    observe_slice(bench, slices[progress.slices_done], progress.batches,
                  {.matrix_type = DType::kBF16, .loads_head = true},
                  [&](const ObservedSlice& seen) { analyzer.visit(seen); });
    save_progress(file, progress);
    log::debug("the analysis has {} runs under way, after a step of {:.1f} s", progress.runs.size(),
               stopwatch.seconds());
    bar.advance(1);
  }
  // A tied embedding has a run for each of its two uses.
  SensitivityAnalysis analysis;
  for (const ProbeRun& run : progress.runs) add_shares(run.shares, 1, analysis);
  return analysis;
}

}  // namespace hf2q
