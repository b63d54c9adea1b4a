#include "loader/file_weights.h"

#include <algorithm>

#include "base/error.h"
#include "loader/tensor_checks.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

void check_against(const Tensor& tensor, const WeightSpec& spec) {
  if (!same_shape(tensor.shape, spec.shape) ||
      spec.shape.back() % info(tensor.type).block_size != 0) {
    throw InputError("tensor {} has shape {}, but the model needs {}", spec.name,
                     format_shape(tensor.shape), format_shape(spec.shape));
  }
  const bool is_table = spec.role == Role::kTable;
  if ((tensor.type == DType::kI32) != is_table) {
    throw InputError("tensor {} has type {}, but the model needs {}", spec.name,
                     info(tensor.type).name, is_table ? "I32" : "real numbers");
  }
  if (!tensor.scales.empty() && (is_table || spec.role == Role::kVector)) {
    throw InputError("tensor {} has a scale, which only a matrix of weights can have", spec.name);
  }
}

bool is_aligned(const Tensor& tensor) {
  return reinterpret_cast<uintptr_t>(tensor.bytes().data()) % alignof(float) == 0;
}

Tensor upcast(const Tensor& tensor) {
  std::vector<float> values(element_count(tensor.shape));
  decode(tensor.type, tensor.bytes(), values);
  return f32_tensor(tensor.name, tensor.shape, values);
}

}  // namespace

FileWeights::FileWeights(const GgufFile& file) {
  for (const Tensor& tensor : file.tensors) {
    tensors_[tensor.name] = &tensor;
    unclaimed_.insert(tensor.name);
  }
}

bool FileWeights::has(const WeightSpec& spec) { return tensors_.contains(spec.name); }

Tensor FileWeights::provide(const WeightSpec& spec) {
  const auto found = tensors_.find(spec.name);
  if (found == tensors_.end()) throw InputError("tensor {} is missing", spec.name);
  unclaimed_.erase(spec.name);
  Tensor tensor = *found->second;
  check_against(tensor, spec);
  tensor.shape = spec.shape;
  if (!tensor.buffer) return tensor;
  if (spec.role == Role::kVector) {
    return tensor.type == DType::kF32 && is_aligned(tensor) ? tensor : upcast(tensor);
  }
  if (!is_aligned(tensor)) {
    throw InputError("tensor {} is not aligned to {} bytes, and matrices are never copied",
                     spec.name, alignof(float));
  }
  return tensor;
}

void FileWeights::ignore(const WeightSpec& spec) { unclaimed_.erase(spec.name); }

const Tensor* FileWeights::unclaimed(std::string_view name) const {
  return unclaimed_.contains(name) ? tensors_.at(name) : nullptr;
}

void FileWeights::check_all_claimed() const {
  if (unclaimed_.empty()) return;
  throw InputError("it has tensors that the model would not use: {}",
                   list_some({unclaimed_.begin(), unclaimed_.end()}));
}

}  // namespace hf2q
