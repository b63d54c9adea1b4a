// All that the planner needs of a GPU and its API. A call that the device refuses throws a
// DeviceFailure.
#pragma once

#include <memory>
#include <span>

#include "backends/gpu/carver.h"
#include "backends/gpu/launches/launch.h"
#include "base/function_ref.h"
#include "graph/backend.h"

namespace hf2q::gpu {

// Commands that a queue can run again and again.
class CommandGraph {
 public:
  virtual ~CommandGraph() = default;
};

// A place in one queue, for which another can wait.
class Event {
 public:
  virtual ~Event() = default;
};

// Runs commands in order. Only `wait`, `finish` and its destructor wait for them. One thread uses
// it at a time.
class CommandQueue {
 public:
  virtual ~CommandQueue() = default;

  // The launches from here on are this stage's, for a driver that can tell which have failed.
  virtual void begin_stage(const Stage& /*stage*/) {}

  virtual void dispatch(const Launch& launch) = 0;
  virtual void clear(Operand<> start, uint64_t bytes) = 0;
  virtual void copy(Operand<> to, Operand<> from, const Extent& extent) = 0;

  // To and from any host memory, which must last until the command has run.
  virtual void write(Operand<> to, const void* from, const Extent& extent) = 0;
  virtual void read(void* to, Operand<> from, const Extent& extent) = 0;

  // Calls a function on a thread of the driver's. Later commands run beside it, up to the
  // `await_host_call` that must come before the next call. It may not wait for the device, and
  // one that is captured must be brief.
  virtual void start_host_call(void (*function)(void*), void* argument) = 0;
  virtual void await_host_call() = 0;

  // Later commands wait for those that came before the event's latest `mark`, if it has one.
  // Neither can be captured.
  virtual void mark(Event& event) = 0;
  virtual void await(const Event& event) = 0;

  // Records the commands that `work` queues, without running them.
  virtual std::unique_ptr<CommandGraph> capture(FunctionRef<void()> work) = 0;
  virtual void replay(const CommandGraph& graph) = 0;

  // A driver that is slow the first time that it queues some commands can go through them here,
  // without running them.
  virtual void rehearse(FunctionRef<void()> /*work*/) {}

  // `wait` returns once the commands before the last `signal` have run.
  virtual void signal() = 0;
  virtual void wait() = 0;

  virtual bool is_busy() = 0;
  virtual void finish() = 0;
};

// `count` matrices of `layout.rows` rows: those of a stack, or the groups of one matrix.
struct MatrixUpload {
  Matrix source;
  int count = 1;
  Weights layout;
  Operand<> destination;
  bool is_mapped = false;  // the destination is the source's own memory

  int64_t tiles() const { return int64_t{count} * layout.tiles(); }
};

inline MatrixUpload upload_of(const Matrix& matrix, int groups = 1) {
  return {
      .source = matrix,
      .count = matrix.count() * groups,
      .layout = {.type = matrix.type(), .rows = matrix.rows / groups, .columns = matrix.columns()}};
}

// The sizes of a program's Partials.
struct PartialSizes {
  uint64_t sums = 0;
  int counters = 0;
};

class Driver {
 public:
  virtual ~Driver() = default;

  // These six are as a Backend's.
  virtual DeviceInfo device() const = 0;
  virtual std::string description() const = 0;
  virtual Support supports(const Task& task) const = 0;
  virtual Support verify(const Graph& /*graph*/) { return {}; }
  virtual AttentionRange attention_range() const = 0;
  virtual uint64_t free_memory() const = 0;

  // Throws an Error if there is no room.
  virtual std::unique_ptr<Buffer> allocate(uint64_t bytes, Heap heap) = 0;
  virtual uint64_t max_buffer_bytes() const { return std::numeric_limits<uint64_t>::max(); }
  virtual std::unique_ptr<CommandQueue> make_queue() = 0;
  virtual std::unique_ptr<Event> make_event() = 0;

  // What it takes for itself once a program is made: code, graphs, and the buffers of the upload.
  virtual uint64_t overhead_bytes() const = 0;

  // Completes `matrix.layout`, but for its addresses and scale. Returns the bytes that it takes.
  virtual uint64_t lay_out(MatrixUpload& matrix) const = 0;

  // Gives a destination to each matrix that its kernels can read where it lies, and returns the
  // buffers through which they do.
  virtual Buffers map(std::span<MatrixUpload> /*matrices*/) { return {}; }

  // Returns once all the matrices lie as its kernels read them, with each `layout.scale` set.
  virtual void upload(std::span<MatrixUpload> matrices) = 0;

  // How many times a GEMV would go through each matrix that it uses, taking a batch of the tokens
  // each time; 0 if it cannot.
  virtual int gemv_passes(const Gemv& matmul) const = 0;

  // Whether a DeltaRule of short chunks can take in this convolution, and a gated norm.
  virtual bool fuses_delta_layer(const CausalConv& /*convolution*/,
                                 const GatedDelta& /*rule*/) const {
    return false;
  }

  virtual Thresholds thresholds() const = 0;
  virtual PartialSizes partial_sizes(const Schedule& schedule) const = 0;
};

// The buffers of the device's memory that a carver has measured.
inline Buffers allocate_measured(Driver& driver, const Carver& measured) {
  Buffers buffers;
  for (const uint64_t bytes : measured.sizes()) {
    buffers.push_back(driver.allocate(bytes, Heap::kDevice));
  }
  return buffers;
}

}  // namespace hf2q::gpu
