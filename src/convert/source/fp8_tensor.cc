#include "convert/source/fp8_tensor.h"

#include "base/arithmetic.h"
#include "convert/source/packed_tensor.h"
#include "convert/write/row_batches.h"

namespace hf2q {
namespace {

constexpr int64_t kMicroBlock = 32;  // of MXFP8

ScaleBlock find_fp8_block(const StoredArray& codes, const StoredArray& scales,
                          ScaleBlock configured) {
  const MatrixStack stack(codes.shape);
  const int64_t scale_count = element_count(scales.shape);
  if (scale_count == 1 || scale_count == stack.count) return {stack.rows, stack.columns};

  const Shape one_per_row(codes.shape.begin(), codes.shape.end() - 1);
  if (scales.shape == one_per_row) return {1, stack.columns};
  for (const ScaleBlock block : {configured, {1, stack.columns}, {1, kMicroBlock}}) {
    Shape grid = one_per_row;
    grid.back() = ceil_div(stack.rows, block.rows);
    grid.push_back(ceil_div(stack.columns, block.columns));
    if (scales.shape == grid) return block;
  }
  refuse_scales(codes, scales);
}

class Fp8Tensor final : public SourceTensor {
 public:
  Fp8Tensor(const StoredArray& codes, const StoredArray& scales, ScaleBlock configured)
      : SourceTensor(codes.name, codes.shape),
        codes_(codes),
        scales_(scales),
        stack_(codes.shape),
        block_(find_fp8_block(codes, scales, configured)) {
    if (codes.type != ElementType::kF8E4M3 || element_count(scales.shape) > stack_.count) return;
    grid_ = {{DType::kF8_E4M3}, stack_.columns, std::vector<float>(element_count(scales.shape))};
    scales.read_floats(0, grid_.scales);
  }

  Grid grid() const override { return grid_; }

  void read_points(std::span<const ValueRun> runs, std::span<GridPoint> points) const override {
    std::vector<float> levels(points.size());
    plain_tensor(codes_)->read(runs, levels);
    for (size_t i = 0; i < points.size(); ++i) points[i] = {levels[i]};
  }

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    std::vector<float> scales(ceil_div(stack_.columns, block_.columns));
    int64_t loaded_band = -1;
    const auto read_piece = [&](int64_t row, int64_t column, std::span<float> piece) {
      if (band(row) != loaded_band) {
        loaded_band = band(row);
        scales_.read_floats(loaded_band * std::ssize(scales), scales);
      }
      codes_.read_floats(row * stack_.columns + column, piece);
      for (size_t block = column / block_.columns; !piece.empty(); ++block) {
        const int64_t count =
            std::min<int64_t>(block_.columns - column % block_.columns, std::ssize(piece));
        const float scale = scales[block];
        for (float& value : piece.first(count)) value *= scale;
        piece = piece.subspan(count);
        column += count;
      }
    };
    for_each_row_piece(runs, stack_.columns, values, read_piece);
  }

 private:
  // Which row of scales a row uses. Blocks start afresh in each matrix of a stack.
  int64_t band(int64_t row) const {
    if (element_count(scales_.shape) == 1) return 0;
    return row / stack_.rows * ceil_div(stack_.rows, block_.rows) + row % stack_.rows / block_.rows;
  }

  StoredArray codes_;
  StoredArray scales_;
  MatrixStack stack_;
  ScaleBlock block_;
  Grid grid_;
};

}  // namespace

SourceTensorPtr fp8_tensor(const StoredArray& codes, const StoredArray& scales,
                           ScaleBlock configured) {
  if (info(scales.type).is_integer) refuse_scales(codes, scales);
  return std::make_shared<Fp8Tensor>(codes, scales, configured);
}

}  // namespace hf2q
