// Runs text through one slice of a model, on any back end.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "convert/calibration/sliced_model.h"
#include "engine/embedding/encoder_runner.h"

namespace hf2q {

// Whole sequences of one length that share a step, and the arrays that slices have made of them.
struct TextBatch {
  std::vector<std::span<const Token>> sequences;
  std::map<int, HostMatrix> arrays;  // by id, with a row for each token

  int rows() const { return static_cast<int>(sequences.size() * sequences.front().size()); }

  // The columns of a value.
  HostMatrix operator[](const Value& value) const {
    return arrays.at(value.id).column_range(value.offset, value.width);
  }

  // Lets go of the arrays that no later slice needs.
  void finish(const SlicedModel& model, const Slice& slice);
};

// A batch for each chunk.
std::vector<TextBatch> batches_of(std::span<const std::vector<Token>> chunks);

class SliceRunner {
 public:
  // It can run any batch that is no larger than one of `examples`.
  SliceRunner(Excerpt excerpt, const SlicedModel& model, const std::shared_ptr<Backend>& backend,
              ThreadPool& threads, std::span<const TextBatch> examples);

  // Adds the excerpt's arrays to the batch. Throws an InputError if one is not finite.
  void run(TextBatch& batch);

 private:
  Excerpt excerpt_;
  const SlicedModel& model_;
  ThreadPool& threads_;
  HostMatrix supplied_;
  std::optional<EncoderRunner> runner_;  // absent when nothing is wanted
};

}  // namespace hf2q
