// Evidence that the matrices which run are the file's bytes, held once.
#pragma once

#include <cstdint>
#include <span>

namespace hf2q {

struct GgufFile;
struct Graph;
struct Residence;

struct StorageProof {
  int matrices = 0;
  uint64_t stored_bytes = 0;     // in the file
  uint64_t mapped_bytes = 0;     // that kernels read from the file's mapping
  uint64_t device_bytes = 0;     // that they read from a discrete device's memory
  uint64_t anonymous_bytes = 0;  // that they read from anywhere else; a load fails unless 0
  uint64_t adapter_bytes = 0;    // of LoRA factors, which are stacked at load and not counted above
  uint64_t cached_bytes = 0;     // the bound on a device's cache of mapped ones
};

// Checks, from their addresses, that each of the graph's matrices is either read from the file's
// mapping or has one copy of its stored size on a device. Throws an Error that names one which is
// not.
StorageProof prove_storage(const GgufFile& file, const Graph& graph,
                           std::span<const Residence> residences);

}  // namespace hf2q
