#include "quant/feedback.h"

#include <algorithm>

#include "quant/codebook_codec.h"
#include "quant/fit.h"
#include "quant/half.h"

namespace hf2q {
namespace {

using namespace quant;

// Rounds up to kLanes rows side by side, one in each lane.
class Strip {
 public:
  Strip(const Format& format, const Feedback& feedback, std::span<const float> values)
      : scheme_(format.scheme),
        feedback_(feedback),
        width_(static_cast<int>(feedback.importance.size())),
        rows_(static_cast<int>(values.size()) / width_) {
    for (int row = 0; row < rows_; ++row) {
      for (int i = 0; i < width_; ++i) columns_[i][row] = values[row * width_ + i];
    }
  }

  // Fits each row's block that starts at column `first`.
  void round_block(int first, Fields (&blocks)[kLanes]) {
    const Grids units = scheme_.groups > 1 ? choose_units(first) : Grids();
    for (int group = 0; group < scheme_.groups; ++group) {
      const int offset = group * scheme_.group_size;
      const StoredGrids stored =
          fit_groups(scheme_, tile_of(0, rows_, first + offset, scheme_.group_size), units);
      const Grids grids = stored.grids();
      for (int row = 0; row < rows_; ++row) stored.write(row, group, blocks[row]);
      for (int i = offset; i < offset + scheme_.group_size; ++i) {
        const LaneCodes codes = round_column(first + i, grids);
        for (int row = 0; row < rows_; ++row) blocks[row].codes[i] = codes[row];
      }
    }
  }

  void copy_to(std::span<float> values) const {
    for (int row = 0; row < rows_; ++row) {
      for (int i = 0; i < width_; ++i) values[row * width_ + i] = columns_[i][row];
    }
  }

 private:
  Tile tile_of(int first_row, int rows, int first_column, int columns) const {
    float values[kLanes * kLargestGroup];
    for (int row = 0; row < rows; ++row) {
      for (int i = 0; i < columns; ++i) {
        values[row * columns + i] = columns_[first_column + i][first_row + row];
      }
    }
    Tile tile(scheme_, std::span(values, rows * columns));
    tile.weigh(feedback_.importance.subspan(first_column, columns), 0);
    return tile;
  }

  // Feedback changes a block's values little, so units that suit them now will do.
  Grids choose_units(int first) const {
    const int per_tile = kLanes / scheme_.groups;
    Fields blocks[kLanes];
    for (int row = 0; row < rows_; row += per_tile) {
      const int count = std::min(per_tile, rows_ - row);
      fit_blocks(scheme_, tile_of(row, count, first, scheme_.block_size()),
                 std::span(blocks + row, count));
    }
    Grids units;
    for (int row = 0; row < rows_; ++row) {
      units.step[row] = f16_to_float(blocks[row].scale);
      units.offset[row] = -f16_to_float(blocks[row].min);
    }
    return units;
  }

  LaneCodes round_column(int column, const Grids& grids) {
    Lanes& values = columns_[column];
    LaneCodes codes;
    nearest_codes(scheme_.levels, grids, {&values, 1}, &codes);
    Lanes lost;
    for (int lane = 0; lane < kLanes; ++lane) {
      const auto level = static_cast<float>(scheme_.levels.of(codes[lane]));
      const float rounded = grids.step[lane] * level + grids.offset[lane];
      lost[lane] = values[lane] - rounded;
      values[lane] = rounded;
    }
    for (int later = column + 1; later < width_; ++later) {
      const float gain = feedback_.gains[column * width_ + later];
#pragma GCC unroll 1
      for (int lane = 0; lane < kLanes; ++lane) columns_[later][lane] += gain * lost[lane];
    }
    return codes;
  }

  const Scheme& scheme_;
  const Feedback& feedback_;
  int width_;
  int rows_;
  alignas(64) Lanes columns_[kLongestFeedback] = {};
};

HF2Q_EVERY_VECTOR_WIDTH void encode_strip(DType type, std::span<float> values, std::byte* bytes,
                                          const Feedback& feedback) {
  const Format& format = block_format(type);
  const size_t width = feedback.importance.size();
  const size_t row_bytes = stored_bytes(type, static_cast<int64_t>(width));
  Strip strip(format, feedback, values);
  Fields blocks[kLanes];
  for (size_t first = 0; first < width; first += format.scheme.block_size()) {
    strip.round_block(static_cast<int>(first), blocks);
    for (size_t row = 0; row < values.size() / width; ++row) {
      format.pack(blocks[row], bytes + row * row_bytes);
    }
    bytes += info(type).block_bytes;
  }
  strip.copy_to(values);
}

}  // namespace

bool takes_feedback(DType type) {
  return small_block_format(type) != nullptr || super_block_format(type) != nullptr ||
         has_codebook(type);
}

void encode_with_feedback(DType type, std::span<float> values, std::span<std::byte> bytes,
                          const Feedback& feedback) {
  const size_t width = feedback.importance.size();
  HF2Q_CHECK(width <= kLongestFeedback && feedback.gains.size() == width * width);
  HF2Q_CHECK(values.size() % width == 0 && bytes.size() == stored_bytes(type, std::ssize(values)));
  if (has_codebook(type)) return encode_codebook_blocks(type, values, bytes, feedback);
  for (size_t first = 0; first < values.size(); first += kLanes * width) {
    encode_strip(type, values.subspan(first, std::min(kLanes * width, values.size() - first)),
                 &bytes[stored_bytes(type, static_cast<int64_t>(first))], feedback);
  }
}

}  // namespace hf2q
