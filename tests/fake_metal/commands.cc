#include "fake_metal/commands.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <mutex>
#include <random>
#include <thread>
#include <utility>

#include "fake_metal/buffers.h"
#include "fake_metal/kernels.h"

namespace fake_metal {
namespace {

constexpr uint64_t kCommitted = 2;
constexpr uint64_t kCompleted = 4;
constexpr uint64_t kError = 5;
constexpr uint64_t kMaxInlineBytes = 4096;

struct Size {
  uint64_t width, height, depth;
};

struct Dispatch {
  Held<PipelineState> pipeline;
  std::vector<char> arguments;
  Size grid = {};
  int threads = 0;
};

struct Queue : Object {
  using Object::Object;

  std::shared_future<void> last;  // command buffer's end
  Object* fence = nullptr;        // that it updates
};

// It is its own encoder.
struct CommandBuffer : Object {
  using Object::Object;
  ~CommandBuffer() override { require(status >= kCompleted, "a command buffer is waited for"); }

  void run();
  std::string run(const Dispatch& dispatch, std::mt19937_64& random) const;

  Held<Queue> queue;
  bool is_encoding = false;
  Dispatch next;
  std::vector<std::vector<Dispatch>> between_barriers = {{}};
  std::vector<std::pair<Held<Buffer>, uint64_t>> usages;
  Object* awaited = nullptr;
  Object* updated = nullptr;
  std::shared_future<void> end;
  std::atomic<uint64_t> status = 0;
  std::string error;
  double times[2] = {};
};

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string CommandBuffer::run(const Dispatch& dispatch, std::mt19937_64& random) const {
  const PipelineState& pipeline = *dispatch.pipeline.get();
  while (pipeline.has_fault("hang")) std::this_thread::sleep_for(std::chrono::hours(1));
  if (pipeline.has_fault("fail")) return "Caused GPU Address Fault Error";
  const auto [width, height, depth] = dispatch.grid;
  const FakeDispatch call = {
      dispatch.arguments.data(),
      pipeline.constants.data(),
      static_cast<int>(pipeline.constants.size()),
      {static_cast<uint32_t>(width), static_cast<uint32_t>(height), static_cast<uint32_t>(depth)},
      dispatch.threads,
      random()};
  const char* fault = pipeline.run(&call);
  require(fault == nullptr, pipeline.name + " is sound, but " + (fault != nullptr ? fault : ""));
  return "";
}

// Kernels keep their threads in static memory, so one command buffer runs at a time.
void CommandBuffer::run() {
  static std::mutex mutex;
  static std::mt19937_64 random(1);
  const std::lock_guard lock(mutex);
  times[0] = now();
  for (const auto& [buffer, usage] : usages) buffer->allow(usage);
  for (std::vector<Dispatch>& dispatches : between_barriers) {
    std::ranges::shuffle(dispatches, random);
    for (const Dispatch& dispatch : dispatches) {
      if (error.empty()) error = run(dispatch, random);
    }
  }
  for (const auto& [buffer, usage] : usages) buffer->allow(0);
  usages.clear();
  times[1] = now();
  status = error.empty() ? kCompleted : kError;
}

void add_dispatch(CommandBuffer* self, Selector /*selector*/, Size grid, Size threads) {
  Dispatch& next = self->next;
  require(self->is_encoding && next.pipeline.get() != nullptr,
          "a dispatch has an encoder and a pipeline");
  require(grid.width * grid.height * grid.depth > 0, "no grid is empty");
  require(threads.width <= next.pipeline->max_threads && threads.width % 32 == 0 &&
              threads.height * threads.depth == 1,
          "a threadgroup is whole SIMD groups, within its pipeline's limit");
  require(next.arguments.size() == next.pipeline->argument_bytes,
          next.pipeline->name + " gets arguments of the size that it declares");
  next.grid = grid;
  next.threads = static_cast<int>(threads.width);
  self->between_barriers.back().push_back(next);
}

// Untracked buffers give no order, so only a fence keeps two command buffers from overlapping.
void commit(CommandBuffer* self, Selector /*selector*/) {
  require(!self->is_encoding && self->status == 0,
          "a command buffer is committed once, after its encoding has ended");
  Queue& queue = *self->queue.get();
  require(self->awaited == queue.fence && self->updated != nullptr,
          "command buffers are chained by a fence");
  queue.fence = self->updated;
  self->status = kCommitted;
  queue.last = self->end = std::async(std::launch::async, [self, before = queue.last]() mutable {
    if (before.valid()) std::exchange(before, {}).wait();
    self->run();
  });
}

const Class kCommandBuffer(
    {{"computeCommandEncoderWithDispatchType:",
      [](CommandBuffer* self, Selector, uint64_t type) {
        require(type == 1 && !std::exchange(self->is_encoding, true),
                "there is one encoder, and it is concurrent");
        return autorelease(retain(self));
      }},
     {"waitForFence:", [](CommandBuffer* self, Selector, Object* fence) { self->awaited = fence; }},
     {"updateFence:", [](CommandBuffer* self, Selector, Object* fence) { self->updated = fence; }},
     {"useResources:count:usage:",
      [](CommandBuffer* self, Selector, Buffer* const* buffers, uint64_t count, uint64_t usage) {
        for (uint64_t i = 0; i < count; ++i) self->usages.emplace_back(buffers[i], usage);
      }},
     {"memoryBarrierWithScope:",
      [](CommandBuffer* self, Selector, uint64_t scope) {
        if ((scope & 1) != 0) self->between_barriers.emplace_back();
      }},
     {"setComputePipelineState:", [](CommandBuffer* self, Selector,
                                     PipelineState* state) { self->next.pipeline = Held(state); }},
     {"setBytes:length:atIndex:",
      [](CommandBuffer* self, Selector, const char* bytes, uint64_t length, uint64_t index) {
        require(length <= kMaxInlineBytes && index == 0, "inline bytes are few, and are buffer 0");
        self->next.arguments.assign(bytes, bytes + length);
      }},
     {"dispatchThreadgroups:threadsPerThreadgroup:", add_dispatch},
     {"endEncoding", [](CommandBuffer* self, Selector) { self->is_encoding = false; }},
     {"commit", commit},
     {"waitUntilCompleted",
      [](CommandBuffer* self, Selector) { std::shared_future(self->end).wait(); }},
     {"status", [](CommandBuffer* self, Selector) { return self->status.load(); }},
     {"error", [](CommandBuffer* self,
                  Selector) { return self->error.empty() ? nullptr : make_error(self->error); }},
     {"GPUStartTime", [](CommandBuffer* self, Selector) { return self->times[0]; }},
     {"GPUEndTime", [](CommandBuffer* self, Selector) { return self->times[1]; }}});

const Class kQueue({{"addResidencySet:", [](Queue*, Selector, Object*) {}},
                    {"commandBuffer", [](Queue* self, Selector) {
                       auto* buffer = new CommandBuffer(kCommandBuffer);
                       buffer->queue = Held(self);
                       return autorelease(buffer);
                     }}});

const Class kFence({});

}  // namespace

Object* make_command_queue() { return new Queue(kQueue); }
Object* make_fence() { return new Object(kFence); }

}  // namespace fake_metal
