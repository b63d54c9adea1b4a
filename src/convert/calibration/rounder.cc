#include "convert/calibration/rounder.h"

// Or Eigen's blocking, and with it the order of its sums, follows the processor's cache sizes.
#define EIGEN_NO_CPUID

#include <Eigen/Cholesky>
#include <algorithm>

#include "base/error.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

constexpr int kTokensAtOnce = 1024;

// What is added to the covariance's diagonal, as a share of it. Sampling noise in the correlations
// grows with the number of columns for each token.
constexpr float kMinDamping = 0.02F;
constexpr float kDampingPerColumnPerToken = 1.5F;
constexpr float kShareOfMean = 0.2F;  // of that diagonal, for channels that the text did not wake

using RowMajor = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::Map<RowMajor, Eigen::Unaligned, Eigen::OuterStride<>> view_of(const HostMatrix& matrix) {
  return {matrix[0].data(), matrix.rows(), matrix.columns(), Eigen::OuterStride<>(matrix.stride())};
}

// Only the lower triangle.
HostMatrix damped_covariance(const HostMatrix& inputs, ThreadPool& threads) {
  const int columns = inputs.columns();
  HostMatrix covariance(columns, columns);
  for (int first = 0; first < inputs.rows(); first += kTokensAtOnce) {
    const HostMatrix channels = transposed(inputs.row_range(first, kTokensAtOnce));
    add_matmul(channels, channels, 1, covariance, threads, Triangle::kLower);
  }
  float mean = 0;
  for (int i = 0; i < columns; ++i) mean += covariance[i][i] / static_cast<float>(columns);
  if (mean < 1e-20F) mean = 1;
  const float damping = kMinDamping + kDampingPerColumnPerToken * static_cast<float>(columns) /
                                          static_cast<float>(inputs.rows() + 1);
  for (int i = 0; i < columns; ++i) {
    covariance[i][i] += damping * ((1 - kShareOfMean) * covariance[i][i] + kShareOfMean * mean);
  }
  return covariance;
}

// Inverts a span's covariance. Gives also each column's regression on the later columns, and the
// variance that they leave. With H = U U^T for an upper triangular U, row k of U's inverse is
// [1, -regression] / sqrt(variance), from column k on.
HostMatrix invert(const HostMatrix& lower, std::vector<float>& variances,
                  std::vector<float>& regressions) {
  const int size = lower.rows();
  // U is the Cholesky factor with its rows and columns in reverse order.
  const Eigen::LLT<Eigen::MatrixXd, Eigen::Upper> cholesky(view_of(lower).reverse().cast<double>());
  if (cholesky.info() != Eigen::Success) {
    throw Error("the covariance of a matrix's inputs is not positive definite");
  }
  Eigen::MatrixXd root = Eigen::MatrixXd::Identity(size, size);
  cholesky.matrixL().solveInPlace(root);
  root.reverseInPlace();

  variances.resize(size);
  regressions.resize(root.size());
  Eigen::VectorXf::Map(variances.data(), size) =
      root.diagonal().cwiseAbs2().cwiseInverse().cast<float>();
  RowMajor::Map(regressions.data(), size, size) =
      (root.array().colwise() / -root.diagonal().array()).cast<float>();
  HostMatrix inverse(size, size);
  view_of(inverse) = (root.transpose() * root).cast<float>();
  return inverse;
}

}  // namespace

Rounder::Rounder(const HostMatrix& inputs, ThreadPool& threads) {
  const HostMatrix covariance = damped_covariance(inputs, threads);
  const int columns = covariance.rows();
  for (int i = 0; i < columns; ++i) energies_.push_back(covariance[i][i]);
  for (int first = 0; first < columns; first += kLongestFeedback) spans_.push_back({first});

  for (auto span = spans_.rbegin(); span != spans_.rend(); ++span) {
    const HostMatrix own_rows = covariance.row_range(span->first, kLongestFeedback);
    const HostMatrix inverse =
        invert(own_rows.column_range(span->first, kLongestFeedback), span->importance, span->gains);
    span->pulls = own_rows.column_range(0, span->first);
    const HostMatrix shared = transposed(span->pulls);
    const HostMatrix pulls = matmul(shared, inverse, threads);
    add_matmul(pulls, shared, -1, covariance, threads, Triangle::kLower);
    span->pulls.assign(transposed(pulls));
  }
}

std::vector<std::byte> Rounder::round(DType type, const HostMatrix& rows) const {
  const size_t row_bytes = stored_bytes(type, rows.columns());
  std::vector<std::byte> stored(rows.rows() * row_bytes);
  if (!takes_feedback(type)) {
    for (int row = 0; row < rows.rows(); ++row) {
      const auto bytes = std::span(stored).subspan(row * row_bytes, row_bytes);
      encode(type, rows[row], bytes, energies_);
      decode(type, bytes, rows[row]);
    }
    return stored;
  }

  const HostMatrix errors = copy_of(rows);
  std::vector<float> values;
  std::vector<std::byte> bytes;
  for (const Span& span : spans_) {
    const HostMatrix targets = rows.column_range(span.first, kLongestFeedback);
    add_matmul(errors.column_range(0, span.first), span.pulls, 1, targets);
    values.clear();
    for (int row = 0; row < rows.rows(); ++row) {
      values.insert(values.end(), targets[row].begin(), targets[row].end());
    }
    const size_t width = targets.columns();
    const size_t span_bytes = stored_bytes(type, targets.columns());
    bytes.resize(rows.rows() * span_bytes);
    encode_with_feedback(type, values, bytes, {span.importance, span.gains});
    for (int row = 0; row < rows.rows(); ++row) {
      std::copy_n(&bytes[row * span_bytes], span_bytes,
                  &stored[row * row_bytes + stored_bytes(type, span.first)]);
      std::copy_n(&values[row * width], width, targets[row].data());
      for (size_t i = 0; i < width; ++i) errors[row][span.first + i] -= targets[row][i];
    }
  }
  return stored;
}

}  // namespace hf2q
