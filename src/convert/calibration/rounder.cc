#include "convert/calibration/rounder.h"

#include <algorithm>
#include <numeric>

#include "quant/codec.h"

namespace hf2q {
namespace {

constexpr int kTokensAtOnce = 1024;

// What is added to the covariance's diagonal, as a share of it. Sampling noise in the correlations
// grows with the number of columns for each token.
constexpr float kMinDamping = 0.02F;
constexpr float kDampingPerColumnPerToken = 1.5F;
constexpr float kShareOfMean = 0.2F;  // of that diagonal, for channels that the text did not wake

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

// Inverts a symmetric matrix by Gauss-Jordan sweeps, from the last column back. When its turn
// comes, a column's row holds its regression on the later columns, and the variance that they
// leave.
HostMatrix invert(const HostMatrix& lower, std::vector<float>& variances,
                  std::vector<float>& regressions) {
  const size_t size = lower.rows();
  std::vector<double> swept(size * size);
  for (int i = 0; i < lower.rows(); ++i) {
    for (int j = 0; j <= i; ++j) swept[i * size + j] = swept[j * size + i] = lower[i][j];
  }
  variances.resize(size);
  regressions.resize(size * size);
  for (size_t k = size; k-- > 0;) {
    std::vector<double> pivot(&swept[k * size], &swept[k * size] + size);
    const double variance = pivot[k];
    variances[k] = static_cast<float>(variance);
    std::copy(pivot.begin(), pivot.end(), &regressions[k * size]);
    for (size_t i = 0; i < size; ++i) {
      const double factor = pivot[i] / variance;
      for (size_t j = 0; j < size; ++j) swept[i * size + j] -= factor * pivot[j];
    }
    pivot[k] = -1;
    for (size_t i = 0; i < size; ++i)
      swept[i * size + k] = swept[k * size + i] = pivot[i] / variance;
  }
  HostMatrix inverse(lower.rows(), lower.rows());
  for (int i = 0; i < lower.rows(); ++i) {
    for (size_t j = 0; j < size; ++j) inverse[i][j] = static_cast<float>(-swept[i * size + j]);
  }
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
