// How the fake runtime calls a kernel that it has compiled.
#pragma once

#include <cstdint>

struct FakeDispatch {
  const void* arguments;
  const int32_t* constants;
  int constant_count;
  uint32_t grid[3];
  int threads;
  uint64_t seed;  // of the order in which groups, SIMD groups and lanes run
};

// Each kernel's library has these two. The first gives what went wrong, or null.
extern "C" const char* fake_run(const FakeDispatch* dispatch);
extern "C" void fake_sizes(uint64_t* shared_bytes, uint64_t* argument_bytes);
