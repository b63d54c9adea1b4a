// Pipeline parallelism: programs that each run some layers, as one asynchronous program.
//
// Each stage has a thread, which takes the micro-batches in order and hands their activations to
// the next stage through host memory. So a device starts on the next as soon as it has passed one
// on. If a stage fails, the later ones skip that micro-batch, and `complete` throws its failure.
#pragma once

#include <memory>
#include <vector>

#include "backends/split/micro_batches.h"

namespace hf2q {

struct PipelineStage {
  std::unique_ptr<Program> program;
  int emitted_width = 0;  // what the next stage is supplied with
};

std::unique_ptr<Program> make_pipeline(std::vector<PipelineStage> stages, MicroBatcher batcher,
                                       int vocabulary);

}  // namespace hf2q
