#include "convert/calibration/algebra.h"

#include <algorithm>

#include "backends/cpu/kernels/kernels.h"
#include "base/arithmetic.h"
#include "base/interrupt.h"
#include "engine/embedding/encoder_runner.h"
#include "graph/builder.h"

namespace hf2q {
namespace {

// Below these, the host is done before the GPU has compiled a program and been sent the operands.
constexpr double kFewestGpuProducts = 1.2e10;
constexpr int kShortestGpuSide = 512;

constexpr int kLongestWeightSide = 16384;  // so that one weight takes at most 1 GiB
constexpr int kStepRows = 512;

constexpr int kTaskColumns = 512;  // of the result, on the host

class PackedBuffer final : public Buffer {
 public:
  PackedBuffer(const HostMatrix& from, ThreadPool& threads)
      : values_(HostMatrix::packed(from.rows(), from.columns())) {
    values_.assign(from, threads);
  }

  std::span<const std::byte> bytes() const override {
    return std::as_bytes(std::span(values_[0].data(), values_.rows() * values_.stride()));
  }

 private:
  HostMatrix values_;
};

EncoderRunner multiplier_by(const HostMatrix& weight, const std::shared_ptr<Backend>& backend,
                            ThreadPool& threads) {
  const auto tensor = std::make_shared<Tensor>(
      Tensor{"a factor of calibration", DType::kF32, Shape{weight.rows(), weight.columns()},
             std::make_shared<PackedBuffer>(weight, threads)});
  GraphBuilder builder;
  emit(linear({builder.supplied(0, weight.columns()), {tensor, 0, weight.rows()}}));
  const Graph graph = builder.finish();
  const Limits limits = encoder_limits(graph, {.context = kStepRows, .step_rows = kStepRows}, 1);
  return EncoderRunner({.backend = backend,
                        .program = backend->compile(graph, limits),
                        .state = graph.state,
                        .limits = limits});
}

void add_tile_on(const std::shared_ptr<Backend>& backend, const HostMatrix& a, const HostMatrix& b,
                 float factor, const HostMatrix& out, ThreadPool& threads) {
  EncoderRunner multiplier = multiplier_by(b, backend, threads);
  const HostMatrix staging = HostMatrix::packed(kStepRows, a.columns());
  const std::vector<Token> tokens(kStepRows);
  for (int first = 0; first < a.rows(); first += kStepRows) {
    throw_if_interrupted();
    const HostMatrix x = staging.row_range(0, a.rows() - first);
    x.assign(a.row_range(first, kStepRows), threads);
    const EncoderRunner::Piece piece = {std::span(tokens).first(x.rows())};
    const std::span<const float> products = multiplier.run({&piece, 1}, [&](Step& step) {
      for (int row = 0; row < x.rows(); ++row) step.supplied.push_back(x[row].data());
    });
    for_each_row(x.rows(), threads, [&](int row) {
      float* const sums = out[first + row].data();
      host_kernels().scale_add(&products[int64_t{row} * b.rows()], factor, sums, sums, b.rows());
    });
  }
}

}  // namespace

void add_matmul_on(const std::shared_ptr<Backend>& backend, const HostMatrix& a,
                   const HostMatrix& b, float factor, const HostMatrix& out, ThreadPool& threads) {
  for (int column = 0; column < b.rows(); column += kLongestWeightSide) {
    for (int depth = 0; depth < b.columns(); depth += kLongestWeightSide) {
      add_tile_on(backend, a.column_range(depth, kLongestWeightSide),
                  b.row_range(column, kLongestWeightSide).column_range(depth, kLongestWeightSide),
                  factor, out.column_range(column, kLongestWeightSide), threads);
    }
  }
}

Algebra::Algebra(ThreadPool& threads, const std::shared_ptr<Backend>& backend)
    : threads_(&threads) {
  if (backend == nullptr || !backend->device().is_gpu()) return;
  gpu_ = std::make_shared<Gpu>();
  gpu_->backend = backend;
}

Algebra Algebra::with(ThreadPool& team) const {
  Algebra other = *this;
  other.threads_ = &team;
  return other;
}

void Algebra::add_matmul(const HostMatrix& a, const HostMatrix& b, float factor,
                         const HostMatrix& out, Triangle triangle) const {
  if (has_gpu() && std::min({a.rows(), a.columns(), b.rows()}) >= kShortestGpuSide &&
      1.0 * a.rows() * a.columns() * b.rows() >= kFewestGpuProducts) {
    const std::lock_guard lock(gpu_->turn);
    return add_matmul_on(gpu_->backend, a, b, factor, out, *threads_);
  }
  // Neighbouring tasks share their part of b.
  const int runs = ceil_div(a.rows(), kMatmulRows);
  threads_->for_each(
      int64_t{runs} * ceil_div(b.rows(), kTaskColumns), [&](int64_t task, int /*worker*/) {
        throw_if_interrupted();
        const int top = static_cast<int>(task % runs) * kMatmulRows;
        const int start = static_cast<int>(task / runs) * kTaskColumns;
        const int left = triangle == Triangle::kUpper ? std::max(start, top) : start;
        const int columns = start + kTaskColumns - left;
        if (columns <= 0) return;
        hf2q::add_matmul(a.row_range(top, kMatmulRows), b.row_range(left, columns), factor,
                         out.row_range(top, kMatmulRows).column_range(left, columns));
      });
}

HostMatrix Algebra::matmul(const HostMatrix& a, const HostMatrix& b) const {
  HostMatrix out(a.rows(), b.rows());
  add_matmul(a, b, 1, out);
  return out;
}

}  // namespace hf2q
