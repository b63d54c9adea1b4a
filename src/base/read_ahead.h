// Asks the system to start reading part of a mapped file.
#pragma once

#include <cstddef>
#include <span>

namespace hf2q {

// It does not wait for the disk. What it reads is page cache, which is never swapped.
void read_ahead(std::span<const std::byte> bytes);

}  // namespace hf2q
