#include "quant/refit.h"

#include <algorithm>

#include "quant/codebook_codec.h"
#include "quant/descent.h"
#include "quant/half.h"

namespace hf2q {
namespace {

using namespace quant;

constexpr int kMaxGroups = 16;

// One block of an integer type in each row of a descent.
class BlockRefit {
 public:
  BlockRefit(const Scheme& scheme, std::span<Fields> blocks, int first, Descent& descent)
      : scheme_(scheme), blocks_(blocks), first_(first), descent_(descent) {
    for (size_t row = 0; row < blocks.size(); ++row) {
      const Fields& block = blocks[row];
      scale_[row] = f16_to_float(block.scale);
      min_[row] = f16_to_float(block.min);
      for (int group = 0; group < scheme.groups; ++group) {
        group_scales_[group][row] = block.group_scales[group];
        group_mins_[group][row] = block.group_mins[group];
      }
      for (int i = 0; i < scheme.block_size(); ++i)
        levels_[i][row] = static_cast<float>(scheme.levels.of(block.codes[i]));
    }
  }

  void refit_codes() {
    for (int group = 0; group < scheme_.groups; ++group) {
      Grids grids;  // without their offsets, which cancel
      for (int lane = 0; lane < kLanes; ++lane)
        grids.step[lane] = scale_[lane] * group_scales_[group][lane];
      for (int i = 0; i < scheme_.group_size; ++i)
        refit_code(group * scheme_.group_size + i, grids);
    }
  }

  void refit_scales() {
    for (int group = 0; scheme_.groups > 1 && group < scheme_.groups; ++group) refit_group(group);
    const int size = scheme_.group_size;
    descent_.refit(scale_,
                   direction(0, scheme_.block_size(),
                             [&](int i, int lane) {
                               return group_scales_[i / size][lane] * levels_[i][lane];
                             }),
                   nearest_f16);
    if (scheme_.has_min) {
      descent_.refit(min_,
                     direction(0, scheme_.block_size(),
                               [&](int i, int lane) { return -group_mins_[i / size][lane]; }),
                     nearest_f16);
    }
    for (size_t row = 0; row < blocks_.size(); ++row) {
      blocks_[row].scale = float_to_f16(scale_[row]);
      blocks_[row].min = float_to_f16(min_[row]);
      for (int group = 0; group < scheme_.groups; ++group) {
        blocks_[row].group_scales[group] = static_cast<int8_t>(group_scales_[group][row]);
        blocks_[row].group_mins[group] = static_cast<int8_t>(group_mins_[group][row]);
      }
    }
  }

 private:
  template <typename Value>
  Direction direction(int start, int count, Value value) {
    for (int i = 0; i < count; ++i) {
      for (int lane = 0; lane < kLanes; ++lane) direction_[i][lane] = value(start + i, lane);
    }
    return {first_ + start, std::span(direction_, count)};
  }

  void refit_code(int i, const Grids& grids) {
    Lanes targets = descent_.best_change(first_ + i);
    for (int lane = 0; lane < kLanes; ++lane) targets[lane] += grids.step[lane] * levels_[i][lane];
    LaneCodes codes;
    nearest_codes(scheme_.levels, grids, {&targets, 1}, &codes);
    Lanes amounts = {};
    for (size_t row = 0; row < blocks_.size(); ++row) {
      blocks_[row].codes[i] = codes[row];
      const auto level = static_cast<float>(scheme_.levels.of(codes[row]));
      amounts[row] = level - levels_[i][row];
      levels_[i][row] = level;
    }
    descent_.move({first_ + i, {&grids.step, 1}}, amounts);
  }

  void refit_group(int group) {
    const auto storable = [&](float multiple) {
      return round_to_integer(
          std::clamp<float>(multiple, scheme_.lowest_group_scale(), scheme_.largest_group_scale));
    };
    const int size = scheme_.group_size;
    descent_.refit(group_scales_[group],
                   direction(group * size, size,
                             [&](int i, int lane) { return scale_[lane] * levels_[i][lane]; }),
                   storable);
    if (!scheme_.has_min) return;
    descent_.refit(group_mins_[group],
                   direction(group * size, size, [&](int /*i*/, int lane) { return -min_[lane]; }),
                   storable);
  }

  const Scheme& scheme_;
  std::span<Fields> blocks_;
  int first_;
  Descent& descent_;
  Lanes scale_ = {};
  Lanes min_ = {};
  Lanes group_scales_[kMaxGroups] = {};
  Lanes group_mins_[kMaxGroups] = {};
  alignas(64) Lanes levels_[kLongestFeedback] = {};
  Lanes direction_[kLongestFeedback];
};

HF2Q_EVERY_VECTOR_WIDTH void refit_integer_blocks(DType type, std::byte* bytes, Descent& descent) {
  const Format& format = block_format(type);
  const size_t row_bytes = stored_bytes(type, descent.width());
  Fields blocks[kLanes];
  for (int first = 0; first < descent.width(); first += format.scheme.block_size()) {
    for (int row = 0; row < descent.rows(); ++row)
      format.unpack(bytes + row * row_bytes, blocks[row]);
    BlockRefit block(format.scheme, std::span(blocks, descent.rows()), first, descent);
    block.refit_codes();
    block.refit_scales();
    block.refit_codes();
    for (int row = 0; row < descent.rows(); ++row)
      format.pack(blocks[row], bytes + row * row_bytes);
    bytes += info(type).block_bytes;
  }
}

}  // namespace

void refit(DType type, std::span<std::byte> bytes, std::span<const float> pulls,
           std::span<const float> covariance, int width) {
  HF2Q_CHECK(width <= kLongestFeedback && std::ssize(covariance) == int64_t{width} * width);
  HF2Q_CHECK(pulls.size() % width == 0 && bytes.size() == stored_bytes(type, std::ssize(pulls)));
  const size_t strip = size_t{kLanes} * width;
  for (size_t first = 0; first < pulls.size(); first += strip) {
    Descent descent(pulls.subspan(first, std::min(strip, pulls.size() - first)), covariance, width);
    std::byte* const rows = &bytes[stored_bytes(type, static_cast<int64_t>(first))];
    if (has_codebook(type)) {
      refit_codebook_blocks(type, rows, descent);
    } else {
      refit_integer_blocks(type, rows, descent);
    }
  }
}

}  // namespace hf2q
