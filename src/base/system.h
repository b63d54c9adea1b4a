// What this machine has. Container limits count.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hf2q {

// How many compute threads to run when the user names no number: one for each physical core that
// this process may use, or on a Mac each performance core.
int default_thread_count();

// Linux's rule for it, given the processors that are allowed and the folder above /proc and /sys.
int linux_thread_count(const std::vector<int>& processors, const std::string& root);

// Bytes of memory that this process could take without swapping; cached files count as free.
uint64_t available_memory();

// "Linux 6.8.0".
std::string system_version();

// A path by which this very program can be started again.
std::string own_program();

// By default, glibc's allocator keeps much of what each thread has ever used. The first makes it
// give large blocks back to the system as they are freed, and the second gives back the small ones
// now.
void keep_little_free_memory();
void return_free_memory();

// Extensions that both the processor and the system support.
struct ProcessorFeatures {
  bool avx2 = false;         // with FMA and F16C
  bool avx_vnni = false;     // with AVX2
  bool avx512_vnni = false;  // with BW, DQ and VL
  bool dot_product = false;  // Arm's
  bool i8mm = false;         // with the dot product
};

ProcessorFeatures processor_features();

}  // namespace hf2q
