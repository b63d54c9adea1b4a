// What this machine has. Container limits count.
#pragma once

#include <cstdint>

namespace hf2q {

// How many compute threads to run when the user names no number.
int default_thread_count();

// Bytes of memory that this process could take without swapping; cached files count as free.
uint64_t available_memory();

}  // namespace hf2q
