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

// A slab is the run of stored values that those at one index of axis 0 lie in.
class StridedTensor final : public SourceTensor {
 public:
  StridedTensor(SourceTensorPtr stored, Shape shape, Shape strides, int64_t offset)
      : SourceTensor(stored->name(), std::move(shape)),
        stored_(std::move(stored)),
        strides_(std::move(strides)),
        offset_(offset),
        index_size_(strides_of(this->shape())[0]) {}

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    for_each_row_piece(runs, index_size_, values,
                       [&](int64_t index, int64_t first, std::span<float> piece) {
                         const std::vector<float>& whole = slab(index);
                         for (float& value : piece) value = whole[stored_place(first++)];
                       });
  }

 private:
  struct Slab {
    SourceTensorPtr tensor;
    ValueRun run;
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
    const ValueRun run = {offset_ + index * strides_[0], stored_place(index_size_ - 1) + 1};
    if (latest.tensor != stored_ || latest.run.first != run.first ||
        latest.run.count != run.count) {
      latest.tensor = nullptr;
      latest.values.resize(run.count);
      stored_->read_run(run, latest.values);
      latest.tensor = stored_;
      latest.run = run;
    }
    return latest.values;
  }

  SourceTensorPtr stored_;
  Shape strides_;  // of each new axis, among the stored values
  int64_t offset_;
  int64_t index_size_;  // how many values each index of axis 0 has
};

}  // namespace

SourceTensorPtr strided(SourceTensorPtr tensor, Shape shape, Shape strides, int64_t offset) {
  return std::make_shared<StridedTensor>(std::move(tensor), std::move(shape), std::move(strides),
                                         offset);
}

SourceTensorPtr rearranged(SourceTensorPtr tensor, std::span<const Rearrangement> rearrangements) {
  for (const Rearrangement& how : rearrangements) {
    if (!tensor->name().ends_with(how.name_ending) || tensor->shape() != how.stored ||
        tensor->is_integer()) {
      continue;
    }
    return strided(std::move(tensor), reordered(how.view, how.axes),
                   reordered(strides_of(how.view), how.axes), how.offset);
  }
  return tensor;
}

}  // namespace hf2q
