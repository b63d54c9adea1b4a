// Runs a threadgroup's threads as fibers. A thread runs until it meets a barrier or a SIMD-group
// function. A whole SIMD group runs up to its barrier before the next starts, and both they and
// their lanes take turns in a random order, so a missing barrier gives wrong results.
#pragma once

#include <ucontext.h>

#include "msl_launch.h"

namespace fake {

constexpr int kLanes = 32;
constexpr int kMaxThreads = 256;
constexpr int kStackBytes = (32 << 10) + 320;  // odd, so that the stacks' tops share no cache set

enum class Stop { kSimdFunction, kBarrier, kEnd };

struct Fiber {
  void* place[5];
  Stop stop;
  uint64_t shuffles;  // that it has made
  uint64_t matrices;
};

struct Group {
  const FakeDispatch* dispatch;
  uint32_t position[3];
  int thread;
  uint64_t random;
  void (*kernel)();
  void* scheduler[5];
  Fiber fibers[kMaxThreads];
  int started;
  alignas(64) char stacks[kMaxThreads][kStackBytes];
};

static Group group;

// Unlike swapcontext, this makes no system call.
[[gnu::noinline]] static void jump(void** to) { __builtin_longjmp(to, 1); }

[[gnu::noinline]] static void switch_to(void** from, void** to) {
  if (__builtin_setjmp(from) == 0) jump(to);
}

inline void pause_at(Stop stop) {
  Fiber& fiber = group.fibers[group.thread];
  fiber.stop = stop;
  switch_to(fiber.place, group.scheduler);
}

[[gnu::noinline]] static void start_fiber(int thread) {
  static ucontext_t context;
  getcontext(&context);
  context.uc_stack = {group.stacks[thread], 0, kStackBytes};
  makecontext(
      &context,
      [] {
        while (true) {
          pause_at(Stop::kEnd);
          group.kernel();
        }
      },
      0);
  group.thread = thread;
  if (__builtin_setjmp(group.scheduler) == 0) setcontext(&context);
}

inline uint32_t next_random() {
  group.random = group.random * 6364136223846793005 + 1442695040888963407;
  return group.random >> 32;
}

// Gives where the lanes of one SIMD group stopped, once that is not at a function of their own.
inline bool run_simd_group(int first, Stop& stop) {
  do {
    const uint32_t order = next_random();
    for (int i = 0; i < kLanes; ++i) {
      group.thread = first + (i * (order >> 8 | 1) + order) % kLanes;
      switch_to(group.scheduler, group.fibers[group.thread].place);
      const Stop own = group.fibers[group.thread].stop;
      if (i > 0 && own != stop) return false;
      stop = own;
    }
  } while (stop == Stop::kSimdFunction);
  return true;
}

inline const char* run_group() {
  const int simd_groups = group.dispatch->threads / kLanes;
  for (Stop stop = Stop::kBarrier; stop != Stop::kEnd;) {
    const uint32_t order = next_random();
    for (int i = 0; i < simd_groups; ++i) {
      Stop own = stop;
      if (!run_simd_group((i * (order >> 8 | 1) + order) % simd_groups * kLanes, own)) {
        return "only some lanes of a SIMD group reached a barrier or a SIMD-group function";
      }
      if (i > 0 && own != stop) return "only some SIMD groups reached a barrier";
      stop = own;
    }
  }
  return nullptr;
}

// Groups run forwards or backwards from a random one, and each finds its shared memory full of
// NaNs.
inline const char* run(const FakeDispatch& dispatch, void (*kernel)(), void* shared,
                       uint64_t shared_bytes) {
  group.dispatch = &dispatch;
  group.kernel = kernel;
  group.random = dispatch.seed;
  for (; group.started < dispatch.threads; ++group.started) start_fiber(group.started);
  const uint64_t count = uint64_t{dispatch.grid[0]} * dispatch.grid[1] * dispatch.grid[2];
  const uint64_t step = next_random() % 2 == 0 ? 1 : count - 1;
  for (uint64_t i = 0, index = next_random() % count; i < count;
       ++i, index = (index + step) % count) {
    group.position[0] = index % dispatch.grid[0];
    group.position[1] = index / dispatch.grid[0] % dispatch.grid[1];
    group.position[2] = index / dispatch.grid[0] / dispatch.grid[1];
    __builtin_memset(shared, 0xFF, shared_bytes);
    if (const char* fault = run_group()) return fault;
  }
  return nullptr;
}

inline int constant(int id, int otherwise) {
  return id < group.dispatch->constant_count ? group.dispatch->constants[id] : otherwise;
}

}  // namespace fake
