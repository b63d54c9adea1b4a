#include "backends/cuda/command_queue.h"

#include "backends/cuda/host_caller.h"
#include "backends/cuda/kernels/copy.h"
#include "backends/cuda/resources.h"
#include "base/overloaded.h"

namespace hf2q::cuda {
namespace {

struct CapturedGraph final : CommandGraph {
  std::unique_ptr<CUgraphExec_st, Releaser<cudaGraphExecDestroy>> handle;
  int host_calls = 0;
};

struct StreamEvent final : Event {
  explicit StreamEvent(unsigned flags = 0) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming | flags), "make an event");
    handle.reset(event);
  }

  std::unique_ptr<CUevent_st, Releaser<cudaEventDestroy>> handle;
};

class StreamQueue final : public CommandQueue {
 public:
  explicit StreamQueue(const Device& device)
      : stream_(make_stream(device)), queue_{stream_.get(), device} {}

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

  // The host's cores then have work to do, so `wait` sleeps and does not spin.
  void start_host_call(void (*function)(void*), void* argument) override {
    select(queue_.device);
    if (!caller_) {
      caller_ = std::make_unique<HostCaller>();
      step_end_ = StreamEvent(cudaEventBlockingSync);
    }
    caller_->post(queue_, function, argument);
    if (captured_ != nullptr) {
      ++captured_->host_calls;
    } else {
      caller_->expect(1);
    }
  }

  void await_host_call() override {
    select(queue_.device);
    captured_ != nullptr ? caller_->await_briefly(queue_) : caller_->await(queue_);
  }

  void mark(Event& event) override {
    check(cudaEventRecord(static_cast<StreamEvent&>(event).handle.get(), stream()), "mark a place");
  }

  void await(const Event& event) override {
    check(cudaStreamWaitEvent(stream(), static_cast<const StreamEvent&>(event).handle.get()),
          "wait for another stream");
  }

  std::unique_ptr<CommandGraph> capture(FunctionRef<void()> work) override {
    using Definition = std::unique_ptr<CUgraph_st, Releaser<cudaGraphDestroy>>;
    check(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeRelaxed), "record a graph");
    auto captured = std::make_unique<CapturedGraph>();
    cudaGraph_t graph = nullptr;
    try {
      captured_ = captured.get();
      work();
      captured_ = nullptr;
    } catch (...) {
      captured_ = nullptr;
      cudaStreamEndCapture(queue_.stream, &graph);
      const Definition abandoned(graph);
      throw;
    }
    check(cudaStreamEndCapture(stream(), &graph), "record a graph");
    const Definition definition(graph);
    cudaGraphExec_t prepared = nullptr;
    check(cudaGraphInstantiateWithFlags(&prepared, graph, 0), "prepare a graph");
    captured->handle.reset(prepared);
    check(cudaGraphUpload(prepared, stream()), "prepare a graph");
    return captured;
  }

  void replay(const CommandGraph& graph) override {
    const auto& captured = static_cast<const CapturedGraph&>(graph);
    if (captured.host_calls > 0) caller_->expect(captured.host_calls);
    check(cudaGraphLaunch(captured.handle.get(), stream()), "start a graph");
  }

  void signal() override { mark(step_end_); }
  void wait() override { check(cudaEventSynchronize(step_end_.handle.get()), "finish a step"); }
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
  StreamEvent step_end_;
  std::unique_ptr<HostCaller> caller_;  // from the first call on
  CapturedGraph* captured_ = nullptr;   // while it is being recorded
};

}  // namespace

std::unique_ptr<CommandQueue> make_command_queue(const Device& device) {
  return std::make_unique<StreamQueue>(device);
}

std::unique_ptr<Event> make_event(const Device& device) {
  select(device);
  return std::make_unique<StreamEvent>();
}

}  // namespace hf2q::cuda
