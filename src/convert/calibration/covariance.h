// The covariance of a matrix's input, and the factors of it that rounding and regression work with.
#pragma once

#include <vector>

#include "convert/calibration/algebra.h"
#include "quant/feedback.h"

namespace hf2q {

// Sums of products over tokens. Only the upper triangle holds them.
struct Covariance {
  explicit Covariance(int columns) : sums(columns, columns) {}

  Covariance copy() const;

  // `channels` is [columns, tokens].
  void add(const HostMatrix& channels, const Algebra& algebra);

  // An expert sees few tokens, so it takes from all of its layer's what they leave uncertain.
  void shrink_towards(const Covariance& prior);

  // A copy with both triangles, and the diagonal that its factors have.
  HostMatrix damped(ThreadPool& threads) const;

  HostMatrix sums;
  float tokens = 0;  // as many as would give it the same sampling noise
};

// Whole spans of kLongestFeedback columns, of which a row's last may be short.
struct Columns {
  int first = 0;
  int count = 0;

  HostMatrix of(const HostMatrix& matrix) const { return matrix.column_range(first, count); }
};

// Visits the spans in order. What `done` columns pass on to `next` ones comes in halves, quarters
// and so on, so that most of that work is in a few large matmuls.
enum class Order { kForwards, kBackwards };
void sweep(Columns all, Order order, FunctionRef<void(Columns span)> visit,
           FunctionRef<void(Columns done, Columns next)> pass_on);

// The damped covariance as U D U^T, where D has a block for each span, and U is upper triangular
// with identities in those places. A row's error e then costs the sum over the spans of v D v^T,
// where v is the span's part of e U.
class CovarianceFactors {
 public:
  // The fewer the tokens, the less their correlations are trusted.
  CovarianceFactors(Covariance covariance, const Algebra& algebra);

  // The diagonal before it was factored.
  std::span<const float> energies() const { return energies_; }

  // Of a span's block of D.
  Feedback feedback(Columns span) const;

  // [next, done]: the part of U or of its transpose that joins them.
  HostMatrix link(Columns done, Columns next) const {
    return done.of(links_).row_range(next.first, next.count);
  }

  // Multiplies the rows by the inverse of the covariance.
  void solve(const HostMatrix& rows, const Algebra& algebra) const;

 private:
  struct Block {
    HostMatrix inverse;
    std::vector<float> variances;    // of each column, given the span's later ones
    std::vector<float> regressions;  // of each column on them
  };

  static Block invert(const HostMatrix& upper, const Algebra& algebra);

  HostMatrix links_;
  std::vector<float> energies_;
  std::vector<Block> blocks_;
};

}  // namespace hf2q
