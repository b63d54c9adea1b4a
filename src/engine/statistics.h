// What an engine is doing, and has done since it started.
#pragma once

#include <cstdint>

namespace hf2q {

struct EngineStatistics {
  int waiting = 0;
  int running = 0;
  uint64_t state_bytes = 0;       // the capacity of all pools
  uint64_t state_bytes_used = 0;  // by running requests and the prefix cache
  double state_usage = 0;         // 0 to 1: the share that running requests hold
  int page_tokens = 0;            // of the first pool that grows with every token
  int pages = 0;
  int cached_prefixes = 0;

  uint64_t steps = 0;
  uint64_t prompt_tokens = 0;     // of the requests that have started
  uint64_t cached_tokens = 0;     // those of them that were not computed
  uint64_t fetched_tokens = 0;    // those of the cached ones that came from host memory or disk
  uint64_t prefilled_tokens = 0;  // computed so far, a chunk at a time
  uint64_t generated_tokens = 0;
  uint64_t drafted_tokens = 0;
  uint64_t accepted_tokens = 0;
  uint64_t preemptions = 0;
  uint64_t encoded_images = 0;
};

}  // namespace hf2q
