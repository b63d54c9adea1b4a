// Runs a step, and gives its results output by output.
#pragma once

#include <span>

#include "graph/backend.h"

namespace hf2q {

class StepOutputs {
 public:
  // Throws what `Program::drain` throws. The step must outlive this.
  StepOutputs(Program& program, Step& step) : program_(program), step_(step) { run(); }

  Token sampled(int output) const { return result_.tokens[output]; }

  // Now and then a sample shows only afterwards that its logits are needed. The step is then run
  // again, which changes nothing as long as it has not been committed.
  std::span<const float> logits(int output) {
    if (!step_.keep_logits) {
      step_.keep_logits = true;
      run();
    }
    const size_t vocabulary = result_.logits.size() / step_.output_count();
    return result_.logits.subspan(output * vocabulary, vocabulary);
  }

 private:
  void run() {
    program_.submit(step_);
    result_ = program_.drain();
  }

  Program& program_;
  Step& step_;
  StepResult result_;
};

}  // namespace hf2q
