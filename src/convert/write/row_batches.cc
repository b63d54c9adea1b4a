#include "convert/write/row_batches.h"

#include <algorithm>

#include "base/arithmetic.h"

namespace hf2q {

MatrixStack::MatrixStack(const Shape& shape)
    : rows(shape.size() < 2 ? shape.front() : shape[shape.size() - 2]),
      columns(shape.size() < 2 ? 1 : shape.back()),
      count(element_count(shape) / (rows * columns)) {}

RowBatches::RowBatches(std::span<const Tensor> tensors, int64_t batch_values)
    : batch_values_(batch_values) {
  for (const Tensor& tensor : tensors) {
    const MatrixStack& stack = stacks_.emplace_back(tensor.shape);
    starts_.push_back(size() + stack.count * ceil_div(stack.rows, rows_per_batch(stack)));
    total_values_ += element_count(tensor.shape);
  }
}

int64_t RowBatches::rows_per_batch(const MatrixStack& stack) const {
  return std::max<int64_t>(1, batch_values_ / stack.columns);
}

RowBatch RowBatches::operator[](int64_t index) const {
  RowBatch batch;
  batch.tensor = std::upper_bound(starts_.begin(), starts_.end(), index) - starts_.begin() - 1;
  index -= starts_[batch.tensor];
  const MatrixStack& stack = stacks_[batch.tensor];
  const int64_t step = rows_per_batch(stack);
  const int64_t batches_per_matrix = ceil_div(stack.rows, step);
  batch.matrix = index / batches_per_matrix;
  batch.first_row = index % batches_per_matrix * step;
  batch.rows = std::min(step, stack.rows - batch.first_row);
  batch.first_value = (batch.matrix * stack.rows + batch.first_row) * stack.columns;
  batch.values = batch.rows * stack.columns;
  return batch;
}

}  // namespace hf2q
