// Evidence that the matrices which run are the file's bytes, held once.
#pragma once

#include <cstdint>

namespace hf2q {

struct StorageProof {
  int matrices = 0;
  uint64_t stored_bytes = 0;     // in the file
  uint64_t mapped_bytes = 0;     // that kernels read from the file's mapping
  uint64_t device_bytes = 0;     // that they read from a discrete device's memory
  uint64_t anonymous_bytes = 0;  // that they read from anywhere else; a load fails unless 0
};

}  // namespace hf2q
