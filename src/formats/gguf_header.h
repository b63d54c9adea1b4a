// A GGUF of which only the header is at hand, as before it is downloaded.
#pragma once

#include <span>
#include <vector>

#include "formats/gguf.h"

namespace hf2q {

// One part, from the bytes that it starts with. It has no mapping and no path, and its tensors have
// no buffers. Throws a CutShort if the header may go on past `start`.
GgufFile parse_gguf_header(std::span<const std::byte> start, uint64_t file_size);

// The file that these parts make, in this order. Each has its path, for errors.
GgufFile join_gguf_parts(std::vector<GgufFile> parts);

}  // namespace hf2q
