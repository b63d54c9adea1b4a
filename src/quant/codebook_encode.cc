// The IQ2_S encoder. For a given step, each run gets the best of all 1,024 points: the error of a
// point is that of its first four values plus that of its last four, and each half has only 81
// forms. A block's runs lie side by side, one in each lane, as in tile.h.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "quant/codebook_blocks.h"
#include "quant/codebook_codec.h"
#include "quant/half.h"
#include "quant/tile.h"

namespace hf2q::quant {
namespace {

using Block = BlockIQ2_S;

constexpr const auto& kCodebook = Block::kCodebook;
constexpr int kRunValues = CodebookRun::kValues;
constexpr int kRuns = Block::kValues / kRunValues;  // two make a group
constexpr int kLevels = 3;
constexpr int kHalfForms = kLevels * kLevels * kLevels * kLevels;
constexpr int kLargestGroupScale = 15;
constexpr float kHighestLevel = kCodebook.levels[kLevels - 1];
constexpr uint32_t kPointMask = kCodebook.kPoints - 1;

using PerRun = std::array<float, kRuns>;

// Each point's two halves, as numbers with value 0 or 4 as the lowest digit.
constexpr auto kHalves = [] {
  std::array<std::array<uint8_t, 2>, kCodebook.kPoints> halves{};
  for (int point = 0; point < kCodebook.kPoints; ++point) {
    for (int i = kRunValues; i-- > 0;) {
      halves[point][i / 4] = halves[point][i / 4] * kLevels + kCodebook.digit(point, i);
    }
  }
  return halves;
}();

// One block's magnitudes and what their errors weigh, as [value][run].
struct Runs {
  PerRun magnitudes[kRunValues];
  PerRun weights[kRunValues];
};

Runs lay_out_runs(const float* values, const float* importance) {
  constexpr float kLargestMagnitude = 1e9F;  // out of the format's reach, and safe to square
  constexpr float kMinWeight = 1e-6F;        // keeps a column that was never used near its value
  const float heaviest =
      importance ? *std::max_element(importance, importance + Block::kValues) : 0;
  Runs runs;
  for (int i = 0; i < Block::kValues; ++i) {
    runs.magnitudes[i % kRunValues][i / kRunValues] =
        std::min(std::abs(values[i]), kLargestMagnitude);
    runs.weights[i % kRunValues][i / kRunValues] =
        heaviest > 0 ? std::max(importance[i] / heaviest, kMinWeight) : 1;
  }
  return runs;
}

// The error of each form that the four values from `first` can take.
void score_halves(const Runs& runs, int first, const PerRun& steps, PerRun (&errors)[kHalfForms]) {
  errors[0] = {};
  for (int i = first, forms = 1; forms < kHalfForms; ++i, forms *= kLevels) {
    for (int digit = kLevels; digit-- > 0;) {
      PerRun added;
      for (int r = 0; r < kRuns; ++r) {
        const float miss =
            runs.magnitudes[i][r] - steps[r] * static_cast<float>(kCodebook.levels[digit]);
        added[r] = runs.weights[i][r] * miss * miss;
      }
      for (int form = 0; form < forms; ++form) {
        PerRun sum;
#pragma GCC unroll 1
        for (int r = 0; r < kRuns; ++r) sum[r] = errors[form][r] + added[r];
        errors[digit * forms + form] = sum;
      }
    }
  }
}

// Each run's least error, with the point that gives it in place of the lowest bits.
HF2Q_EVERY_VECTOR_WIDTH PerRun nearest_points(const Runs& runs, const PerRun& steps) {
  alignas(64) PerRun errors[2][kHalfForms];
  score_halves(runs, 0, steps, errors[0]);
  score_halves(runs, 4, steps, errors[1]);
  PerRun minimum;
  minimum.fill(std::numeric_limits<float>::max());
  constexpr uint32_t kBatch = 8;  // points for each visit to `minimum`
  for (uint32_t first = 0; first < kCodebook.kPoints; first += kBatch) {
#pragma GCC unroll 1
    for (int r = 0; r < kRuns; ++r) {
      const auto marked = [&](uint32_t point) {
        const float error = errors[0][kHalves[point][0]][r] + errors[1][kHalves[point][1]][r];
        return std::bit_cast<int32_t>((std::bit_cast<uint32_t>(error) & ~kPointMask) | point);
      };
      auto best = std::bit_cast<int32_t>(minimum[r]);  // errors order as their bits do
#pragma GCC unroll 8
      for (uint32_t i = 0; i < kBatch; ++i) best = std::min(best, marked(first + i));
      minimum[r] = std::bit_cast<float>(best);
    }
  }
  return minimum;
}

struct Fit {
  float scale = 0;  // an f16 value
  int group_scales[kRuns / 2] = {};
  int points[kRuns] = {};
};

float multiple(int group_scale) { return Block::kUnit * static_cast<float>(2 * group_scale + 1); }

float storable(double scale) {
  return f16_to_float(float_to_f16(static_cast<float>(std::min<double>(scale, kLargestF16))));
}

// Puts each group's largest value near the highest level.
Fit first_guess(const Runs& runs) {
  float peaks[kRuns / 2] = {};
  for (const PerRun& magnitudes : runs.magnitudes) {
    for (int r = 0; r < kRuns; ++r) peaks[r / 2] = std::max(peaks[r / 2], magnitudes[r]);
  }
  const float peak = *std::max_element(std::begin(peaks), std::end(peaks));
  Fit fit = {std::max(storable(peak / kHighestLevel / multiple(kLargestGroupScale)), 0x1p-24F)};
  for (int g = 0; g < kRuns / 2; ++g) {
    const float odd_number = peaks[g] / kHighestLevel / (fit.scale * Block::kUnit);
    fit.group_scales[g] = static_cast<int>(std::min<float>(odd_number / 2, kLargestGroupScale));
  }
  return fit;
}

// Tries the group scales that lie from `below` under the present ones to `above` over them.
void choose_groups(const Runs& runs, int below, int above, Fit& fit) {
  int lowest[kRuns / 2];
  float errors[kRuns / 2] = {};
  for (int g = 0; g < kRuns / 2; ++g) {
    lowest[g] = std::clamp(fit.group_scales[g] - below, 0, kLargestGroupScale - below - above);
  }
  for (int trial = 0; trial <= below + above; ++trial) {
    PerRun steps;
    for (int r = 0; r < kRuns; ++r) steps[r] = fit.scale * multiple(lowest[r / 2] + trial);
    const PerRun nearest = nearest_points(runs, steps);
    for (int g = 0; g < kRuns / 2; ++g) {
      const float error = nearest[2 * g] + nearest[2 * g + 1];
      if (trial > 0 && error >= errors[g]) continue;
      errors[g] = error;
      fit.group_scales[g] = lowest[g] + trial;
      for (const int r : {2 * g, 2 * g + 1}) {
        fit.points[r] = static_cast<int>(std::bit_cast<uint32_t>(nearest[r]) & kPointMask);
      }
    }
  }
}

// Moves the block's scale to its least-squares optimum.
void refit_scale(const Runs& runs, Fit& fit) {
  double overlap = 0;
  double energy = 0;
  for (int r = 0; r < kRuns; ++r) {
    for (int i = 0; i < kRunValues; ++i) {
      const double level = double{multiple(fit.group_scales[r / 2])} *
                           kCodebook.levels[kCodebook.digit(fit.points[r], i)];
      overlap += runs.weights[i][r] * level * runs.magnitudes[i][r];
      energy += runs.weights[i][r] * level * level;
    }
  }
  fit.scale = storable(overlap / energy);
}

Block pack_fit(const Fit& fit, const float* values) {
  Block block = {.scale = float_to_f16(fit.scale)};
  for (int r = 0; r < kRuns; ++r) {
    block.points[r] = fit.points[r] & 255;
    block.points_high[r / 4] |= fit.points[r] >> 8 << r % 4 * 2;
    block.group_scales[r / 4] |= fit.group_scales[r / 2] << r / 2 % 2 * 4;
    for (int i = 0; i < kRunValues; ++i) block.signs[r] |= (*values++ < 0 ? 1 : 0) << i;
  }
  return block;
}

}  // namespace

void encode_iq2_s(std::span<const float> values, std::span<const float> importance,
                  std::span<std::byte> bytes) {
  for (size_t first = 0; first < values.size(); first += Block::kValues) {
    const Runs runs = lay_out_runs(
        &values[first], importance.empty() ? nullptr : &importance[first % importance.size()]);
    Fit fit = first_guess(runs);
    choose_groups(runs, 4, 3, fit);
    refit_scale(runs, fit);
    choose_groups(runs, 1, 1, fit);
    refit_scale(runs, fit);
    const Block block = pack_fit(fit, &values[first]);
    std::memcpy(&bytes[first / Block::kValues * sizeof block], &block, sizeof block);
  }
}

}  // namespace hf2q::quant
