#include "convert/source/source_tensor.h"

#include "base/error.h"
#include "base/interrupt.h"

namespace hf2q {
namespace {

class PlainTensor final : public SourceTensor {
 public:
  explicit PlainTensor(StoredArray array)
      : SourceTensor(array.name, array.shape), array_(std::move(array)) {}

  bool is_integer() const override { return info(array_.type).is_integer; }

  Grid grid() const override {
    if (array_.type == ElementType::kBF16) return {{DType::kBF16}};
    return {{array_.type == ElementType::kF16 ? DType::kF16 : DType::kF32}};
  }

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    for (const ValueRun& run : runs) {
      array_.read_floats(run.first, values.first(run.count));
      values = values.subspan(run.count);
    }
  }

 private:
  StoredArray array_;
};

class ComputedTensor final : public SourceTensor {
 public:
  ComputedTensor(std::string name, Shape shape, std::vector<float> values)
      : SourceTensor(std::move(name), std::move(shape)), values_(std::move(values)) {}

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    auto out = values.begin();
    for (const ValueRun& run : runs) out = std::copy_n(values_.begin() + run.first, run.count, out);
  }

 private:
  std::vector<float> values_;
};

}  // namespace

void SourceTensor::read_points(std::span<const ValueRun> /*runs*/,
                               std::span<GridPoint> /*points*/) const {
  fail_invariant("the tensor is quantized", __FILE__, __LINE__);
}

std::vector<std::string> names_of(const SourceTensors& tensors) {
  std::vector<std::string> names;
  for (const auto& [name, tensor] : tensors) names.push_back(name);
  return names;
}

SourceTensorPtr plain_tensor(StoredArray array) {
  return std::make_shared<PlainTensor>(std::move(array));
}

SourceTensorPtr computed_tensor(std::string name, Shape shape, std::vector<float> values) {
  return std::make_shared<ComputedTensor>(std::move(name), std::move(shape), std::move(values));
}

SourceTensorPtr copy_in_memory(const SourceTensor& tensor) {
  std::vector<float> values(element_count(tensor.shape()));
  tensor.read_run({0, std::ssize(values)}, values);
  return computed_tensor(tensor.name(), tensor.shape(), std::move(values));
}

bool equal_tensors(const SourceTensor& a, const SourceTensor& b) {
  constexpr int64_t kStep = 1 << 16;
  if (&a == &b) return true;
  if (a.shape() != b.shape()) return false;
  const int64_t total = element_count(a.shape());
  std::vector<float> a_values;
  std::vector<float> b_values;
  for (int64_t first = 0; first < total && a_values == b_values; first += kStep) {
    throw_if_interrupted();
    const ValueRun run{first, std::min(kStep, total - first)};
    a_values.resize(run.count);
    b_values.resize(run.count);
    a.read_run(run, a_values);
    b.read_run(run, b_values);
  }
  return a_values == b_values;
}

}  // namespace hf2q
