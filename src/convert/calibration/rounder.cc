#include "convert/calibration/rounder.h"

#include <algorithm>
#include <functional>

#include "base/arithmetic.h"
#include "base/interrupt.h"
#include "quant/codec.h"
#include "quant/refit.h"

namespace hf2q {
namespace {

constexpr int kRowsPerThread = 32;

// A GPU needs large matmuls, and a CPU does better with what its caches hold.
constexpr int kValuesAtOnceOnGpu = 64 << 20;
constexpr int kRunsPerThreadOnCpu = 4;

std::vector<float> packed(const HostMatrix& matrix) {
  std::vector<float> values;
  values.reserve(int64_t{matrix.rows()} * matrix.columns());
  for (int row = 0; row < matrix.rows(); ++row)
    values.insert(values.end(), matrix[row].begin(), matrix[row].end());
  return values;
}

// A few rows of one span, which one thread works on.
struct Patch {
  int first_row = 0;
  Columns span;

  HostMatrix of(const HostMatrix& matrix) const {
    return span.of(matrix).row_range(first_row, kRowsPerThread);
  }
};

// The stored rows of a matrix.
struct StoredRows {
  DType type;
  int columns = 0;
  std::span<std::byte> bytes;

  // `edit` gets each patch of the span, with its bytes packed together.
  void edit_span(Columns span, ThreadPool& threads,
                 FunctionRef<void(const Patch& patch, std::span<std::byte> bytes)> edit) const {
    const size_t row_bytes = stored_bytes(type, columns);
    const size_t span_bytes = stored_bytes(type, span.count);
    const auto rows = static_cast<int>(bytes.size() / row_bytes);
    threads.for_each(ceil_div(rows, kRowsPerThread), [&](int64_t index, int /*worker*/) {
      throw_if_interrupted();
      const int first = static_cast<int>(index) * kRowsPerThread;
      const int count = std::min(kRowsPerThread, rows - first);
      std::byte* const corner = &bytes[first * row_bytes + stored_bytes(type, span.first)];
      std::vector<std::byte> own(count * span_bytes);
      for (int row = 0; row < count; ++row)
        std::copy_n(corner + row * row_bytes, span_bytes, &own[row * span_bytes]);
      edit({first, span}, own);
      for (int row = 0; row < count; ++row)
        std::copy_n(&own[row * span_bytes], span_bytes, corner + row * row_bytes);
    });
  }
};

// out = matrix - values.
void subtract(const HostMatrix& matrix, std::span<const float> values, const HostMatrix& out) {
  for (int row = 0; row < matrix.rows(); ++row) {
    std::ranges::transform(matrix[row], values.subspan(int64_t{row} * matrix.columns()),
                           out[row].begin(), std::minus());
  }
}

// A span's pulls come from the first errors of the spans after it, and from the new ones before it.
void refit_rows(const HostMatrix& covariance, const HostMatrix& targets, const HostMatrix& errors,
                const StoredRows& stored, const Algebra& algebra) {
  const HostMatrix pulls(targets.rows(), targets.columns());
  const auto between = [&](Columns done, Columns next) {
    return done.of(covariance).row_range(next.first, next.count);
  };
  const auto pull = [&](Columns done, Columns next) {
    algebra.add_matmul(done.of(errors), between(done, next), 1, next.of(pulls));
  };
  const auto refit_span = [&](Columns span) {
    const std::vector<float> own = packed(between(span, span));
    stored.edit_span(span, algebra.threads(), [&](const Patch& patch, std::span<std::byte> bytes) {
      std::vector<float> values = packed(patch.of(pulls));
      refit(stored.type, bytes, values, own, span.count);
      decode(stored.type, bytes, values);
      subtract(patch.of(targets), values, patch.of(errors));
    });
  };
  const Columns all = {0, targets.columns()};
  sweep(
      all, Order::kBackwards, [&](Columns span) { pull(span, span); }, pull);
  sweep(all, Order::kForwards, refit_span, pull);
}

}  // namespace

std::vector<std::byte> round_rows(const CovarianceFactors& factors, DType type,
                                  const HostMatrix& rows, const Algebra& algebra) {
  ThreadPool& threads = algebra.threads();
  const size_t row_bytes = stored_bytes(type, rows.columns());
  std::vector<std::byte> stored(rows.rows() * row_bytes);
  if (!takes_feedback(type)) {
    for_each_row(rows.rows(), threads, [&](int row) {
      const auto bytes = std::span(stored).subspan(row * row_bytes, row_bytes);
      encode(type, rows[row], bytes, factors.energies());
      decode(type, bytes, rows[row]);
    });
    return stored;
  }

  const HostMatrix errors = copy_of(rows, threads);
  const StoredRows output = {type, rows.columns(), stored};
  sweep(
      {0, rows.columns()}, Order::kForwards,
      [&](Columns span) {
        output.edit_span(span, threads, [&](const Patch& patch, std::span<std::byte> bytes) {
          const HostMatrix own = patch.of(rows);
          std::vector<float> values = packed(own);
          encode_with_feedback(type, values, bytes, factors.feedback(span));
          subtract(patch.of(errors), values, patch.of(errors));
          for (int row = 0; row < own.rows(); ++row)
            std::copy_n(&values[int64_t{row} * span.count], span.count, own[row].data());
        });
      },
      [&](Columns done, Columns next) {
        algebra.add_matmul(done.of(errors), factors.link(done, next), 1, next.of(rows));
      });
  return stored;
}

std::vector<std::byte> round_and_refit(const HostMatrix& covariance,
                                       const CovarianceFactors& factors, DType type,
                                       const HostMatrix& rows, const Algebra& algebra) {
  const HostMatrix errors = copy_of(rows, algebra.threads());
  std::vector<std::byte> stored = round_rows(factors, type, errors, algebra);
  if (!takes_feedback(type)) return stored;
  for_each_row(rows.rows(), algebra.threads(), [&](int row) {
    subtract(rows.row_range(row, 1), errors[row], errors.row_range(row, 1));
  });
  refit_rows(covariance, rows, errors, {type, rows.columns(), stored}, algebra);
  return stored;
}

// On a CPU, a row's result does not depend on how many runs of kMatmulRows go with it.
std::vector<WeightPart> runs_to_round(const WeightPart& part, int columns, const Algebra& algebra) {
  const int rows = algebra.has_gpu() ? ceil_div(kValuesAtOnceOnGpu, columns)
                                     : kRunsPerThreadOnCpu * kMatmulRows * algebra.threads().size();
  std::vector<WeightPart> runs;
  for (int first = 0; first < part.rows; first += rows) runs.push_back(part.row_range(first, rows));
  return runs;
}

}  // namespace hf2q
