// Calibration's matrices, on the host. Matmuls use the CPU back end's kernel, which is chosen for
// the processor at run time; Eigen's is fixed when it is compiled, and is several times slower. No
// result depends on the number of threads.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "backends/cpu/instruction_sets.h"
#include "base/thread_pool.h"

namespace hf2q {

const cpu::Kernels& host_kernels();

// A matrix of f32. Copies and parts share its values.
class HostMatrix {
 public:
  HostMatrix() = default;
  HostMatrix(int rows, int columns);  // of zeros

  // With no gaps between the rows, as a device wants them.
  static HostMatrix packed(int rows, int columns) { return {rows, columns, columns}; }

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int64_t stride() const { return stride_; }
  std::span<float> operator[](int row) const { return {data_ + row * stride_, size_t(columns_)}; }

  HostMatrix row_range(int first, int count) const;
  HostMatrix column_range(int first, int count) const;

  // `from` has the same shape.
  void assign(const HostMatrix& from) const;
  void assign(const HostMatrix& from, ThreadPool& threads) const;
  void assign_transposed(const HostMatrix& from, ThreadPool& threads) const;

 private:
  HostMatrix(int rows, int columns, int64_t stride);

  std::shared_ptr<void> owner_;
  float* data_ = nullptr;
  int rows_ = 0;
  int columns_ = 0;
  int64_t stride_ = 0;
};

HostMatrix copy_of(const HostMatrix& matrix);
HostMatrix copy_of(const HostMatrix& matrix, ThreadPool& threads);
HostMatrix transposed(const HostMatrix& matrix, ThreadPool& threads);

void for_each_row(int rows, ThreadPool& threads, FunctionRef<void(int row)> visit);

// Each by its own factor.
void scale_rows(const HostMatrix& matrix, std::span<const float> factors, ThreadPool& threads);

// Up to `maximum` rows, evenly spaced.
std::vector<int> spread_over(int rows, int maximum);

float sum_of_squares(std::span<const float> values);

// The sum of each column's squares.
std::vector<float> column_energies(const HostMatrix& matrix);

// With no search for the scales, which takes many times as long as reading the values.
void round_to_nearest_q8_0(std::span<const float> values, std::byte* blocks);

// A matmul is quickest when the rows of its first factor come in runs of this many.
constexpr int kMatmulRows = 96;

// out += factor * a b^T.
void add_matmul(const HostMatrix& a, const HostMatrix& b, float factor, const HostMatrix& out);

}  // namespace hf2q
