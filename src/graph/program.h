// A graph that a back end has compiled, and the three calls by which a step runs on it:
//
//   program.launch(step);      // the forward pass
//   program.sample(requests);  // a token for each output
//   StepResult result = program.complete();
//
// None of them but `complete` waits for the device. Once a step has been sampled, the next may be
// launched on an asynchronous program, with `sampled_by` for the tokens that are not known yet. It
// is sampled only after the first has completed. So the device has a forward pass to run while the
// host reads the first step's tokens, and works out the penalties and masks that follow from them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "graph/failure.h"
#include "graph/sampling.h"
#include "graph/state_memory.h"
#include "graph/step.h"
#include "graph/value.h"
#include "quant/tensor.h"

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

// Views of a program's memory, valid until its next `launch` or `sample`.
struct StepResult {
  std::span<const Sample> samples;  // one for each request
  std::span<const float> logits;    // [requests, vocabulary]; only the rows that were kept are set
  std::span<const float> features;  // as Graph::features says, if the step asked to keep them
};

// Where the matrix bytes that a program's kernels read really are.
struct Residence {
  const Tensor* tensor = nullptr;  // null for a GPU's cache of matrices that are on the host
  const void* address = nullptr;
  uint64_t bytes = 0;
  bool on_device = false;  // in a GPU's own memory
};

struct StageTime {
  std::string name;  // stages that do the same work in different layers have the same name
  double seconds = 0;
};

// It has its state pools and scratch. One thread uses it. Destroying it waits for its work.
class Program {
 public:
  virtual ~Program() = default;

  // Whether its work goes on after `launch` returns. If not, it takes one step at a time.
  virtual bool is_asynchronous() const { return false; }

  // Whether work that it has queued is still under way.
  virtual bool is_busy() { return false; }

  // Queues all of a step's forward pass in order, and allocates nothing. `step` must live until it
  // has completed.
  virtual void launch(const Step& step) = 0;

  // Queues the rest of the step that was launched last. There is a request for each output, or
  // there are none.
  virtual void sample(std::span<const SampleRequest> requests) = 0;

  // Waits for all of the step that was sampled last, even after a failure, and only then throws the
  // earliest failure: a RoutingFailure or a DeviceFailure.
  virtual StepResult complete() = 0;

  // Runs steps of a drafter's passes in turn, and gives a token for each of their outputs. There is
  // a request for each too, and `sampled_by` counts the outputs from the first step on. No other
  // step may be under way. A draft that goes wrong costs only time, so it has no routing failures.
  //
  // A GPU queues all of that without waiting, and gives pending tokens, which the next step may be
  // launched with. `resolve` must replace them before that step is sampled.
  virtual std::vector<Token> draft(std::span<Step> steps, std::span<const SampleRequest> requests);

  // Waits for the last draft, and for nothing that was launched after it.
  virtual void resolve(std::span<Token> /*tokens*/) {}

  // Samples from logits that a completed step kept, with the very result that `sample` would have
  // given. It waits for that alone, so other steps may be under way.
  virtual Sample sample_kept(std::span<const float> logits, const SampleRequest& request) = 0;

  StepResult run(const Step& step, std::span<const SampleRequest> requests = {}) {
    launch(step);
    sample(requests);
    return complete();
  }

  // Runs a step slowly, timing each stage. No other step may be under way.
  virtual std::vector<StageTime> profile(const Step& step) = 0;

  // One entry for each place where a matrix tensor is held.
  virtual std::vector<Residence> residences() const = 0;

  // For use while the program lives.
  virtual StateMemory state_memory() = 0;
};

// Passes every call on to another program. A subclass overrides those that it adds to.
class ProgramWrapper : public Program {
 public:
  explicit ProgramWrapper(std::unique_ptr<Program> inner) : inner_(std::move(inner)) {}

  bool is_asynchronous() const override { return inner_->is_asynchronous(); }
  bool is_busy() override { return inner_->is_busy(); }
  void launch(const Step& step) override { inner_->launch(step); }
  void sample(std::span<const SampleRequest> requests) override { inner_->sample(requests); }
  StepResult complete() override { return inner_->complete(); }
  std::vector<Token> draft(std::span<Step> steps,
                           std::span<const SampleRequest> requests) override {
    return inner_->draft(steps, requests);
  }
  void resolve(std::span<Token> tokens) override { inner_->resolve(tokens); }
  Sample sample_kept(std::span<const float> logits, const SampleRequest& request) override {
    return inner_->sample_kept(logits, request);
  }
  std::vector<StageTime> profile(const Step& step) override { return inner_->profile(step); }
  std::vector<Residence> residences() const override { return inner_->residences(); }
  StateMemory state_memory() override { return inner_->state_memory(); }

 private:
  std::unique_ptr<Program> inner_;
};

}  // namespace hf2q
