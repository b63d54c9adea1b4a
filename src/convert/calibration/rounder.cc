#include "convert/calibration/rounder.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "base/interrupt.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

constexpr int kRowsPerThread = 32;

// A GPU needs large matmuls, and a CPU does better with what its caches hold.
constexpr int kValuesAtOnceOnGpu = 64 << 20;
constexpr int kRunsPerThreadOnCpu = 4;

// `rows` are one span's. They are set to what they decode to, and that is taken from `errors`.
void round_span(DType type, const Feedback& feedback, const HostMatrix& rows,
                const HostMatrix& errors, std::byte* stored, size_t row_bytes) {
  const size_t width = rows.columns();
  const size_t span_bytes = stored_bytes(type, rows.columns());
  std::vector<float> values(rows.rows() * width);
  std::vector<std::byte> bytes(rows.rows() * span_bytes);
  for (int row = 0; row < rows.rows(); ++row) std::ranges::copy(rows[row], &values[row * width]);
  encode_with_feedback(type, values, bytes, feedback);
  for (int row = 0; row < rows.rows(); ++row) {
    std::copy_n(&bytes[row * span_bytes], span_bytes, stored + row * row_bytes);
    std::copy_n(&values[row * width], width, rows[row].data());
    for (size_t i = 0; i < width; ++i) errors[row][i] -= rows[row][i];
  }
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
  sweep(
      {0, rows.columns()}, Order::kForwards,
      [&](Columns span) {
        threads.for_each(ceil_div(rows.rows(), kRowsPerThread), [&](int64_t index, int /*worker*/) {
          throw_if_interrupted();
          const int first = static_cast<int>(index) * kRowsPerThread;
          round_span(type, factors.feedback(span), span.of(rows).row_range(first, kRowsPerThread),
                     span.of(errors).row_range(first, kRowsPerThread),
                     &stored[first * row_bytes + stored_bytes(type, span.first)], row_bytes);
        });
      },
      [&](Columns done, Columns next) {
        algebra.add_matmul(done.of(errors), factors.link(done, next), 1, next.of(rows));
      });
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
