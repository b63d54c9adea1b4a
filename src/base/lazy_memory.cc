#include "base/lazy_memory.h"

#include <sys/mman.h>

#include "base/error.h"

namespace hf2q {

LazyMemory::LazyMemory(uint64_t size) {
  if (size == 0) return;
  void* const address = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (address == MAP_FAILED) {
    throw Error("cannot reserve {} bytes of memory: {}", size, system_error_text());
  }
  data_.reset(static_cast<std::byte*>(address), [size](std::byte* data) { munmap(data, size); });
}

}  // namespace hf2q
