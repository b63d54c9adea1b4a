#include "convert/calibration/host_matrix.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "backends/cpu/kernels/kernels.h"
#include "base/arithmetic.h"
#include "quant/blocks.h"
#include "quant/half.h"

namespace hf2q {
namespace {

static_assert(kMatmulRows <= cpu::kMaxMatmulTokens);

constexpr int kLineValues = cpu::kCacheLine / sizeof(float);
constexpr int kTransposedSide = 64;
constexpr int kTileColumns = 128;  // of a matmul
constexpr int kTileDepth = 1024;   // a tile's rows of the first factor then stay in a core's cache

// Rows that lie a large power of two apart compete for the same cache sets.
int64_t stride_for(int columns) {
  return round_up(columns, 2 * kLineValues) + (columns > 64 ? kLineValues : 0);
}

// Large ones are first touched by the threads that fill them, and in huge pages, since the faults
// of small ones would take longer than the filling.
std::shared_ptr<void> allocate_zeros(size_t count) {
  std::shared_ptr<void> memory(std::calloc(count + 1, sizeof(float)), std::free);
  if (memory == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  constexpr size_t kHugePage = 2 << 20;
  void* start = memory.get();
  size_t bytes = count * sizeof(float);
  if (std::align(kHugePage, 4 * kHugePage, start, bytes) != nullptr) {
    madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
#endif
  return memory;
}

void add_tile(const HostMatrix& a, const HostMatrix& b, float factor, const HostMatrix& out) {
  const cpu::Kernels& kernels = host_kernels();
  const auto* const weights = reinterpret_cast<const std::byte*>(b[0].data());
  float sums[kMatmulRows * kTileColumns];
  kernels.multiply(
      {DType::kF32, weights, b.stride() * sizeof(float), b.rows(), b.columns(), weights},
      {.values = {a[0].data(), a.stride()}}, {.count = a.rows()}, {sums, kTileColumns});
  for (int row = 0; row < a.rows(); ++row) {
    float* const results = out[row].data();
    kernels.scale_add(&sums[row * kTileColumns], factor, results, results, b.rows());
  }
}

}  // namespace

const cpu::Kernels& host_kernels() {
  static const cpu::Kernels& fastest = cpu::kernels_for(usable_instruction_sets().back());
  return fastest;
}

HostMatrix::HostMatrix(int rows, int columns) : HostMatrix(rows, columns, stride_for(columns)) {}

HostMatrix::HostMatrix(int rows, int columns, int64_t stride)
    : owner_(allocate_zeros(rows * stride)),
      data_(static_cast<float*>(owner_.get())),
      rows_(rows),
      columns_(columns),
      stride_(stride) {}

HostMatrix HostMatrix::row_range(int first, int count) const {
  HostMatrix part = *this;
  part.data_ += first * stride_;
  part.rows_ = std::min(count, rows_ - first);
  return part;
}

HostMatrix HostMatrix::column_range(int first, int count) const {
  HostMatrix part = *this;
  if (rows_ > 0) part.data_ += first;
  part.columns_ = std::min(count, columns_ - first);
  return part;
}

void HostMatrix::assign(const HostMatrix& from) const {
  for (int row = 0; row < rows_; ++row)
    std::copy_n(from[row].data(), columns_, (*this)[row].data());
}

void HostMatrix::assign(const HostMatrix& from, ThreadPool& threads) const {
  for_each_row(rows_, threads,
               [&](int row) { std::copy_n(from[row].data(), columns_, (*this)[row].data()); });
}

void HostMatrix::assign_transposed(const HostMatrix& from, ThreadPool& threads) const {
  threads.for_each(ceil_div(rows_, kTransposedSide), [&](int64_t index, int /*worker*/) {
    const int top = static_cast<int>(index) * kTransposedSide;
    const int bottom = std::min(top + kTransposedSide, rows_);
    for (int left = 0; left < columns_; left += kTransposedSide) {
      const int right = std::min(left + kTransposedSide, columns_);
      for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column) (*this)[row][column] = from[column][row];
      }
    }
  });
}

HostMatrix copy_of(const HostMatrix& matrix) {
  HostMatrix copy(matrix.rows(), matrix.columns());
  copy.assign(matrix);
  return copy;
}

HostMatrix copy_of(const HostMatrix& matrix, ThreadPool& threads) {
  HostMatrix copy(matrix.rows(), matrix.columns());
  copy.assign(matrix, threads);
  return copy;
}

HostMatrix transposed(const HostMatrix& matrix, ThreadPool& threads) {
  HostMatrix result(matrix.columns(), matrix.rows());
  result.assign_transposed(matrix, threads);
  return result;
}

void for_each_row(int rows, ThreadPool& threads, FunctionRef<void(int row)> visit) {
  threads.for_ranges(rows, [&](int64_t first, int64_t end, int /*worker*/) {
    for (auto row = static_cast<int>(first); row < end; ++row) visit(row);
  });
}

void scale_rows(const HostMatrix& matrix, std::span<const float> factors, ThreadPool& threads) {
  for_each_row(matrix.rows(), threads, [&](int row) {
    const float factor = factors[row];
    if (factor == 1) return;
    for (float& value : matrix[row]) value *= factor;
  });
}

std::vector<int> spread_over(int rows, int maximum) {
  const int64_t count = std::min(rows, maximum);
  std::vector<int> chosen;
  for (int64_t i = 0; i < count; ++i) {
    chosen.push_back(static_cast<int>((2 * i + 1) * rows / (2 * count)));
  }
  return chosen;
}

float sum_of_squares(std::span<const float> values) {
  float partial_sums[kLineValues] = {};
  for (; values.size() >= kLineValues; values = values.subspan(kLineValues)) {
    for (int i = 0; i < kLineValues; ++i) partial_sums[i] += values[i] * values[i];
  }
  float sum = 0;
  for (const float value : values) sum += value * value;
  for (const float partial : partial_sums) sum += partial;
  return sum;
}

std::vector<float> column_energies(const HostMatrix& matrix) {
  std::vector<float> sums(matrix.columns());
  for (int row = 0; row < matrix.rows(); ++row) {
    const std::span<const float> values = matrix[row];
    for (size_t i = 0; i < values.size(); ++i) sums[i] += values[i] * values[i];
  }
  return sums;
}

void round_to_nearest_q8_0(std::span<const float> values, std::byte* blocks) {
  const cpu::Kernels& kernels = host_kernels();
  for (size_t first = 0; first < values.size(); first += BlockQ8_0::kValues) {
    cpu::ByteSpan rounded;
    kernels.quantize(&values[first], BlockQ8_0::kValues, &rounded, 1);
    BlockQ8_0 block = {.scale = float_to_f16(rounded.groups[0].scale)};
    std::memcpy(block.codes, rounded.groups[0].codes, sizeof block.codes);
    std::memcpy(blocks + first / BlockQ8_0::kValues * sizeof block, &block, sizeof block);
  }
}

void add_matmul(const HostMatrix& a, const HostMatrix& b, float factor, const HostMatrix& out) {
  for (int row = 0; row < a.rows(); row += kMatmulRows) {
    for (int depth = 0; depth < a.columns(); depth += kTileDepth) {
      for (int column = 0; column < b.rows(); column += kTileColumns) {
        add_tile(a.row_range(row, kMatmulRows).column_range(depth, kTileDepth),
                 b.row_range(column, kTileColumns).column_range(depth, kTileDepth), factor,
                 out.row_range(row, kMatmulRows).column_range(column, kTileColumns));
      }
    }
  }
}

}  // namespace hf2q
