// The seam between models and hardware. A back end sees graphs and steps, never a model.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/failure.h"
#include "graph/graph.h"
#include "graph/state_memory.h"
#include "graph/step.h"
#include "quant/half.h"

namespace hf2q {

// The most that any step will ask of a program.
struct Limits {
  int rows = 0;
  int chunks = 0;
  int outputs = 0;
  int context = 0;  // tokens in one sequence
  StateCapacity state;

  int max_rows(Domain domain) const { return domain == Domain::kTokens ? rows : outputs; }
};

// Views of a program's memory, valid until its next `submit`.
struct StepResult {
  std::span<const Token> tokens;    // each output's sample
  std::span<const float> logits;    // [outputs, vocabulary], if the step asked to keep them
  std::span<const float> features;  // as Graph::features says, likewise
};

// Where the matrix bytes that a program's kernels read really are.
struct Residence {
  const Tensor* tensor = nullptr;
  const void* address = nullptr;
  uint64_t bytes = 0;
  bool on_device = false;  // in a discrete device's own memory
};

struct StageTime {
  std::string name;  // stages that do the same work in different layers have the same name
  double seconds = 0;
};

// A compiled graph, with its state pools and scratch. One thread uses it, a step at a time.
class Program {
 public:
  virtual ~Program() = default;

  // Queues all of a step's work in order, and allocates nothing. It may return before the work is
  // done; `step` must live until `drain` returns.
  virtual void submit(const Step& step) = 0;

  // Waits for all of it, even after a failure, and only then throws the earliest failure: a
  // RoutingFailure or a DeviceFailure.
  virtual StepResult drain() = 0;

  // Runs a step slowly, timing each stage.
  virtual std::vector<StageTime> profile(const Step& step) = 0;

  // One entry for each place where a matrix tensor is held.
  virtual std::vector<Residence> residences() const = 0;

  // For use between steps, while the program lives.
  virtual StateMemory state_memory() = 0;
};

// How an activation meets a matrix.
enum class MatrixUse {
  kLookup,   // Embed
  kMatmul,   // Linear
  kGrouped,  // Linear with groups, on head-major attention output
  kExperts,
};

// The activation adapts, never the weight.
enum class MatmulRoute {
  kDirect,   // a kernel reads the activation as it lies
  kScratch,  // the activation is first rearranged or narrowed into scratch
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

  // For people: "cpu (AVX2, 8 threads)".
  virtual std::string description() const = 0;

  // Nothing, if this back end cannot use such a matrix.
  virtual std::optional<MatmulRoute> route(const Matrix& matrix, MatrixUse use) const = 0;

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

  // The back end must outlive the program; the graph need not. Throws an InputError for a shape
  // that it has no kernel for.
  virtual std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits) = 0;
};

// Runs the Experts ops that are placed on the host, for a back end whose device is elsewhere.
class HostExperts {
 public:
  virtual ~HostExperts() = default;

  // The operands, packed: [rows, width] and [rows, top_k].
  struct Arrays {
    int rows = 0;
    const float* x = nullptr;
    const int32_t* ids = nullptr;
    const float* weights = nullptr;
    float* out = nullptr;
  };

  // Called for each op before it first runs, so that `run` need not allocate.
  virtual void prepare(const Experts& op, int max_rows) = 0;

  virtual void run(const Experts& op, const Arrays& arrays) noexcept = 0;
};

}  // namespace hf2q
