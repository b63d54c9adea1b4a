// How ops refer to weights. Both kinds are cheap to copy, and empty when a weight is absent.
// A back end that copies weights to a device keys them by the Tensor's address.
#pragma once

#include <memory>
#include <span>

#include "quant/tensor.h"

namespace hf2q {

// A matrix [rows, columns], or a stack of them [count, rows, columns], in its stored type. It may
// be a range of each matrix's rows, as when gate and up share a tensor.
struct Matrix {
  std::shared_ptr<const Tensor> tensor;
  int first_row = 0;
  int rows = 0;
  bool on_host = false;  // a GPU leaves it in host memory; see `graph/offload.h`

  explicit operator bool() const { return tensor != nullptr; }

  DType type() const { return tensor->type; }
  int columns() const { return static_cast<int>(tensor->shape.back()); }
  int count() const { return tensor->shape.size() == 3 ? static_cast<int>(tensor->shape[0]) : 1; }
  uint64_t row_bytes() const { return stored_bytes(type(), columns()); }

  // The weights are the decoded rows times this.
  float scale(int index = 0) const { return tensor ? tensor->scale(index) : 1; }

  // Where a row of matrix `index` lies, counted in the tensor's rows.
  int64_t tensor_row(int row, int index = 0) const {
    return index * tensor->shape[tensor->shape.size() - 2] + first_row + row;
  }

  std::span<const std::byte> row(int row, int index = 0) const {
    return tensor->bytes().subspan(tensor_row(row, index) * row_bytes(), row_bytes());
  }

  Matrix slice(int first, int row_count) const {
    return {tensor, first_row + first, row_count, on_host};
  }
};

// A small F32 weight of any shape: a norm, a bias, a filter.
struct Vector {
  std::shared_ptr<const Tensor> tensor;

  explicit operator bool() const { return tensor != nullptr; }

  int size() const { return tensor ? static_cast<int>(element_count(tensor->shape)) : 0; }

  std::span<const float> values() const {
    if (!tensor) return {};
    return {reinterpret_cast<const float*>(tensor->bytes().data()), static_cast<size_t>(size())};
  }
};

}  // namespace hf2q
