#include "convert/calibration/observed_slice.h"

#include "base/log.h"

namespace hf2q {

void observe_slices(const Workbench& bench, std::vector<TextBatch> batches, const Walk& walk,
                    FunctionRef<void(const ObservedSlice&)> visit) {
  const SlicedModel& model = bench.model;
  for (const Slice& slice : model.slices()) {
    log::debug("calibrating layer {}", slice.layer);
    const SliceWeights weights = model.load(slice, walk.matrix_type, bench.threads);
    const std::vector<MatrixInput> inputs = matrix_inputs(model, slice);
    SliceRunner runner(model.excerpt(slice, weights, arrays_to_observe(model, slice, inputs)),
                       model, bench.backend, batches);
    for (std::span<TextBatch> rest = batches; !rest.empty();) {
      const std::span<TextBatch> group = rest.first(std::min(walk.batches_at_once, rest.size()));
      for (TextBatch& batch : group) runner.run(batch);
      visit({slice, weights, inputs, group});
      for (TextBatch& batch : group) batch.finish(model, slice);
      rest = rest.subspan(group.size());
    }
  }
}

}  // namespace hf2q
