// Calibration's linear algebra, against sums in double precision.
#include <cmath>
#include <random>

#include "backends/devices.h"
#include "convert/calibration/rounder.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

// Its columns differ in size by a factor of up to 20.
HostMatrix random_matrix(int rows, int columns, std::mt19937& generator) {
  std::normal_distribution<float> normal;
  HostMatrix matrix(rows, columns);
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < columns; ++i) {
      matrix[row][i] = normal(generator) * static_cast<float>(1 + i % 20);
    }
  }
  return matrix;
}

// The rows of start + factor * a b^T.
LogitRows exact_sum(const HostMatrix& start, float factor, const HostMatrix& a,
                    const HostMatrix& b) {
  LogitRows rows(a.rows());
  for (int row = 0; row < a.rows(); ++row) {
    for (int column = 0; column < b.rows(); ++column) {
      const float* const left = a[row].data();
      const float* const right = b[column].data();
      double sum = 0;
      for (int i = 0; i < a.columns(); ++i) sum += double{left[i]} * right[i];
      rows[row].push_back(static_cast<float>(start[row][column] + factor * sum));
    }
  }
  return rows;
}

LogitRows rows_of(const HostMatrix& matrix) {
  LogitRows rows(matrix.rows());
  for (int row = 0; row < matrix.rows(); ++row) {
    rows[row].assign(matrix[row].begin(), matrix[row].end());
  }
  return rows;
}

class CalibrationMatmulTest : public DeviceTest {};

// The shapes have several steps, a last one of few rows, and sides longer than one weight's.
TEST_P(CalibrationMatmulTest, AddsTheProductToAPartOfAMatrix) {
  const std::shared_ptr<Backend> backend = std::move(backend_);
  std::mt19937 generator(1);
  ThreadPool threads(2);
  for (const auto [rows, depth, columns] :
       {std::array{515, 77, 45}, std::array{20, 16400, 3}, std::array{20, 5, 16390}}) {
    const HostMatrix a = random_matrix(rows, depth + 3, generator).column_range(3, depth);
    const HostMatrix b = random_matrix(columns, depth, generator);
    const HostMatrix out = random_matrix(rows, columns + 9, generator).column_range(2, columns);
    const LogitRows expected = exact_sum(out, -0.5F, a, b);
    add_matmul_on(backend, a, b, -0.5F, out, threads);
    EXPECT_TRUE(rows_are_close(rows_of(out), expected, 2e-5)) << rows << " by " << depth;
  }
}

INSTANTIATE_TEST_SUITE_P(, CalibrationMatmulTest,
                         testing::Combine(with_gpus({"cpu"}), testing::Values("F32")),
                         DeviceTest::name);

TEST(CovarianceFactors, UndoAProductWithTheDampedCovariance) {
  std::mt19937 generator(2);
  ThreadPool threads(2);
  const Algebra algebra(threads);
  for (const int columns : {1, 256, 300, 1100}) {
    // Forty sources make the channels strongly correlated.
    const HostMatrix channels =
        algebra.matmul(random_matrix(columns, 40, generator), random_matrix(4000, 40, generator));
    Covariance covariance(columns);
    covariance.add(channels, algebra);
    const CovarianceFactors factors(std::move(covariance), algebra);

    const HostMatrix damped = algebra.matmul(channels, channels);
    for (int i = 0; i < columns; ++i) damped[i][i] = factors.energies()[i];
    const HostMatrix rows = random_matrix(3, columns, generator);
    const HostMatrix solved = copy_of(rows);
    factors.solve(solved, algebra);
    EXPECT_TRUE(rows_are_close(exact_sum({3, columns}, 1, solved, damped), rows_of(rows), 1e-3))
        << columns << " columns";
  }
}

// e H e^T for each row.
std::vector<float> costs_of(const HostMatrix& rows, DType type, std::span<const std::byte> stored,
                            const HostMatrix& covariance, const Algebra& algebra) {
  const HostMatrix errors(rows.rows(), rows.columns());
  const size_t row_bytes = stored_bytes(type, rows.columns());
  for (int row = 0; row < rows.rows(); ++row) {
    decode(type, stored.subspan(row * row_bytes, row_bytes), errors[row]);
    for (int i = 0; i < rows.columns(); ++i) errors[row][i] -= rows[row][i];
  }
  const HostMatrix products = algebra.matmul(algebra.matmul(errors, covariance), errors);
  std::vector<float> costs(rows.rows());
  for (int row = 0; row < rows.rows(); ++row) costs[row] = products[row][row];
  return costs;
}

TEST(Refit, LowersTheCostOfEveryTypeAndRaisesNoRows) {
  std::mt19937 generator(3);
  ThreadPool threads(2);
  const Algebra algebra(threads);
  for (const int columns : {288, 768}) {
    Covariance covariance(columns);
    covariance.add(
        algebra.matmul(random_matrix(columns, 200, generator), random_matrix(4000, 200, generator)),
        algebra);
    const HostMatrix damped = covariance.damped(threads);
    const CovarianceFactors factors(std::move(covariance), algebra);
    const HostMatrix rows = random_matrix(37, columns, generator);
    for (const DTypeInfo& entry : all_dtypes()) {
      const DType type = entry.type;
      if (!takes_feedback(type) || columns % entry.block_size != 0) continue;
      const std::vector<float> before =
          costs_of(rows, type, round_rows(factors, type, copy_of(rows), algebra), damped, algebra);
      const std::vector<float> after = costs_of(
          rows, type, round_and_refit(damped, factors, type, rows, algebra), damped, algebra);
      double mean = 0;
      for (int row = 0; row < rows.rows(); ++row) {
        EXPECT_LE(after[row], before[row]) << entry.name;
        mean += double{after[row]} / before[row] / rows.rows();
      }
      EXPECT_LT(mean, 0.99) << entry.name << " with " << columns << " columns";
    }
  }
}

}  // namespace
}  // namespace hf2q
