// Weights that a checkpoint holds as small codes, with a step for each group of a row's columns.
#pragma once

#include <optional>
#include <vector>

#include "convert/source/quantization_scheme.h"
#include "convert/source/source_tensor.h"

namespace hf2q {

[[noreturn]] void refuse_scales(const StoredArray& codes, const StoredArray& scales);

Shape with_columns(Shape shape, int64_t columns);

// Which group each column of a matrix is in.
class ColumnGroups {
 public:
  // For as many groups as `steps` has. Their size is one of `sizes`, a power of two, or the whole
  // row. `order`, if there is one, names each column's group instead.
  ColumnGroups(const StoredArray& steps, int64_t columns, int64_t count,
               std::span<const int64_t> sizes, const StoredArray* order = nullptr);

  int64_t count() const { return count_; }

  // Calls visit(column, group).
  void for_each(int64_t columns, auto visit) const {
    for (int64_t first = 0, group = 0; first < columns; first += size_, ++group) {
      for (int64_t column = first; column < std::min(first + size_, columns); ++column) {
        visit(column, scattered_.empty() ? group : scattered_[column]);
      }
    }
  }

  // Of a matrix that these types could hold, were its groups whole blocks.
  Grid grid(std::vector<DType> types, int64_t columns) const;

 private:
  int64_t count_;
  int64_t size_ = 0;
  std::vector<int32_t> scattered_;
};

class PackedTensor : public SourceTensor {
 public:
  using SourceTensor::SourceTensor;

  void read(std::span<const ValueRun> runs, std::span<float> values) const final;
  void read_points(std::span<const ValueRun> runs, std::span<GridPoint> points) const final;
  Grid grid() const final { return grid_; }

 protected:
  // Rows are counted through all the matrices of a stack.
  virtual void read_row(int64_t row, std::span<GridPoint> points) const = 0;

  Grid grid_;
};

// Each row of `codes` is a little-endian stream of fields, and each row of the other arrays has an
// entry for each group.
struct PackedRows {
  enum class Codes {
    kUnsigned,
    kCentred,  // half their range stands for zero, as it does in their zero points
    kInt8,
    kFp4,
  };

  StoredArray codes;
  Codes kind = Codes::kUnsigned;
  int bits = 4;
  int64_t columns = 0;
  StoredArray steps;
  std::optional<StoredArray> offsets;
  std::optional<StoredArray> zero_points;  // I8, or I32 with the fields of consecutive rows
  std::vector<float> scales;               // as in `Grid`
};

// Arrays that do not fit each other are an InputError. The last two are as for `ColumnGroups`.
SourceTensorPtr packed_rows(PackedRows arrays, std::span<const int64_t> group_sizes,
                            const StoredArray* order = nullptr);

}  // namespace hf2q
