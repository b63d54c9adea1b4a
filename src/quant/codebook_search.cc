// Each 8 or 4 values get the best of all the points: the error of a point is that of its first half
// plus that of its second, and a half has only 81 or 64 forms.
#include "quant/codebook_search.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hf2q::quant {
namespace {

constexpr int kMaxHalfForms = 81;

// The error of each form that half a point's values can take.
void score_halves(const CodebookFormat& format, const Lanes* magnitudes, const Lanes* weights,
                  const Lanes& steps, Lanes (&errors)[kMaxHalfForms]) {
  const auto levels = static_cast<int>(format.levels.size());
  errors[0] = {};
  for (int i = 0, forms = 1; i < format.point_values / 2; ++i, forms *= levels) {
    for (int digit = levels; digit-- > 0;) {
      const auto level = static_cast<float>(format.levels[digit]);
      Lanes added;
#pragma GCC unroll 1
      for (int lane = 0; lane < kLanes; ++lane) {
        const float miss = magnitudes[i][lane] - steps[lane] * level;
        added[lane] = weights[i][lane] * miss * miss;
      }
      for (int form = 0; form < forms; ++form) {
        Lanes sum;
#pragma GCC unroll 1
        for (int lane = 0; lane < kLanes; ++lane) sum[lane] = errors[form][lane] + added[lane];
        errors[digit * forms + form] = sum;
      }
    }
  }
}

}  // namespace

int choose_signs(const CodebookFormat& format, const Lanes* values, const Lanes* weights, int lane,
                 Lanes* magnitudes) {
  const auto cost = [&](int i) { return weights[i][lane] * magnitudes[i][lane]; };
  unsigned signs = 0;
  int cheapest = 0;
  for (int i = 0; i < kRunValues; ++i) {
    magnitudes[i][lane] = std::abs(values[i][lane]);
    signs |= (values[i][lane] < 0 ? 1U : 0U) << i;
    if (cost(i) < cost(cheapest)) cheapest = i;
  }
  if (format.has_even_signs && std::popcount(signs) % 2 != 0) {
    signs ^= 1U << cheapest;
    magnitudes[cheapest][lane] *= -1;
  }
  return static_cast<int>(signs);
}

HF2Q_EVERY_VECTOR_WIDTH Lanes nearest_points(const CodebookFormat& format, const Lanes* magnitudes,
                                             const Lanes* weights, const Lanes& steps) {
  alignas(64) Lanes errors[2][kMaxHalfForms];
  const int half = format.point_values / 2;
  score_halves(format, magnitudes, weights, steps, errors[0]);
  score_halves(format, magnitudes + half, weights + half, steps, errors[1]);
  const auto count = static_cast<uint32_t>(format.points.size());
  Lanes minimum;
  minimum.fill(std::numeric_limits<float>::max());
  constexpr uint32_t kBatch = 8;  // points for each visit to `minimum`
  for (uint32_t first = 0; first < count; first += kBatch) {
    const float* halves[kBatch][2];
#pragma GCC unroll 16
    for (uint32_t i = 0; i < 2 * kBatch; ++i) {
      halves[i / 2][i % 2] = errors[i % 2][format.points[first + i / 2].halves[i % 2]].data();
    }
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      auto best = std::bit_cast<int32_t>(minimum[lane]);  // errors order as their bits do
#pragma GCC unroll 8
      for (uint32_t i = 0; i < kBatch; ++i) {
        const auto error = std::bit_cast<uint32_t>(halves[i][0][lane] + halves[i][1][lane]);
        best = std::min(best, std::bit_cast<int32_t>((error & ~(count - 1)) | (first + i)));
      }
      minimum[lane] = std::bit_cast<float>(best);
    }
  }
  return minimum;
}

}  // namespace hf2q::quant
