#include "base/read_ahead.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace hf2q {

void read_ahead(std::span<const std::byte> bytes) {
  // Linux cuts a longer request down to the disk's read-ahead window, which may be this small.
  constexpr ptrdiff_t kRequestBytes = 128 << 10;
  const std::byte* const end = bytes.data() + bytes.size();
  const std::byte* start = bytes.data() - std::bit_cast<uintptr_t>(bytes.data()) % getpagesize();
  for (ptrdiff_t size = 0; start < end; start += size) {
    size = std::min(kRequestBytes, end - start);
    madvise(const_cast<std::byte*>(start), size, MADV_WILLNEED);
  }
}

}  // namespace hf2q
