#include "convert/calibration/observed_slice.h"

#include "base/log.h"

namespace hf2q {

void observe_slice(const Workbench& bench, const Slice& slice, std::span<TextBatch> batches,
                   const Walk& walk, FunctionRef<void(const ObservedSlice&)> visit) {
  log::debug("calibrating layer {}", slice.layer);
  const SlicedModel& model = bench.model;
  const std::vector<MatrixInput> inputs = matrix_inputs(model, slice);
  std::set<int> observed = arrays_to_observe(model, slice, inputs);
  observed.insert(walk.more_arrays.begin(), walk.more_arrays.end());
  std::set<int> wanted = observed;
  if (walk.loads_head && slice.end == model.slices().back().end)
    wanted.insert(model.graph().logits.id);
  const SliceWeights weights = model.load(slice, wanted, walk.matrix_type, bench.threads);
  SliceRunner runner(model.excerpt(slice, weights, observed), model, bench.backend, bench.threads,
                     batches);
  while (!batches.empty()) {
    const std::span<TextBatch> group =
        batches.first(std::min(walk.batches_at_once, batches.size()));
    for (TextBatch& batch : group) runner.run(batch);
    visit({slice, weights, inputs, group});
    for (TextBatch& batch : group) batch.finish(model, slice);
    batches = batches.subspan(group.size());
  }
}

}  // namespace hf2q
