// `refit` for the IQ2 and IQ3 types, whose rows have one block.
#include <algorithm>

#include "quant/codebook_codec.h"
#include "quant/codebook_search.h"
#include "quant/descent.h"
#include "quant/half.h"

namespace hf2q::quant {
namespace {

class CodebookRefit {
 public:
  CodebookRefit(const CodebookFormat& format, std::span<CodebookFields> blocks, Descent& descent)
      : format_(format), blocks_(blocks), descent_(descent) {}

  // The search takes a run's columns to be independent, so what it finds is kept only if it gains.
  void refit_run(int r) {
    const int first = r * kRunValues;
    Lanes targets[kRunValues];
    Lanes weights[kRunValues];
    for (int i = 0; i < kRunValues; ++i) {
      targets[i] = descent_.best_change(first + i);
      weights[i].fill(descent_.variance(first + i));
    }
    Lanes steps = {};
    Lanes changes[kRunValues] = {};
    Lanes magnitudes[kRunValues] = {};
    CodebookRun runs[kLanes];
    for (int row = 0; row < descent_.rows(); ++row) {
      runs[row] = blocks_[row].runs[r];
      steps[row] = f16_to_float(blocks_[row].scale) * format_.step(runs[row].group_scale);
      for (int i = 0; i < kRunValues; ++i) {
        changes[i][row] = -steps[row] * format_.signed_level(runs[row], i);
        targets[i][row] -= changes[i][row];
      }
      runs[row].signs = choose_signs(format_, targets, weights, row, magnitudes);
    }
    for (int p = 0, i = 0; i < kRunValues; ++p, i += format_.point_values) {
      const Lanes found = nearest_points(format_, &magnitudes[i], &weights[i], steps);
      for (int row = 0; row < descent_.rows(); ++row)
        runs[row].points[p] = point_in(format_, found[row]);
    }
    for (int row = 0; row < descent_.rows(); ++row) {
      for (int i = 0; i < kRunValues; ++i)
        changes[i][row] += steps[row] * format_.signed_level(runs[row], i);
    }

    const Parabola parabola = descent_.along({first, changes});
    Lanes taken = {};
    for (int row = 0; row < descent_.rows(); ++row) {
      if (2 * parabola.pull[row] <= parabola.curvature[row]) continue;
      taken[row] = 1;
      blocks_[row].runs[r] = runs[row];
    }
    descent_.move({first, changes}, taken);
  }

  void refit_group_scale(int first_run) {
    Lanes scales = {};
    for (int row = 0; row < descent_.rows(); ++row)
      scales[row] = static_cast<float>(blocks_[row].runs[first_run].group_scale);
    const auto per_unit = [&](const CodebookFields& block, int /*r*/) {
      return f16_to_float(block.scale) * (format_.step(1) - format_.step(0));
    };
    descent_.refit(scales, levels_times(per_unit, first_run, format_.group_runs), [](float scale) {
      return round_to_integer(std::clamp<float>(scale, 0, kLargestCodebookScale));
    });
    for (int row = 0; row < descent_.rows(); ++row) {
      for (int r = first_run; r < first_run + format_.group_runs; ++r)
        blocks_[row].runs[r].group_scale = static_cast<int>(scales[row]);
    }
  }

  void refit_scale() {
    Lanes scales = {};
    for (int row = 0; row < descent_.rows(); ++row) scales[row] = f16_to_float(blocks_[row].scale);
    const auto per_unit = [&](const CodebookFields& block, int r) {
      return format_.step(block.runs[r].group_scale);
    };
    descent_.refit(scales, levels_times(per_unit, 0, kCodebookRuns),
                   [](float scale) { return nearest_f16(std::max(scale, 0.0F)); });
    for (int row = 0; row < descent_.rows(); ++row) blocks_[row].scale = float_to_f16(scales[row]);
  }

 private:
  template <typename Factor>
  Direction levels_times(Factor factor_of, int first_run, int runs) {
    for (int row = 0; row < descent_.rows(); ++row) {
      for (int r = 0; r < runs; ++r) {
        const float factor = factor_of(blocks_[row], first_run + r);
        for (int i = 0; i < kRunValues; ++i) {
          direction_[r * kRunValues + i][row] =
              factor * format_.signed_level(blocks_[row].runs[first_run + r], i);
        }
      }
    }
    return {first_run * kRunValues, std::span(direction_, runs * kRunValues)};
  }

  const CodebookFormat& format_;
  std::span<CodebookFields> blocks_;
  Descent& descent_;
  Lanes direction_[kCodebookBlock] = {};
};

}  // namespace

void refit_codebook_blocks(DType type, std::byte* bytes, Descent& descent) {
  HF2Q_CHECK(descent.width() == kCodebookBlock);
  const CodebookFormat& format = *codebook_format(type);
  const int block_bytes = info(type).block_bytes;
  CodebookFields blocks[kLanes];
  for (int row = 0; row < descent.rows(); ++row)
    blocks[row] = format.unpack(bytes + row * block_bytes);
  CodebookRefit strip(format, blocks, descent);
  for (int r = 0; r < kCodebookRuns; ++r) strip.refit_run(r);
  for (int r = 0; r < kCodebookRuns; r += format.group_runs) strip.refit_group_scale(r);
  strip.refit_scale();
  for (int row = 0; row < descent.rows(); ++row)
    format.pack(blocks[row], bytes + row * block_bytes);
}

}  // namespace hf2q::quant
