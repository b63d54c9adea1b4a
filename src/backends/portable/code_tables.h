// The tables in which kernels look up codes, made from those of `quant`.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "quant/dtype.h"

namespace hf2q::portable {

// A type whose nibbles stand for values has a word for each byte: the code of its low nibble in
// byte 0, and that of its high nibble in byte 2. A codebook has a byte for each value of each
// point.
struct CodeTables {
  CodeTables();

  std::vector<uint32_t> words;  // the first four are 1.0F, for a norm that has no weight
  std::map<DType, int> starts;
};

}  // namespace hf2q::portable
