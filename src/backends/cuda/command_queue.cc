#include "backends/cuda/command_queue.h"

#include "backends/cuda/kernels/copy.h"
#include "backends/cuda/resources.h"
#include "base/overloaded.h"

namespace hf2q::cuda {
namespace {

struct CapturedGraph final : CommandGraph {
  std::unique_ptr<CUgraphExec_st, Releaser<cudaGraphExecDestroy>> handle;
};

class StreamQueue final : public CommandQueue {
 public:
  explicit StreamQueue(const Device& device)
      : stream_(make_stream(device)), queue_{stream_.get(), device} {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "make an event");
    event_.reset(event);
  }

  ~StreamQueue() override { cudaStreamSynchronize(queue_.stream); }

  void dispatch(const Launch& launch) override {
    select(queue_.device);
    const auto elementwise = [&](const Elementwise& task) {
      std::visit([&](const auto& op) { enqueue(queue_, op, task.target); }, task.op);
    };
    std::visit(Overloaded{elementwise, [&](const auto& task) { enqueue(queue_, task); }}, launch);
  }

  void clear(Operand<> start, uint64_t bytes) override {
    check(cudaMemsetAsync(start.address(), 0, bytes, stream()), "clear memory");
  }

  void copy(Operand<> to, Operand<> from, const Extent& extent) override {
    if (extent.count > 1 || extent.bytes == 0 || extent.bytes > SmallCopy::kMaxBytes) {
      return transfer(to.address(), from.address(), extent);
    }
    select(queue_.device);
    enqueue(queue_, SmallCopy{to.address(), from.address(), static_cast<uint32_t>(extent.bytes)});
  }

  void write(Operand<> to, const void* from, const Extent& extent) override {
    transfer(to.address(), from, extent);
  }

  void read(void* to, Operand<> from, const Extent& extent) override {
    transfer(to, from.address(), extent);
  }

  void call_host(void (*function)(void*), void* argument) override {
    check(cudaLaunchHostFunc(stream(), function, argument), "call the host");
  }

  std::unique_ptr<CommandGraph> capture(FunctionRef<void()> work) override {
    using Definition = std::unique_ptr<CUgraph_st, Releaser<cudaGraphDestroy>>;
    check(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeRelaxed), "record a graph");
    cudaGraph_t graph = nullptr;
    try {
      work();
    } catch (...) {
      cudaStreamEndCapture(queue_.stream, &graph);
      const Definition abandoned(graph);
      throw;
    }
    check(cudaStreamEndCapture(stream(), &graph), "record a graph");
    const Definition definition(graph);
    cudaGraphExec_t prepared = nullptr;
    check(cudaGraphInstantiateWithFlags(&prepared, graph, 0), "prepare a graph");
    auto captured = std::make_unique<CapturedGraph>();
    captured->handle.reset(prepared);
    check(cudaGraphUpload(prepared, stream()), "prepare a graph");
    return captured;
  }

  void replay(const CommandGraph& graph) override {
    check(cudaGraphLaunch(static_cast<const CapturedGraph&>(graph).handle.get(), stream()),
          "start a graph");
  }

  void signal() override { check(cudaEventRecord(event_.get(), stream()), "mark a step's end"); }
  void wait() override { check(cudaEventSynchronize(event_.get()), "finish a step"); }
  bool is_busy() override { return cudaStreamQuery(queue_.stream) == cudaErrorNotReady; }
  void finish() override { cuda::finish(queue_); }

 private:
  // For a command that is no kernel.
  cudaStream_t stream() {
    select(queue_.device);
    queue_.ends_with_kernel = false;
    return queue_.stream;
  }

  void transfer(void* to, const void* from, const Extent& extent) {
    if (extent.bytes == 0) return;
    check(extent.count == 1
              ? cudaMemcpyAsync(to, from, extent.bytes, cudaMemcpyDefault, stream())
              : cudaMemcpy2DAsync(to, extent.to_stride, from, extent.from_stride, extent.bytes,
                                  extent.count, cudaMemcpyDefault, stream()),
          "start a copy");
  }

  Stream stream_;
  Queue queue_;
  std::unique_ptr<CUevent_st, Releaser<cudaEventDestroy>> event_;
};

}  // namespace

std::unique_ptr<CommandQueue> make_command_queue(const Device& device) {
  return std::make_unique<StreamQueue>(device);
}

}  // namespace hf2q::cuda
