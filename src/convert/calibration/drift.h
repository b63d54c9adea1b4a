// By the time that a matrix is rounded, the matrices before it have moved its input away from the
// original model's, and the residual stream too. Much of that drift can be predicted from the input
// that the matrix now gets. So its rows are first fitted by least squares to give the original's
// results from that input, and the scales and codes are then chosen for the fitted rows.
#pragma once

#include <optional>

#include "convert/calibration/covariance.h"
#include "convert/calibration/rescaling.h"

namespace hf2q {

// One text in two models, at the same point of a slice.
struct TwinTexts {
  const SlicedModel& model;
  const Rescaling& rescaling;
  std::span<const TextBatch> original;
  std::span<const TextBatch> rounded;  // by a model that is rescaled and rounded up to here
  RowReader rounded_rows;              // of that model
};

// The arrays that the outputs of a slice's matmuls are added to. `original` needs them too.
std::set<int> residual_arrays(const SlicedModel& model, std::span<const MatrixInput> inputs);

// An input in the rounded model, for some tokens.
struct RoundedInput {
  std::span<const ChosenRow> chosen;
  std::vector<float> effects;
  HostMatrix x;         // with each token multiplied by its effect
  HostMatrix channels;  // the same, transposed
};

// The regression of the drift on an input.
class DriftFit {
 public:
  // The texts and the input must outlive this.
  DriftFit(const TwinTexts& texts, const MatrixInput& input, int columns, ThreadPool& threads);

  void add(const RoundedInput& some, const Algebra& algebra);

  // Once, with the covariance of all that was added.
  void solve(const CovarianceFactors& factors, const Algebra& algebra);

  // `rows` are the part's, rescaled.
  void correct(const WeightPart& part, const HostMatrix& rows, const Algebra& algebra) const;

 private:
  const TwinTexts& texts_;
  const MatrixInput& input_;
  // The drift is that of the input, unless it has only one reader, with fewer rows than columns or
  // with a residual stream to mend. Then these are its rows, and the drift is that of its output.
  std::optional<HostMatrix> reader_;
  HostMatrix coefficients_;  // [drift's channels, columns]; an input's are transposed once solved
  float tokens_ = 0;
};

// Of an input in the rounded model. Its tokens are also added to `drift`, if there is one.
Covariance covariance_of(const TwinTexts& texts, const MatrixInput& input, int columns,
                         DriftFit* drift, const Algebra& algebra);

}  // namespace hf2q
