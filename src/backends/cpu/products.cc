#include "backends/cpu/products.h"

namespace hf2q::cpu {
namespace {

// Outputs are finished this many at a time, while they are still in the cache.
constexpr int kSliceRows = 8 * kBlockRows;

WeightRows slice(WeightRows weights, int first_row, int rows) {
  weights.data += first_row * weights.row_bytes;
  weights.rows = rows;
  return weights;
}

}  // namespace

bool takes_bytes(const Matrix& matrix) { return matrix && info(matrix.type()).block_size > 1; }

WeightRows weight_rows(const Matrix& matrix) {
  if (!matrix) return {};
  return {matrix.type(), matrix.row(0).data(), matrix.row_bytes(), matrix.rows, matrix.columns()};
}

ByteRows::ByteRows(Processor& processor, int max_rows, int width)
    : kernels_(&processor.kernels),
      width_(width),
      spans_(processor.scratch.claim<ByteSpan>(int64_t{max_rows} * ceil_div(width, kSpanSize))) {}

ProductQueue::ProductQueue(Processor& processor, int max_jobs, int64_t max_tokens)
    : processor_(&processor),
      parts_(processor.scratch.claim<Part>(max_jobs + max_tokens / kMaxProductTokens)),
      up_results_(processor.claim_per_worker<float>(kMaxProductTokens * kSliceRows)) {}

void ProductQueue::add(const ProductJob& job) {
  for (int done = 0; done < job.tokens.count;) {
    const int left = job.tokens.count - done;
    const int count = ceil_div(left, ceil_div(left, kMaxProductTokens));
    Part& part = parts_.get()[part_count_++];
    part = {job, unit_count_, unit_count_ + ceil_div(job.weight.rows, kBlockRows)};
    part.job.tokens = {job.tokens.list, job.tokens.first + done, count};
    part.job.addend.data = job.addend.row(done);
    part.job.out.data = job.out.row(done);
    unit_count_ = part.end_unit;
    done += count;
  }
}

void ProductQueue::run() {
  processor_->threads.for_ranges(
      unit_count_, [this](int64_t first, int64_t end, int worker) { run_units(first, end, worker); });
  part_count_ = 0;
  unit_count_ = 0;
}

void ProductQueue::run_units(int64_t first, int64_t end, int worker) const {
  const Part* part = std::partition_point(parts_.get(), parts_.get() + part_count_,
                                          [&](const Part& each) { return each.end_unit <= first; });
  for (int64_t unit = first; unit < end;) {
    const int64_t units = std::min({end, part->end_unit, unit + kSliceRows / kBlockRows}) - unit;
    const auto first_row = static_cast<int>((unit - part->first_unit) * kBlockRows);
    const auto rows = std::min<int64_t>(units * kBlockRows, part->job.weight.rows - first_row);
    run_rows(part->job, first_row, static_cast<int>(rows), worker);
    unit += units;
    if (unit == part->end_unit) ++part;
  }
}

void ProductQueue::run_rows(const ProductJob& job, int first_row, int rows, int worker) const {
  const Kernels& kernels = processor_->kernels;
  const Array out = {job.out.data + first_row, job.out.stride};
  const Array up = {up_results_.get(worker), kSliceRows};
  kernels.multiply(slice(job.weight, first_row, rows), job.input, job.tokens, out);
  if (job.up.data) kernels.multiply(slice(job.up, first_row, rows), job.input, job.tokens, up);
  for (int t = 0; t < job.tokens.count; ++t) {
    float* const results = out.row(t);
    if (job.up.data) kernels.gate(job.gating, results, up.row(t), results, rows);
    if (job.bias) kernels.scale_add(results, 1, job.bias + first_row, results, rows);
    if (job.addend.data) kernels.scale_add(results, 1, job.addend.row(t) + first_row, results, rows);
  }
}

}  // namespace hf2q::cpu
