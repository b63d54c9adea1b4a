// Exact rewrites that make a slice easier to round, as in AWQ and SmoothQuant. A channel of an
// activation is divided by a factor where it is made, and the columns that read it are multiplied
// by the same. Outlier channels then get finer steps in the weights, and no longer drown their
// neighbours when the activation itself is rounded to bytes.
//
// Two kinds of activation allow it: a norm's output, through the norm's weight; and an MLP's hidden
// values, through the rows of its `up` matrix.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "convert/calibration/matrix_inputs.h"

namespace hf2q {

class Rescaling {
 public:
  enum class Way { kThere, kBack };

  Rescaling(const SlicedModel& model, const Slice& slice, std::span<const MatrixInput> inputs,
            std::span<const TextBatch> batches, const Algebra& algebra);

  // Both change the values in place.
  void rescale(const MatrixInput& input, const HostMatrix& x, Way way = Way::kThere) const;
  void rescale(const WeightPart& part, const HostMatrix& rows, Way way = Way::kThere) const;

  // The part's rows, rescaled.
  HostMatrix read(const SlicedModel& model, const WeightPart& part, ThreadPool& threads) const;

  // The new values of norms by weight, as they are stored and as their ops hold them.
  const std::map<size_t, std::vector<float>>& norms() const { return norms_; }
  const SliceWeights& running_norms() const { return running_norms_; }

 private:
  using MatrixId = std::pair<size_t, int>;  // a weight, and a place in its stack

  struct RowDivisors {
    int first_row = 0;
    std::vector<float> values;
  };

  std::map<MatrixId, std::vector<float>> column_factors_;
  std::map<MatrixId, RowDivisors> row_divisors_;
  std::map<size_t, std::vector<float>> norms_;
  SliceWeights running_norms_;
};

}  // namespace hf2q
