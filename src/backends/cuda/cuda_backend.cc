#include "backends/cuda/cuda_backend.h"

#include <algorithm>

#include "backends/cuda/kernels/probes.h"
#include "backends/cuda/program.h"
#include "backends/cuda/resources.h"
#include "backends/cuda/step_buffer.h"
#include "base/stopwatch.h"
#include "base/strings.h"

namespace hf2q {
namespace {

// What the driver takes once a program is made: code, graphs, and the buffers of the upload.
constexpr uint64_t kDriverBytes = 384 << 20;

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

cudaDeviceProp first_device() {
  cudaDeviceProp properties = {};
  cuda::check(cudaGetDeviceProperties(&properties, 0), "describe itself");
  return properties;
}

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(std::unique_ptr<HostExperts> host_experts)
      : host_experts_(std::move(host_experts)) {
    cuda::check(cuda::describe_device(device_), "describe itself");
  }

  std::string description() const override {
    const cudaDeviceProp properties = first_device();
    return fmt::format("cuda ({}, {})", static_cast<const char*>(properties.name),
                       format_bytes(properties.totalGlobalMem));
  }

  std::optional<MatmulRoute> route(const Matrix& matrix, MatrixUse use) const override {
    if (matrix.type() == DType::kI32) return std::nullopt;
    return use == MatrixUse::kLookup ? MatmulRoute::kDirect : MatmulRoute::kScratch;
  }

  int max_invariant_tokens() const override { return cuda::kShortChunk; }

  // The tensor cores take all of them as f16.
  AttentionRange attention_range() const override {
    return {kLargestF16, kLargestF16, kLargestF16, kLargestF16};
  }

  uint64_t free_memory() const override {
    size_t free = 0;
    size_t total = 0;
    cuda::check(cudaMemGetInfo(&free, &total), "tell how much memory it has");
    return free;
  }

  uint64_t memory_needed(const Graph& graph, const Limits& limits) const override {
    return cuda::program_bytes(graph, limits, device_) + kDriverBytes;
  }

  double measure_bandwidth() override {
    constexpr int kReads = 8;
    const uint64_t bytes = std::min<uint64_t>(free_memory() / 2, uint64_t{4} << 30);
    const cuda::DeviceMemory memory = cuda::allocate_on_device(bytes);
    const cuda::Stream stream = cuda::make_stream();
    cuda::Queue queue = {stream.get(), device_};
    cuda::check(cudaMemsetAsync(memory.get(), 0, bytes, queue.stream), "clear memory");
    const auto read = [&](int times) {
      const Stopwatch stopwatch;
      for (int i = 0; i < times; ++i) enqueue(queue, cuda::StreamingRead{memory.get(), bytes});
      finish(queue);
      return static_cast<double>(bytes) * times / stopwatch.seconds();
    };
    read(1);
    return read(kReads);
  }

  std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits) override {
    return cuda::compile(graph, limits, device_, host_experts_.get(), weights_);
  }

 private:
  cuda::Device device_;
  std::unique_ptr<HostExperts> host_experts_;
  cuda::WeightRegistry weights_;
};

}  // namespace

std::optional<std::string> cuda_unavailable_reason() {
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
    return "no NVIDIA driver is installed";
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorInsufficientDriver) {
    return fmt::format("the NVIDIA driver is for CUDA {}, but this build needs {}",
                       version_text(driver), version_text(CUDART_VERSION));
  }
  if (status != cudaSuccess)
    return fmt::format("no GPU can be used: {}", cudaGetErrorString(status));

  const cudaDeviceProp properties = first_device();
  const std::string_view name = static_cast<const char*>(properties.name);
  if (properties.major < 8) {
    return fmt::format("the {} has compute capability {}.{}, but 8.0 is the least that works", name,
                       properties.major, properties.minor);
  }
  cuda::Device device;
  if (const cudaError_t fault = cuda::describe_device(device); fault != cudaSuccess) {
    return fmt::format("the {} cannot run this build's kernels: {}", name,
                       cudaGetErrorString(fault));
  }
  return std::nullopt;
}

std::unique_ptr<Backend> make_cuda_backend(std::unique_ptr<HostExperts> host_experts) {
  if (const std::optional<std::string> reason = cuda_unavailable_reason())
    throw Error("{}", *reason);
  return std::make_unique<CudaBackend>(std::move(host_experts));
}

}  // namespace hf2q
