#include "backends/cpu/host_kernels.h"

#include <mutex>
#include <optional>
#include <set>

#include "backends/cpu/experts.h"
#include "base/system.h"
#include "graph/ngrams.h"

namespace hf2q::cpu {
namespace {

// Making one claims scratch, and allocates nothing.
class PackedProjection {
 public:
  PackedProjection(Processor& processor, const Projection& task, int max_rows)
      : processor_(processor),
        task_(task),
        bytes_(processor, max_rows, takes_bytes(task) ? task.x.width : 0),
        queue_(processor, static_cast<int>(task.matmuls.size()),
               std::ssize(task.matmuls) * max_rows) {}

  void run(Array x, int rows, float* out) {
    processor_.for_rows(rows, x.stride,
                        [&](int row, int /*worker*/) { bytes_.set(row, rows, x.row(row)); });
    int width = 0;
    for (const Matmul& matmul : task_.matmuls) width += matmul.out.width;
    for (const Matmul& matmul : task_.matmuls) {
      MatmulJob job = job_for(matmul);
      job.input = bytes_.input(x, rows);
      job.tokens = {nullptr, 0, rows};
      job.out = {out, width};
      queue_.add(job);
      out += matmul.out.width;
    }
    queue_.run();
  }

 private:
  const Processor& processor_;
  const Projection& task_;
  ByteRows bytes_;
  MatmulQueue queue_;
};

class CpuHostKernels final : public HostKernels {
 public:
  CpuHostKernels(const Kernels& kernels, int thread_count)
      : kernels_(kernels), thread_count_(thread_count) {}

  // With few cores, the loss of one would cost more.
  void leave_a_core() override {
    const auto processors = static_cast<int>(std::thread::hardware_concurrency());
    if (processors > 4) thread_count_ = std::min(thread_count_, processors - 1);
  }

  void prepare(const Task& task, int max_rows) override {
    const std::lock_guard lock(mutex_);
    Processor& processor = begin_task();
    if (const auto* sum = std::get_if<ExpertSum>(&task)) {
      const FusedMoe claims(processor, sum->experts, max_rows);
    } else if (const auto* projection = std::get_if<Projection>(&task)) {
      const PackedProjection claims(processor, *projection, max_rows);
    }
    processor.scratch.map();
    if (std::holds_alternative<NgramEmbed>(task)) return;  // little of its table is ever read
    for (const Matrix& matrix : operands(task).matrices) {
      if (tensors_.insert(matrix.tensor->name).second) weight_bytes_ += matrix.tensor->byte_size();
    }
    processor.reads_ahead = weight_bytes_ > available_memory();
  }

  void run(const Task& task, const Arrays& arrays) noexcept override {
    const std::lock_guard lock(mutex_);
    Processor& processor = begin_task();
    const auto input = [](const float* data, int width) {
      return Array{const_cast<float*>(data), width};
    };
    if (const auto* sum = std::get_if<ExpertSum>(&task)) {
      const Experts& op = sum->experts;
      FusedMoe(processor, op, arrays.rows)
          .run({.rows = arrays.rows,
                .x = input(arrays.x, op.x.width),
                .ids = arrays.ids,
                .id_stride = op.ids.width,
                .weights = input(arrays.weights, op.ids.width),
                .out = {arrays.out, op.down.rows}});
    } else if (const auto* projection = std::get_if<Projection>(&task)) {
      PackedProjection(processor, *projection, arrays.rows)
          .run(input(arrays.x, projection->x.width), arrays.rows, arrays.out);
    } else if (const auto* op = std::get_if<Embed>(&task)) {
      const Array out = {arrays.out, op->out.width};
      processor.for_rows(arrays.rows, out.stride, [&](int row, int /*worker*/) {
        look_up(kernels_, *op, arrays.ids[row], out.row(row));
      });
    } else if (const auto* ngrams = std::get_if<NgramEmbed>(&task)) {
      const Array tokens = input(arrays.x, ngrams->tokens.width);
      const Array out = {arrays.out, ngrams->out.width};
      processor.for_rows(arrays.rows, out.stride, [&](int row, int /*worker*/) {
        embed_ngrams(*ngrams, tokens.row(row), out.row(row));
      });
    }
  }

  ThreadPool& threads() override {
    std::call_once(started_, [this] {
      threads_.emplace(thread_count_);
      processor_.emplace(Processor{kernels_, *threads_});
    });
    return *threads_;
  }

 private:
  Processor& begin_task() {
    threads();
    processor_->scratch.begin_task();
    return *processor_;
  }

  const Kernels& kernels_;
  int thread_count_;
  std::once_flag started_;
  std::optional<ThreadPool> threads_;
  std::mutex mutex_;  // the programs of a back end share the scratch
  std::optional<Processor> processor_;
  std::set<std::string> tensors_;
  uint64_t weight_bytes_ = 0;
};

}  // namespace

std::unique_ptr<HostKernels> make_host_kernels(const Kernels& kernels, int thread_count) {
  return std::make_unique<CpuHostKernels>(kernels, thread_count);
}

}  // namespace hf2q::cpu
