#include "convert/source/rearranged_tensors.h"

namespace hf2q {
namespace {

Shape reordered(const Shape& sizes, const std::vector<int>& axes) {
  Shape result;
  for (const int axis : axes) result.push_back(sizes[axis]);
  return result;
}

Shape strides_of(const Shape& shape) {
  Shape strides(shape.size(), 1);
  for (size_t axis = shape.size() - 1; axis > 0; --axis) {
    strides[axis - 1] = strides[axis] * shape[axis];
  }
  return strides;
}

// A slab is all the values at one index of axis 0, which rearranging keeps together.
class RearrangedTensor final : public SourceTensor {
 public:
  RearrangedTensor(SourceTensorPtr stored, const Rearrangement& how)
      : SourceTensor(stored->name(), reordered(how.view, how.axes)),
        stored_(std::move(stored)),
        strides_(reordered(strides_of(how.view), how.axes)) {}

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    for_each_row_piece(runs, strides_[0], values,
                       [&](int64_t index, int64_t first, std::span<float> piece) {
                         const std::vector<float>& whole = slab(index);
                         for (float& value : piece) value = whole[stored_place(first++)];
                       });
  }

 private:
  struct Slab {
    SourceTensorPtr tensor;
    int64_t index = 0;
    std::vector<float> values;  // as stored
  };

  int64_t stored_place(int64_t place) const {
    int64_t stored = 0;
    for (size_t axis = shape().size() - 1; axis > 0; place /= shape()[axis--]) {
      stored += place % shape()[axis] * strides_[axis];
    }
    return stored;
  }

  // A thread reads a slab in many pieces, so it keeps its latest, of whichever tensor.
  const std::vector<float>& slab(int64_t index) const {
    thread_local Slab latest;
    if (latest.tensor != stored_ || latest.index != index) {
      latest.tensor = nullptr;
      latest.values.resize(strides_[0]);
      stored_->read_run({index * strides_[0], strides_[0]}, latest.values);
      latest.tensor = stored_;
      latest.index = index;
    }
    return latest.values;
  }

  SourceTensorPtr stored_;
  Shape strides_;  // of each new axis, among the stored values
};

}  // namespace

SourceTensorPtr rearranged(SourceTensorPtr tensor, std::span<const Rearrangement> rearrangements) {
  for (const Rearrangement& how : rearrangements) {
    if (!tensor->name().ends_with(how.name_ending) || tensor->shape() != how.stored ||
        tensor->is_integer()) {
      continue;
    }
    return std::make_shared<RearrangedTensor>(std::move(tensor), how);
  }
  return tensor;
}

}  // namespace hf2q
