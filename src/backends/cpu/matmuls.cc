#include "backends/cpu/matmuls.h"

#include "base/error.h"
#include "quant/codec.h"

namespace hf2q::cpu {
namespace {

constexpr int kSliceRows = 8 * kBlockRows;

const std::byte* row_of(const WeightRows& weights, int row) {
  return weights.data + row * weights.row_bytes;
}

}  // namespace

bool takes_bytes(const Matrix& matrix) { return matrix && info(matrix.type()).block_size > 1; }

WeightRows weight_rows(const Matrix& matrix) {
  if (!matrix) return {};
  return {matrix.type(), matrix.row(0).data(), matrix.row_bytes(), matrix.rows, matrix.columns()};
}

bool takes_bytes(const Projection& task) {
  return std::ranges::any_of(task.matmuls, [](const Matmul& each) {
    return takes_bytes(each.weight) || takes_bytes(each.up);
  });
}

MatmulJob job_for(const Matmul& matmul, int group, int groups) {
  const int outputs = matmul.weight.rows / groups;
  const int first = group * outputs;
  return {.weight = weight_rows(matmul.weight.slice(first, outputs)),
          .up = weight_rows(matmul.up),
          .scale = matmul.weight.scale(),
          .up_scale = matmul.up.scale(),
          .gating = matmul.gating,
          .bias = matmul.bias ? matmul.bias.values().data() + first : nullptr};
}

void look_up(const Kernels& kernels, const Embed& op, int key, float* out) {
  HF2Q_CHECK(key >= 0 && key < op.table.rows);
  decode(op.table.type(), op.table.row(key), std::span(out, op.out.width));
  kernels.scale_add(out, op.scale * op.table.scale(), nullptr, out, op.out.width);
}

ByteRows::ByteRows(Processor& processor, int max_rows, int width)
    : kernels_(&processor.kernels),
      width_(width),
      spans_(processor.scratch.claim<ByteSpan>(int64_t{max_rows} * ceil_div(width, kSpanSize))) {}

MatmulQueue::MatmulQueue(Processor& processor, int max_jobs, int64_t max_tokens)
    : processor_(&processor),
      parts_(processor.scratch.claim<Part>(max_jobs + max_tokens / kMaxMatmulTokens)),
      up_results_(processor.claim_per_worker<float>(kMaxMatmulTokens * kSliceRows)) {}

void MatmulQueue::add(const MatmulJob& job) {
  for (int done = 0; done < job.tokens.count;) {
    const int left = job.tokens.count - done;
    const int count = ceil_div(left, ceil_div(left, kMaxMatmulTokens));
    Part& part = parts_.get()[part_count_++];
    part = {job, unit_count_, unit_count_ + ceil_div(job.weight.rows, kBlockRows)};
    part.job.tokens = {job.tokens.list, job.tokens.first + done, count};
    part.job.addend.data = job.addend.row(done);
    part.job.out.data = job.out.row(done);
    unit_count_ = part.end_unit;
    done += count;
  }
}

// One worker's share of the units. It claims long runs first and short ones last, so that all
// workers finish together.
class MatmulQueue::Claims {
 public:
  Claims(const MatmulQueue& queue, std::atomic<int64_t>& unclaimed)
      : part_(queue.parts_.get()),
        total_(queue.unit_count_),
        workers_(queue.processor_->threads.size()),
        unclaimed_(unclaimed) {}

  // Whether taking a slice before it is needed could leave another worker idle.
  bool are_scarce() const { return next_ == end_ && total_ - unclaimed_ < workers_; }

  // It has no job when none is left.
  Slice take() {
    if (next_ == end_) {
      const int64_t length = std::max<int64_t>(1, (total_ - unclaimed_) / (2 * workers_));
      next_ = std::min(unclaimed_.fetch_add(length), total_);
      end_ = std::min(next_ + length, total_);
      if (next_ == end_) return {};
    }
    while (part_->end_unit <= next_) ++part_;
    const auto row_at = [&](int64_t unit) {
      return std::min(static_cast<int>(unit - part_->first_unit) * kBlockRows,
                      part_->job.weight.rows);
    };
    const int first_row = row_at(next_);
    next_ = std::min({end_, part_->end_unit, next_ + kSliceRows / kBlockRows});
    return {&part_->job, first_row, row_at(next_) - first_row};
  }

 private:
  const Part* part_;
  int64_t total_;
  int64_t workers_;
  std::atomic<int64_t>& unclaimed_;  // the first such unit
  int64_t next_ = 0;
  int64_t end_ = 0;
};

void MatmulQueue::run() {
  alignas(128) std::atomic<int64_t> unclaimed = 0;
  ThreadPool& threads = processor_->threads;
  threads.for_each(std::min<int64_t>(threads.size(), unit_count_),
                   [&](int64_t /*index*/, int worker) { work(Claims(*this, unclaimed), worker); });
  part_count_ = 0;
  unit_count_ = 0;
}

// Kernels fetch weights a block of rows ahead, so a worker takes each slice one turn early. When it
// could not, reading the first block straight through is the quickest way to get it.
void MatmulQueue::work(Claims claims, int worker) const {
  for (Slice slice = claims.take(); slice.job; slice = claims.take()) {
    const WeightRows& first = slice.job->weight;
    processor_->kernels.stream(row_of(first, slice.first_row),
                               std::min(slice.rows, kBlockRows) * first.row_bytes);
    while (slice.job) {
      const Slice next = claims.are_scarce() ? Slice() : claims.take();
      const Slice& ahead = next.job ? next : slice;
      run_slice(slice, row_of(ahead.job->weight, ahead.first_row), worker);
      slice = next;
    }
  }
}

void MatmulQueue::run_slice(const Slice& slice, const std::byte* upcoming, int worker) const {
  const Kernels& kernels = processor_->kernels;
  const MatmulJob& job = *slice.job;
  const int first_row = slice.first_row;
  const int rows = slice.rows;
  const auto multiply = [&](const WeightRows& all, const std::byte* next, Array out) {
    kernels.multiply({all.type, row_of(all, first_row), all.row_bytes, rows, all.columns, next},
                     job.input, job.tokens, out);
  };
  const auto finish = [&](float* sums, float scale, const float* bias) {
    if (scale == 1 && !bias) return;
    kernels.scale_add(sums, scale, bias ? bias + first_row : nullptr, sums, rows);
  };
  const Array out = {job.out.data + first_row, job.out.stride};
  const Array up = {up_results_.get(worker), kSliceRows};
  multiply(job.weight, job.up.data ? row_of(job.up, first_row) : upcoming, out);
  if (job.up.data) multiply(job.up, upcoming, up);
  for (int t = 0; t < job.tokens.count; ++t) {
    float* const results = out.row(t);
    float* const ups = job.up.data ? up.row(t) : nullptr;
    finish(results, job.scale, job.bias);
    finish(ups, job.up_scale, job.up_bias);
    if (ups || job.gating.activation != Activation::kIdentity) {
      kernels.gate(job.gating, results, ups, results, rows);
    }
    if (job.addend.data)
      kernels.scale_add(results, 1, job.addend.row(t) + first_row, results, rows);
  }
}

}  // namespace hf2q::cpu
