#include "convert/calibration/probe_runs.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace hf2q {
namespace {

// In slices.
constexpr int kOwnDistance = 4;  // that a probe's run goes by itself, at least
constexpr int kPoolingPeriod = 4;

constexpr int kMaxPools = 8;

// The squared error as the next norm will see it: relative to each token's length, and to the usual
// size of each channel.
double disturbance(const HostMatrix& reference, const HostMatrix& disturbed, int length) {
  std::vector<double> usual(reference.columns());
  std::vector<double> errors(reference.columns());
  for (int row = 0; row < reference.rows(); ++row) {
    if (row % length < first_scored_token(length)) continue;
    const double energy = sum_of_squares(reference[row]) + 1e-30;
    for (int i = 0; i < reference.columns(); ++i) {
      usual[i] += std::pow(reference[row][i], 2) / energy;
      errors[i] += std::pow(disturbed[row][i] - reference[row][i], 2) / energy;
    }
  }
  const double mean = std::accumulate(usual.begin(), usual.end(), 1e-30) / reference.columns();
  double sum = 0;
  for (size_t i = 0; i < usual.size(); ++i) sum += errors[i] / (usual[i] + mean);
  return sum / reference.columns();
}

ProbeRun pool(std::span<const ProbeRun> runs, const TextBatch& reference,
              const SlicedModel& model) {
  std::vector<int> arrays;
  for (const auto& [id, values] : reference.arrays) {
    if (!model.graph().arrays[id].holds_indices) arrays.push_back(id);
  }
  ProbeRun sum = {.kind = ProbeRun::Kind::kPool, .text = reference};
  const float factor = 1 / std::sqrt(static_cast<float>(runs.size()));  // keeps it small
  for (const int id : arrays) {
    const HostMatrix& exact = reference.arrays.at(id);
    const HostMatrix total = sum.text.arrays[id] = copy_of(exact);
    for (const ProbeRun& run : runs) {
      const HostMatrix& own = run.text.arrays.at(id);
      for (int row = 0; row < exact.rows(); ++row) {
        for (int i = 0; i < exact.columns(); ++i)
          total[row][i] += factor * (own[row][i] - exact[row][i]);
      }
    }
  }
  const auto size_of = [&](const ProbeRun& run) {
    const auto length = static_cast<int>(reference.sequences.front().size());
    double size = 0;
    for (const int id : arrays)
      size += disturbance(reference.arrays.at(id), run.text.arrays.at(id), length);
    return size;
  };
  const double whole = size_of(sum);
  for (const ProbeRun& run : runs)
    add_shares(run.shares, whole > 0 ? size_of(run) / whole : 0, sum.shares);
  return sum;
}

}  // namespace

void add_shares(const SensitivityAnalysis& shares, double factor, SensitivityAnalysis& total) {
  for (const auto& [tensor, costs] : shares) {
    for (const auto& [type, cost] : costs) total[tensor][type] += factor * cost;
  }
}

void pool_old_runs(std::vector<ProbeRun>& runs, const TextBatch& reference,
                   const SlicedModel& model, int slice) {
  if (slice % kPoolingPeriod != 0) return;
  const auto replace_by_pool = [&](auto is_member) {
    const auto first = std::stable_partition(runs.begin(), runs.end(), std::not_fn(is_member));
    if (runs.end() - first < 2) return;
    ProbeRun pooled = pool({first, runs.end()}, reference, model);
    pooled.first_slice = slice;
    runs.erase(first, runs.end());
    runs.push_back(std::move(pooled));
  };
  replace_by_pool([&](const ProbeRun& run) {
    return run.kind == ProbeRun::Kind::kProbe && slice - run.first_slice >= kOwnDistance;
  });
  if (std::ranges::count(runs, ProbeRun::Kind::kPool, &ProbeRun::kind) <= kMaxPools) return;
  replace_by_pool([&](const ProbeRun& run) {
    return run.kind == ProbeRun::Kind::kPool && run.first_slice < slice;
  });
}

}  // namespace hf2q
