// The RowPipeline task. A step whose width is 0 is left out.
#pragma once

#include <span>

#include "backends/cuda/kernels/operands.h"
#include "graph/ops.h"

namespace hf2q::cuda {

struct RowSteps {
  struct Picking {
    int period = 0;
    int offset = 0;
    int width = 0;
  };
  struct Norm {
    int width = 0;
    float epsilon = 0;
    const float* weight = nullptr;
  };
  struct Rotation {
    int width = 0;  // of a head
    int first_channel = 0;
    int pairs = 0;
    Pairing pairing = Pairing::kHalves;
    const float* frequencies = nullptr;
    const float* axes = nullptr;
    float magnitude = 1;
    int position_offset = 0;
  };
  struct Rounding {
    int width = 0;
    int period = 0;
    int block = 0;
    SmallFloat format = SmallFloat::kE4M3;
  };

  Floats x;
  Count rows;
  int width = 0;  // of the result
  Picking pick;
  Norm norm;
  Rotation rope;
  int hadamard_width = 0;
  Rounding round;
  Floats addend;
  float factor = 1;
  Floats out;
  KvPool pool;
};

// Whether the channels that the steps tie together fit in one block.
bool fits_in_a_block(const RowSteps& steps);

constexpr int kPipelinesPerLaunch = 8;

// At most kPipelinesPerLaunch, which must not depend on each other.
void enqueue(Queue& queue, const StepView& step, std::span<const RowSteps> pipelines);

}  // namespace hf2q::cuda
