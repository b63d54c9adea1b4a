#include "layers/binder.h"

#include "base/error.h"

namespace hf2q {

Binder Binder::layer(int index, std::string_view hf_prefix) const {
  Binder inner = *this;
  inner.gguf_prefix_ = fmt::format("blk.{}.", index);
  inner.hf_prefix_ = hf_prefix.empty() ? fmt::format("layers.{}.", index) : std::string(hf_prefix);
  inner.layer_ = index;
  return inner;
}

Binder Binder::within(std::string_view hf_prefix, std::string_view gguf_prefix) const {
  Binder inner = *this;
  inner.hf_prefix_ += hf_prefix;
  inner.gguf_prefix_ += gguf_prefix;
  return inner;
}

Binder Binder::with_state(StateLayout& state) const {
  Binder other = *this;
  other.state_ = &state;
  return other;
}

Binder Binder::ignoring(StateLayout& state) const {
  Binder other = with_state(state);
  other.ignores_ = true;
  return other;
}

WeightSpec Binder::resolve(const Declaration& weight) const {
  WeightSpec spec = {.name = gguf_prefix_ + weight.gguf,
                     .shape = weight.shape,
                     .role = weight.role,
                     .transform = weight.transform,
                     .layer = layer_};
  spec.sources = weight.hf_layouts;
  if (!weight.hf.empty()) spec.sources.insert(spec.sources.begin(), {weight.hf});
  for (Source& source : spec.sources) source.name.insert(0, hf_prefix_);
  return spec;
}

Tensor Binder::provide(const Declaration& weight) const {
  if (!ignores_) return weights_->provide(resolve(weight));
  ignore(weight);
  return {weight.gguf, DType::kF32, weight.shape};
}

bool Binder::has(const Declaration& weight) const { return weights_->has(resolve(weight)); }

void Binder::ignore(const Declaration& weight) const { weights_->ignore(resolve(weight)); }

Matrix Binder::matrix(const Declaration& weight) const {
  HF2Q_CHECK(weight.role != Role::kVector);
  Tensor tensor = provide(weight);
  if (tensor.shape.size() == 1) tensor.shape.insert(tensor.shape.begin(), 1);
  const auto rows = static_cast<int>(tensor.shape[tensor.shape.size() - 2]);
  return {.tensor = std::make_shared<Tensor>(std::move(tensor)), .rows = rows};
}

Vector Binder::vector(const Declaration& weight) const {
  HF2Q_CHECK(weight.role == Role::kVector);
  Tensor tensor = provide(weight);
  if (!tensor.buffer) {
    return make_vector(tensor.name, std::vector<float>(element_count(weight.shape), 1));
  }
  return {std::make_shared<Tensor>(std::move(tensor))};
}

Recurrent Binder::recurrent(int64_t size) const {
  if (size > 1 << 28) throw InputError("a recurrent state of {} values is too large", size);
  return state_->add_recurrent(static_cast<int>(size));
}

Matrix as_one_matrix(const Matrix& matrix, int rows) {
  Tensor tensor = *matrix.tensor;
  if (tensor.scales.size() > 1)
    throw InputError("tensor {} cannot have a scale for each of its matrices", tensor.name);
  tensor.shape = {rows, element_count(tensor.shape) / rows};
  return {.tensor = std::make_shared<Tensor>(std::move(tensor)), .rows = rows};
}

Vector make_vector(std::string name, std::span<const float> values) {
  return {std::make_shared<Tensor>(f32_tensor(std::move(name), {std::ssize(values)}, values))};
}

Vector scaled(const Vector& vector, float factor) {
  std::vector<float> values;
  for (const float value : vector.values()) values.push_back(value * factor);
  return make_vector(vector.tensor->name, values);
}

}  // namespace hf2q
