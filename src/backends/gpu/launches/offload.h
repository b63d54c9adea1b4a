// What serves the matrices that stay in host memory.
#pragma once

#include "backends/gpu/launches/matmul.h"

namespace hf2q::gpu {

// A task's operands in host memory, packed by rows.
struct HostOperands {
  int32_t* rows = nullptr;
  float* x = nullptr;
  int32_t* ids = nullptr;
  float* weights = nullptr;
};

// Copies a task's operands to the host. It may lack x, the choices, or their weights.
//
// With an expert cache, it also divides the choices. For a hit, `slots` gets the expert's slot and
// the host gets ~id. For a miss, `slots` gets the empty slot and the host gets the id.
struct Handoff {
  Floats x;
  int width = 0;
  Count rows;
  Choices choices;
  const int32_t* slot_of_expert = nullptr;  // negative for a miss; the host changes it
  int32_t* slots = nullptr;                 // by pair
  int empty_slot = 0;
  HostOperands host;
};

// Puts matrices into the driver's layout. They come as the file stores them, each filled up with
// zeros to whole tiles of rows.
struct Arrangement {
  const std::byte* rows = nullptr;
  Weights layout;
  int count = 1;
  std::byte* out = nullptr;
};

}  // namespace hf2q::gpu
