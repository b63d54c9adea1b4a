// The encoder of the IQ2 and IQ3 types. Blocks lie side by side, one in each lane, as groups do in
// tile.h.
#include <algorithm>
#include <cmath>

#include "quant/codebook_codec.h"
#include "quant/codebook_search.h"
#include "quant/half.h"

namespace hf2q::quant {
namespace {

constexpr int kMaxGroupPoints = 8;

float storable(double scale) { return nearest_f16(static_cast<float>(std::max(scale, 0.0))); }

// Up to kLanes blocks.
class BlockStrip {
 public:
  // `first` is the place of the first value among the importances, which repeat.
  BlockStrip(const CodebookFormat& format, std::span<const float> values,
             std::span<const float> importance, size_t first)
      : format_(format), blocks_(static_cast<int>(values.size()) / kCodebookBlock) {
    constexpr float kLargestValue = 1e9F;  // out of the formats' reach, and safe to square
    constexpr float kMinWeight = 1e-6F;    // keeps a column that was never used near its value
    for (int lane = 0; lane < blocks_; ++lane, first += kCodebookBlock) {
      const float* given = importance.empty() ? nullptr : &importance[first % importance.size()];
      const float heaviest = given ? *std::max_element(given, given + kCodebookBlock) : 0;
      for (int i = 0; i < kCodebookBlock; ++i) {
        values_[i][lane] =
            std::clamp(values[lane * kCodebookBlock + i], -kLargestValue, kLargestValue);
        weights_[i][lane] = heaviest > 0 ? std::max(given[i] / heaviest, kMinWeight) : 1;
      }
    }
  }

  void fit() {
    for (int r = 0; r < kCodebookRuns; ++r) sign_run(r);
    for (int lane = 0; lane < blocks_; ++lane) fields_[lane] = guess(lane, format_.peak_level);
    for (const auto& [below, above] : {std::pair(4, 3), std::pair(1, 1)}) {
      for (int r = 0; r < kCodebookRuns; r += format_.group_runs) choose_group(r, below, above);
      for (int lane = 0; lane < blocks_; ++lane) refit_scale(lane, fields_[lane]);
    }
    // Values of one magnitude, such as a binary model's, have a point only at the lowest level.
    for (int lane = 0; lane < blocks_; ++lane) {
      CodebookFields flat = guess(lane, format_.levels.front());
      if (refit_scale(lane, flat) < refit_scale(lane, fields_[lane])) fields_[lane] = flat;
    }
  }

  // Chooses all but the blocks' scales again, run by run, for the values as the errors of the runs
  // before have moved them.
  void feed_back(std::span<const float> gains) {
    for (int r = 0; r < kCodebookRuns; ++r) {
      if (r % format_.group_runs == 0) {
        for (int later = r; later < r + format_.group_runs; ++later) sign_run(later);
        choose_group(r, 1, 2);
      } else {
        sign_run(r);
        choose_points(r);
      }
      for (int i = r * kRunValues; i < (r + 1) * kRunValues; ++i) {
        Lanes lost = {};
        for (int lane = 0; lane < blocks_; ++lane) {
          const CodebookFields& block = fields_[lane];
          lost[lane] = values_[i][lane] - f16_to_float(block.scale) * multiple(block, i);
        }
        for (int later = i + 1; later < kCodebookBlock; ++later) {
          const float gain = gains[i * kCodebookBlock + later];
#pragma GCC unroll 1
          for (int lane = 0; lane < kLanes; ++lane) values_[later][lane] += gain * lost[lane];
        }
      }
    }
  }

  void pack(std::byte* bytes, int block_bytes) {
    for (int lane = 0; lane < blocks_; ++lane)
      format_.pack(fields_[lane], bytes + lane * block_bytes);
  }

 private:
  // Of the block's scale, for value i.
  float multiple(const CodebookFields& block, int i) const {
    const CodebookRun& run = block.runs[i / kRunValues];
    return format_.step(run.group_scale) * format_.signed_level(run, i % kRunValues);
  }

  void sign_run(int r) {
    const int first = r * kRunValues;
    for (int lane = 0; lane < blocks_; ++lane) {
      fields_[lane].runs[r].signs =
          choose_signs(format_, &values_[first], &weights_[first], lane, &magnitudes_[first]);
    }
  }

  // Puts each group's largest value near `level`, and every run at the first point.
  CodebookFields guess(int lane, float level) const {
    const int group_values = format_.group_runs * kRunValues;
    float peaks[kCodebookRuns] = {};
    for (int g = 0; g * group_values < kCodebookBlock; ++g) {
      for (int i = 0; i < group_values; ++i) {
        peaks[g] = std::max(peaks[g], magnitudes_[g * group_values + i][lane]);
      }
    }
    const float scale = std::max(
        storable(std::ranges::max(peaks) / level / format_.step(kLargestCodebookScale)), 0x1p-24F);
    CodebookFields block = {float_to_f16(scale)};
    for (int r = 0; r < kCodebookRuns; ++r) {
      const float odd_number = peaks[r / format_.group_runs] / level / (scale * format_.unit);
      block.runs[r] = {
          .signs = fields_[lane].runs[r].signs,
          .group_scale = static_cast<int>(std::min<float>(odd_number / 2, kLargestCodebookScale))};
    }
    return block;
  }

  Lanes nearest(int first_value, const Lanes& steps) const {
    return nearest_points(format_, &magnitudes_[first_value], &weights_[first_value], steps);
  }

  void choose_points(int r) {
    Lanes steps = {};
    for (int lane = 0; lane < blocks_; ++lane) {
      steps[lane] =
          f16_to_float(fields_[lane].scale) * format_.step(fields_[lane].runs[r].group_scale);
    }
    for (int p = 0; p < kRunValues / format_.point_values; ++p) {
      const Lanes found = nearest(r * kRunValues + p * format_.point_values, steps);
      for (int lane = 0; lane < blocks_; ++lane)
        fields_[lane].runs[r].points[p] = point_in(format_, found[lane]);
    }
  }

  // Tries the group scales that lie from `below` under the present one to `above` over it.
  void choose_group(int first_run, int below, int above) {
    const int run_points = kRunValues / format_.point_values;
    int lowest[kLanes] = {};
    for (int lane = 0; lane < blocks_; ++lane) {
      lowest[lane] = std::clamp(fields_[lane].runs[first_run].group_scale - below, 0,
                                kLargestCodebookScale - below - above);
    }
    Lanes least = {};
    for (int trial = 0; trial <= below + above; ++trial) {
      Lanes steps = {};
      for (int lane = 0; lane < blocks_; ++lane) {
        steps[lane] = f16_to_float(fields_[lane].scale) * format_.step(lowest[lane] + trial);
      }
      Lanes found[kMaxGroupPoints];
      Lanes errors = {};
      for (int p = 0; p < format_.group_runs * run_points; ++p) {
        found[p] = nearest(first_run * kRunValues + p * format_.point_values, steps);
        for (int lane = 0; lane < kLanes; ++lane) errors[lane] += found[p][lane];
      }
      for (int lane = 0; lane < blocks_; ++lane) {
        if (trial > 0 && errors[lane] >= least[lane]) continue;
        least[lane] = errors[lane];
        for (int r = 0; r < format_.group_runs; ++r) {
          CodebookRun& run = fields_[lane].runs[first_run + r];
          run.group_scale = lowest[lane] + trial;
          for (int p = 0; p < run_points; ++p)
            run.points[p] = point_in(format_, found[r * run_points + p][lane]);
        }
      }
    }
  }

  // Moves the block's scale to its least-squares optimum. Returns its error less that of zeros.
  double refit_scale(int lane, CodebookFields& block) const {
    double overlap = 0;
    double energy = 0;
    for (int i = 0; i < kCodebookBlock; ++i) {
      const double level = multiple(block, i);
      overlap += weights_[i][lane] * level * values_[i][lane];
      energy += weights_[i][lane] * level * level;
    }
    const float scale = storable(overlap / energy);
    block.scale = float_to_f16(scale);
    return scale * (scale * energy - 2 * overlap);
  }

  const CodebookFormat& format_;
  int blocks_;
  alignas(64) Lanes values_[kCodebookBlock] = {};
  Lanes magnitudes_[kCodebookBlock] = {};
  Lanes weights_[kCodebookBlock] = {};
  CodebookFields fields_[kLanes];
};

// A run is rounded at once, so its later columns cannot make up for an error in an earlier one.
std::array<float, kCodebookBlock> importance_in_runs(const Feedback& feedback) {
  std::array<float, kCodebookBlock> costs = {};
  for (int column = 0; column < kCodebookBlock; ++column) {
    const int rest = kRunValues - column % kRunValues;
    float lost[kRunValues] = {1};
    for (int i = 0; i < rest; ++i) {
      costs[column] += feedback.importance[column + i] * lost[i] * lost[i];
      const float* const gains = &feedback.gains[(column + i) * kCodebookBlock + column];
      for (int later = i + 1; later < rest; ++later) lost[later] += gains[later] * lost[i];
    }
  }
  return costs;
}

// `gains` may be empty.
void encode_strips(DType type, std::span<const float> values, std::span<std::byte> bytes,
                   std::span<const float> importance, std::span<const float> gains) {
  constexpr size_t kStripValues = kLanes * kCodebookBlock;
  for (size_t first = 0; first < values.size(); first += kStripValues) {
    BlockStrip strip(*codebook_format(type),
                     values.subspan(first, std::min(kStripValues, values.size() - first)),
                     importance, first);
    strip.fit();
    if (!gains.empty()) strip.feed_back(gains);
    strip.pack(&bytes[stored_bytes(type, static_cast<int64_t>(first))], info(type).block_bytes);
  }
}

}  // namespace

void encode_codebook_blocks(DType type, std::span<const float> values, std::span<std::byte> bytes,
                            std::span<const float> importance) {
  encode_strips(type, values, bytes, importance, {});
}

void encode_codebook_blocks(DType type, std::span<float> values, std::span<std::byte> bytes,
                            const Feedback& feedback) {
  HF2Q_CHECK(feedback.importance.size() == kCodebookBlock);
  encode_strips(type, values, bytes, importance_in_runs(feedback), feedback.gains);
  decode_codebook_blocks(type, bytes, values);
}

}  // namespace hf2q::quant
