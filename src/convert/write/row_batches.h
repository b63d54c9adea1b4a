// Cuts tensors into batches of rows, numbered across all of them, for threads to share out. A batch
// stays within one matrix of a stack.
#pragma once

#include <span>
#include <vector>

#include "quant/tensor.h"

namespace hf2q {

// A tensor seen as matrices. The entries of a one-dimensional tensor are its rows.
struct MatrixStack {
  explicit MatrixStack(const Shape& shape);

  int64_t rows;
  int64_t columns;
  int64_t count;
};

struct RowBatch {
  size_t tensor = 0;
  int64_t matrix = 0;
  int64_t first_row = 0;  // in its matrix
  int64_t rows = 0;
  int64_t first_value = 0;  // in its tensor
  int64_t values = 0;
};

class RowBatches {
 public:
  // A batch has at most `batch_values` values, or a single row. As floats, the usual batch fits a
  // core's own cache.
  explicit RowBatches(std::span<const Tensor> tensors, int64_t batch_values = 1 << 16);

  int64_t size() const { return starts_.back(); }
  int64_t total_values() const { return total_values_; }
  RowBatch operator[](int64_t index) const;

 private:
  int64_t rows_per_batch(const MatrixStack& stack) const;

  int64_t batch_values_;
  int64_t total_values_ = 0;
  std::vector<MatrixStack> stacks_;
  std::vector<int64_t> starts_ = {0};  // each tensor's first batch, and then the count
};

}  // namespace hf2q
