// A tensor of the model being converted, as the numbers that it stands for, however they are
// stored. Any thread may read one.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "formats/stored_array.h"
#include "quant/grid_points.h"

namespace hf2q {

// Consecutive values, counted in row-major order.
struct ValueRun {
  int64_t first = 0;
  int64_t count = 0;
};

// How a tensor can be stored without rounding it again.
struct Grid {
  std::vector<DType> types;   // that hold it exactly, the smallest first
  int64_t group = 1;          // of columns that share a step
  std::vector<float> scales;  // that the points leave out: none, one, or one for each matrix

  float scale(int64_t matrix) const {
    return scales.empty() ? 1 : scales[scales.size() > 1 ? matrix : 0];
  }
};

class SourceTensor {
 public:
  SourceTensor(std::string name, Shape shape) : name_(std::move(name)), shape_(std::move(shape)) {}
  virtual ~SourceTensor() = default;

  const std::string& name() const { return name_; }
  const Shape& shape() const { return shape_; }
  virtual bool is_integer() const { return false; }

  // Fills `values` with the runs, one after another.
  virtual void read(std::span<const ValueRun> runs, std::span<float> values) const = 0;
  void read_run(ValueRun run, std::span<float> values) const { read({&run, 1}, values); }

  virtual Grid grid() const { return {}; }

  // As `read`, for a tensor whose grid has a quantized type.
  virtual void read_points(std::span<const ValueRun> runs, std::span<GridPoint> points) const;

 private:
  std::string name_;
  Shape shape_;
};

using SourceTensorPtr = std::shared_ptr<const SourceTensor>;
using SourceTensors = std::map<std::string, SourceTensorPtr, std::less<>>;

std::vector<std::string> names_of(const SourceTensors& tensors);

SourceTensorPtr plain_tensor(StoredArray array);
SourceTensorPtr computed_tensor(std::string name, Shape shape, std::vector<float> values);
SourceTensorPtr copy_in_memory(const SourceTensor& tensor);

// Whether they have the same shape and values.
bool equal_tensors(const SourceTensor& a, const SourceTensor& b);

// Cuts the runs where rows of `width` values end, and calls `visit(row, first_column, piece)` with
// each piece of `values`.
template <typename Element, typename Visit>
void for_each_row_piece(std::span<const ValueRun> runs, int64_t width, std::span<Element> values,
                        Visit visit) {
  for (const ValueRun& run : runs) {
    for (int64_t at = run.first; at < run.first + run.count;) {
      const int64_t count = std::min(width - at % width, run.first + run.count - at);
      visit(at / width, at % width, values.first(count));
      values = values.subspan(count);
      at += count;
    }
  }
}

}  // namespace hf2q
