// The seam between models and hardware. A back end sees graphs and steps, never a model.
#pragma once

#include <limits>
#include <memory>
#include <string>

#include "graph/device.h"
#include "graph/program.h"
#include "graph/schedule.h"
#include "quant/half.h"

namespace hf2q {

class ThreadPool;

// Whether a back end has a kernel for something.
struct Support {
  std::string obstacle;  // for people; empty if it has one

  explicit operator bool() const { return obstacle.empty(); }
};

// The largest magnitudes that a back end's attention can hold; see `scale_kv`.
struct AttentionRange {
  float queries = 0;
  float halves = 0;   // keys and values in rows of type F16
  float bytes = 0;    // Q8_0
  float nibbles = 0;  // Q4_0
};

class Backend {
 public:
  virtual ~Backend() = default;

  virtual DeviceInfo device() const = 0;

  // For people: "cpu (AVX2, 8 threads)".
  virtual std::string description() const = 0;

  // Whether it can run the task on the weights as they are stored, in steps of any size. Its kernel
  // reads the activation either as it lies, or once that has been rearranged into scratch.
  virtual Support supports(const Task& task) const = 0;

  // Whether the kernels for a graph that it supports give right results on this machine. It may
  // take some seconds to find out.
  virtual Support verify(const Graph& /*graph*/) const { return {}; }

  // In a step of one sequence with at most this many tokens, each gets the very bits that it would
  // get in a step to itself.
  virtual int max_invariant_tokens() const { return kUnbounded; }

  // Unless it is overridden: queries and sums are f32, and only what is stored is narrower.
  virtual AttentionRange attention_range() const {
    return {.queries = std::numeric_limits<float>::infinity(),
            .halves = kLargestF16,
            .bytes = 128 * kLargestF16,
            .nibbles = 8 * kLargestF16};
  }

  // What is left of the memory that programs take theirs from.
  virtual uint64_t free_memory() const = 0;

  // How much of it `compile` would take: state, scratch and any copies of weights.
  virtual uint64_t memory_needed(const Graph& graph, const Limits& limits) const = 0;

  // Times a streaming read of that memory, in bytes per second.
  virtual double measure_bandwidth() = 0;

  // The back end must outlive the program; the graph need not. Call `require_support` first.
  virtual std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits) = 0;
};

// The part of `Backend::supports` that is common to all: matrices hold weights, not integers.
Support supports_types(const Task& task);

// The obstacle names the back end, and the layer and op of the first task that it cannot run.
Support supports(const Backend& backend, const Graph& graph);

// Throws that as an InputError, and what `Backend::verify` finds as an Error.
void require_support(const Backend& backend, const Graph& graph);

// Runs tasks whose matrices are on the host, for a back end whose device is elsewhere.
class HostKernels {
 public:
  virtual ~HostKernels() = default;

  // The operands, packed by rows. A projection's results lie side by side, and no result includes
  // the task's addends.
  struct Arrays {
    int rows = 0;
    const float* x = nullptr;
    const int32_t* ids = nullptr;  // tokens, or experts, of which negative ones are left out
    const float* weights = nullptr;
    float* out = nullptr;
  };

  // For a caller with a busy thread of its own, which would otherwise hold up one of these. It has
  // an effect only before the calls below.
  virtual void leave_a_core() = 0;

  // Called for each task before it first runs, so that `run` need not allocate.
  virtual void prepare(const Task& task, int max_rows) = 0;

  virtual void run(const Task& task, const Arrays& arrays) noexcept = 0;

  virtual ThreadPool& threads() = 0;
};

}  // namespace hf2q
