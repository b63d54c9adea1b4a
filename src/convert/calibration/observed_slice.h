// The walk that every use of calibration text shares: a slice at a time, load its weights, run the
// text through it, and keep what its matrices read.
#pragma once

#include "base/function_ref.h"
#include "convert/calibration/matrix_inputs.h"

namespace hf2q {

struct ObservedSlice {
  const Slice& slice;
  const SliceWeights& weights;
  std::span<const MatrixInput> inputs;
  std::span<const TextBatch> batches;  // with the arrays that `gather` needs
};

// What a pass over the text works with.
struct Workbench {
  const SlicedModel& model;
  std::shared_ptr<Backend> backend;
  ThreadPool& threads;
  Algebra algebra = Algebra(threads, backend);
};

struct Walk {
  // Statistics hardly notice bytes, which a CPU multiplies three times as fast as floats.
  DType matrix_type = DType::kQ8_0;
  size_t batches_at_once = SIZE_MAX;  // in one visit
  bool loads_head = false;            // though the walk itself computes no logits
  std::set<int> more_arrays;          // to observe
};

// The batches must have been through the slices before this one, and are left ready for the next.
void observe_slice(const Workbench& bench, const Slice& slice, std::span<TextBatch> batches,
                   const Walk& walk, FunctionRef<void(const ObservedSlice&)> visit);

}  // namespace hf2q
