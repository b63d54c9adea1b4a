#include "convert/calibration/covariance.h"

// Or Eigen's blocking, and with it the order of its sums, follows the processor's cache sizes.
#define EIGEN_NO_CPUID

#include <Eigen/Cholesky>
#include <algorithm>

#include "base/arithmetic.h"
#include "base/error.h"

namespace hf2q {
namespace {

// What is added to the covariance's diagonal, as a share of it. Other text has other correlations
// than the calibration text, and sampling noise in them grows with the columns for each token.
constexpr float kMinDamping = 0.3F;
constexpr float kDampingPerColumnPerToken = 2.5F;
constexpr float kShareOfMean = 0.5F;  // of that diagonal, for channels that the text did not wake

constexpr float kPriorTokensPerColumn = 1;

constexpr int kPanelColumns = 32;  // of a triangular inverse

using RowMajor = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::Map<RowMajor, Eigen::Unaligned, Eigen::OuterStride<>> view_of(const HostMatrix& matrix) {
  return {matrix[0].data(), matrix.rows(), matrix.columns(), Eigen::OuterStride<>(matrix.stride())};
}

void damp(const HostMatrix& sums, float tokens) {
  auto diagonal = view_of(sums).diagonal();
  const float mean = diagonal.mean() < 1e-20F ? 1 : diagonal.mean();
  const float damping =
      kMinDamping + kDampingPerColumnPerToken * static_cast<float>(diagonal.size()) / (tokens + 1);
  diagonal.array() += damping * ((1 - kShareOfMean) * diagonal.array() + kShareOfMean * mean);
}

}  // namespace

Covariance Covariance::copy() const {
  Covariance other = *this;
  other.sums = copy_of(sums);
  return other;
}

void Covariance::add(const HostMatrix& channels, const Algebra& algebra) {
  algebra.add_matmul(channels, channels, 1, sums, Algebra::Triangle::kUpper);
  tokens += static_cast<float>(channels.columns());
}

void Covariance::shrink_towards(const Covariance& prior) {
  const float prior_trace = view_of(prior.sums).trace();
  if (prior_trace <= 0) return;
  const float trace = view_of(sums).trace();
  const float prior_tokens = kPriorTokensPerColumn * static_cast<float>(sums.rows());
  const float own = trace > 0 ? tokens / (tokens + prior_tokens) : 0;
  view_of(sums) =
      (own > 0 ? own * prior_trace / trace : 0) * view_of(sums) + (1 - own) * view_of(prior.sums);
  tokens = 1 / (own * own / std::max(tokens, 1.0F) + (1 - own) * (1 - own) / prior.tokens);
}

HostMatrix Covariance::damped(ThreadPool& threads) const {
  HostMatrix whole = transposed(sums, threads);
  for_each_row(sums.rows(), threads, [&](int row) {
    std::ranges::copy(sums[row].subspan(row), whole[row].begin() + row);
  });
  damp(whole, tokens);
  return whole;
}

void sweep(Columns all, Order order, FunctionRef<void(Columns span)> visit,
           FunctionRef<void(Columns done, Columns next)> pass_on) {
  if (all.count <= kLongestFeedback) return visit(all);
  Columns done = {all.first, round_up(all.count / 2, kLongestFeedback)};
  Columns next = {all.first + done.count, all.count - done.count};
  if (order == Order::kBackwards) std::swap(done, next);
  sweep(done, order, visit, pass_on);
  pass_on(done, next);
  sweep(next, order, visit, pass_on);
}

// With H = R R^T for an upper triangular R, row k of R's inverse is [1, -regression] /
// sqrt(variance), from column k on.
CovarianceFactors::Block CovarianceFactors::invert(const HostMatrix& upper,
                                                   const Algebra& algebra) {
  const int size = upper.rows();
  // R is the Cholesky factor with its rows and columns in reverse order.
  const Eigen::LLT<Eigen::MatrixXd> cholesky(view_of(upper).reverse().cast<double>());
  if (cholesky.info() != Eigen::Success) {
    throw Error("the covariance of a matrix's inputs is not positive definite");
  }
  Eigen::MatrixXd root = Eigen::MatrixXd::Identity(size, size);
  algebra.threads().for_each(ceil_div(size, kPanelColumns), [&](int64_t panel, int /*worker*/) {
    const int rest = size - static_cast<int>(panel) * kPanelColumns;  // above it are zeros
    cholesky.matrixLLT()
        .bottomRightCorner(rest, rest)
        .triangularView<Eigen::Lower>()
        .solveInPlace(root.bottomRightCorner(rest, rest).leftCols(std::min(kPanelColumns, rest)));
  });
  root.reverseInPlace();

  Block block = {{}, std::vector<float>(size), std::vector<float>(root.size())};
  Eigen::VectorXf::Map(block.variances.data(), size) =
      root.diagonal().cwiseAbs2().cwiseInverse().cast<float>();
  RowMajor::Map(block.regressions.data(), size, size) =
      (root.array().colwise() / -root.diagonal().array()).cast<float>();
  const HostMatrix columns(size, size);
  view_of(columns) = root.transpose().cast<float>();
  block.inverse = algebra.matmul(columns, columns);
  return block;
}

// As the spans are eliminated from the last, U replaces the upper triangle, and the lower one keeps
// the transpose of U D for the updates.
CovarianceFactors::CovarianceFactors(Covariance covariance, const Algebra& algebra)
    : links_(covariance.sums), blocks_(ceil_div(links_.rows(), kLongestFeedback)) {
  ThreadPool& threads = algebra.threads();
  damp(links_, covariance.tokens);
  for (int i = 0; i < links_.rows(); ++i) energies_.push_back(links_[i][i]);
  const auto before = [](Columns some) { return Columns{0, some.first}; };
  sweep(
      {0, links_.rows()}, Order::kBackwards,
      [&](Columns span) {
        const Block& block = blocks_[span.first / kLongestFeedback] =
            invert(link(span, span), algebra);
        const HostMatrix above = link(span, before(span));
        link(before(span), span).assign_transposed(above, threads);
        above.assign(algebra.matmul(above, block.inverse), threads);
      },
      [&](Columns done, Columns next) {
        const HostMatrix shared = transposed(link(next, done), threads);
        algebra.add_matmul(link(done, before(next)), shared, -1, link(next, before(next)));
        algebra.add_matmul(link(done, next), shared, -1, link(next, next),
                           Algebra::Triangle::kUpper);
      });
  for (int first = 0; first < links_.rows(); first += kLongestFeedback) {
    const Columns span = {first, kLongestFeedback};
    link(before(span), span).assign_transposed(link(span, before(span)), threads);
  }
}

Feedback CovarianceFactors::feedback(Columns span) const {
  const Block& block = blocks_[span.first / kLongestFeedback];
  return {block.variances, block.regressions};
}

void CovarianceFactors::solve(const HostMatrix& rows, const Algebra& algebra) const {
  const Columns all = {0, links_.rows()};
  const auto substitute = [&](Columns done, Columns next) {
    algebra.add_matmul(done.of(rows), link(done, next), -1, next.of(rows));
  };
  const auto nothing = [](Columns /*span*/) {};
  sweep(all, Order::kBackwards, nothing, substitute);
  for (size_t i = 0; i < blocks_.size(); ++i) {
    const HostMatrix own =
        rows.column_range(static_cast<int>(i) * kLongestFeedback, kLongestFeedback);
    own.assign(algebra.matmul(own, blocks_[i].inverse), algebra.threads());
  }
  sweep(all, Order::kForwards, nothing, substitute);
}

}  // namespace hf2q
