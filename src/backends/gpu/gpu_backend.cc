#include "backends/gpu/gpu_backend.h"

#include <algorithm>

#include "backends/gpu/program.h"
#include "base/stopwatch.h"

namespace hf2q {
namespace {

class GpuBackend final : public Backend {
 public:
  GpuBackend(std::unique_ptr<gpu::Driver> driver, std::unique_ptr<HostKernels> host)
      : driver_(std::move(driver)), host_(std::move(host)) {}

  DeviceInfo device() const override { return driver_->device(); }
  std::string description() const override { return driver_->description(); }
  int max_invariant_tokens() const override { return gpu::kShortChunk; }
  AttentionRange attention_range() const override { return driver_->attention_range(); }
  uint64_t free_memory() const override { return driver_->free_memory(); }

  Support supports(const Task& task) const override {
    if (Support types = supports_types(task); !types) return types;
    if (is_on_host(task) && !host_) return {"its matrices are on a host that it cannot call"};
    return std::holds_alternative<NgramEmbed>(task) ? Support() : driver_->supports(task);
  }

  Support verify(const Graph& graph) const override { return driver_->verify(graph); }

  uint64_t memory_needed(const Graph& graph, const Limits& limits) const override {
    return gpu::program_bytes(graph, limits, *driver_) + driver_->overhead_bytes();
  }

  double measure_bandwidth() override {
    constexpr int kReads = 8;
    const uint64_t bytes =
        std::min({free_memory() / 2, driver_->max_buffer_bytes(), uint64_t{4} << 30}) / 256 * 256;
    const auto memory = driver_->allocate(bytes, gpu::Heap::kDevice);
    const auto queue = driver_->make_queue();
    queue->clear({memory.get()}, bytes);
    const auto read = [&](int times) {
      const Stopwatch stopwatch;
      for (int i = 0; i < times; ++i) queue->dispatch(gpu::StreamingRead{memory->address(), bytes});
      queue->finish();
      return static_cast<double>(bytes) * times / stopwatch.seconds();
    };
    read(1);
    return read(kReads);
  }

  std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits) override {
    require_support(*this, graph);
    return gpu::compile(graph, limits, *driver_, host_.get(), weights_);
  }

 private:
  std::unique_ptr<gpu::Driver> driver_;
  std::unique_ptr<HostKernels> host_;
  gpu::WeightRegistry weights_;
};

}  // namespace

std::unique_ptr<Backend> make_gpu_backend(std::unique_ptr<gpu::Driver> driver,
                                          std::unique_ptr<HostKernels> host) {
  return std::make_unique<GpuBackend>(std::move(driver), std::move(host));
}

}  // namespace hf2q
