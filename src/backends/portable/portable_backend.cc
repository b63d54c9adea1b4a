#include "backends/portable/portable_backend.h"

#include <algorithm>

#include "backends/gpu/gpu_backend.h"
#include "backends/portable/launchers/recorder.h"
#include "backends/portable/queue.h"
#include "backends/portable/support.h"
#include "backends/portable/weights.h"
#include "base/strings.h"

namespace hf2q::portable {
namespace {

// Pipelines, lists and staging.
constexpr uint64_t kDriverBytes = 192 << 20;

constexpr gpu::Thresholds kThresholds = {.max_gemv_rows = 64,
                                         .max_restreamed_weights = 8'000'000,
                                         .sorted_expert_bytes = 128 << 20,
                                         .gemv_pairs_per_expert = 4};

class PortableDriver final : public gpu::Driver {
 public:
  PortableDriver(std::shared_ptr<Library> library, Verifier verifier)
      : library_(std::move(library)), device_(library_->device()), verifier_(std::move(verifier)) {}

  DeviceInfo device() const override { return device_.traits().info; }
  std::string description() const override { return describe(device_.traits()); }
  Support supports(const Task& task) const override {
    return kernels_support(task, device_.traits());
  }
  Support verify(const Graph& graph) override {
    return verifier_ ? verifier_(graph, *library_) : Support();
  }

  // All of them pass through f16.
  AttentionRange attention_range() const override {
    return {kLargestF16, kLargestF16, kLargestF16, kLargestF16};
  }

  uint64_t free_memory() const override { return device_.free_memory(); }

  std::unique_ptr<gpu::Buffer> allocate(uint64_t bytes, gpu::Heap heap) override {
    return device_.allocate(bytes, heap);
  }

  uint64_t max_buffer_bytes() const override {
    return device_.traits().separates_arrays ? 0 : device_.traits().max_buffer_bytes;
  }

  std::unique_ptr<gpu::CommandQueue> make_queue() override {
    return portable::make_queue(*library_);
  }
  std::unique_ptr<gpu::Event> make_event() override { return portable::make_event(); }
  uint64_t overhead_bytes() const override { return kDriverBytes; }
  uint64_t lay_out(gpu::MatrixUpload& matrix) const override { return portable::lay_out(matrix); }
  gpu::Buffers map(std::span<gpu::MatrixUpload> matrices) override {
    return map_weights(device_, matrices);
  }
  void upload(std::span<gpu::MatrixUpload> matrices) override {
    upload_weights(*library_, matrices);
  }

  // Groups that take the same rows for other tokens run side by side, and share the cache.
  int gemv_passes(const gpu::Gemv& matmul) const override {
    return ceil_div(matmul.rows.maximum, gpu::kGemvTokens);
  }

  gpu::Thresholds thresholds() const override { return kThresholds; }

  gpu::PartialSizes partial_sizes(const Schedule& schedule) const override {
    uint64_t sums = 0;
    for (const Stage& stage : schedule.stages) {
      for (const Task& task : stage.tasks) {
        const auto* op = std::get_if<Attend>(&task);
        if (op == nullptr) continue;
        sums = std::max(sums, attention_partials(op->kv_heads(), op->heads() / op->kv_heads(),
                                                 op->head_dim, op->value_dim));
      }
    }
    return {sums};
  }

 private:
  std::shared_ptr<Library> library_;
  Device& device_;
  Verifier verifier_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(std::shared_ptr<Library> library,
                                      std::unique_ptr<HostKernels> host, Verifier verifier) {
  return make_gpu_backend(std::make_unique<PortableDriver>(std::move(library), std::move(verifier)),
                          std::move(host));
}

std::string describe(const Traits& traits) {
  return fmt::format("{} ({}, {})", name_of(traits.info.id.kind), traits.name,
                     format_bytes(traits.memory_bytes));
}

}  // namespace hf2q::portable
