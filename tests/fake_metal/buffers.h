// MTLBuffer and MTLResidencySet. A buffer has another address for kernels than for the host. There
// it lies between guard pages, and can be touched only while a command buffer that declares it
// runs.
#pragma once

#include <set>

#include "fake_metal/objects.h"

namespace fake_metal {

constexpr uint64_t kUsageWrite = 2;

struct Buffer : Object {
  // With `pages`, which must be of a shared mapping, it is made with no copy.
  Buffer(uint64_t bytes, void* pages);
  ~Buffer() override;

  // A usage of 0 shuts kernels out.
  void allow(uint64_t usage) const;

  static std::atomic<uint64_t> allocated_bytes;

  uint64_t length;
  bool owns_contents;
  char* contents;
  char* gpu_address;
};

Object* make_residency_set();

}  // namespace fake_metal
